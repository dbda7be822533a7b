"""Renaming the entries that a record names, for a library where they have other keys."""

from typing import Any, get_args

from pydantic.fields import FieldInfo

from rules.records import Ask, Key, Record


def rekeyed(value: Any, keys: dict[str, str], *, is_key: bool = False) -> Any:
    """A record with its entries' keys replaced. Text that happens to spell a key is left alone."""
    match value:
        case Record():
            fields = type(value).model_fields
            return value.replace(
                **{
                    name: rekeyed(getattr(value, name), keys, is_key=names_entries(field))
                    for name, field in fields.items()
                }
            )
        case tuple():
            return tuple(rekeyed(each, keys, is_key=is_key) for each in value)
        case str() if is_key:
            return keys.get(value, value)
    return value


def names_entries(field: FieldInfo) -> bool:
    """A `Key`, or a tuple of them, unless it is chosen from a closed list such as the scores."""
    if any(isinstance(note, Ask) and note.options for note in field.metadata):
        return False
    return get_args(Key)[1] in field.metadata or Key in get_args(field.annotation)
