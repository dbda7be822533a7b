"""Renaming the entries that a record names, for a library where they have other keys."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic.fields import FieldInfo

from rules.amounts import renamed
from rules.records import BOOK_KEYS, Ask, Key, Record, asked


def rekeyed(record: Any, keys: Mapping[str, str]) -> Any:
    """A record with its entries' keys replaced. Text that happens to spell a key is left alone."""
    kind: type[Record] = type(record)
    asks = asked(kind)
    return record.replace(
        **{
            name: _rekeyed(getattr(record, name), keys, asks.get(name), _holds_keys(field))
            for name, field in kind.model_fields.items()
        }
    )


def _rekeyed(value: Any, keys: Mapping[str, str], ask: Ask | None, is_key: bool) -> Any:
    def value_key(key: str) -> str:
        return key if key in BOOK_KEYS else keys.get(key, key)

    match value:
        case Record():
            return rekeyed(value, keys)
        case tuple():
            return tuple(_rekeyed(each, keys, ask, is_key) for each in value)
        case dict() if is_key:
            return {value_key(k): _rekeyed(each, keys, None, False) for k, each in value.items()}
        case str() if ask and ask.amount is not None:
            return renamed(value, value_key)
        case str() if is_key:
            return value_key(value) if ask and ask.options else keys.get(value, value)
    return value


def _holds_keys(field: FieldInfo) -> bool:
    """A `Key`, a tuple of them, or a dictionary by them."""
    return get_args(Key)[1] in field.metadata or Key in get_args(field.annotation)
