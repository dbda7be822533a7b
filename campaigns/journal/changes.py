"""A row's before and after, as JSON.

A change is `{"model", "id", "before", "after"}`. `before` is null for a new row and `after` for a
deleted one. Otherwise both hold only what differs, and a JSON column counts as one part for each
of its keys ("state.damage"), so that a wound does not stand in the way of undoing a purchase.
"""

from datetime import date
from decimal import Decimal
from typing import Any, TypedDict

from django.db import models

from campaigns.rows import Row

Parts = dict[str, Any]


class Change(TypedDict):
    model: str
    id: str
    before: Parts | None
    after: Parts | None


def plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return value.isoformat() if isinstance(value, date) else value


def whole(row: Row) -> Parts:
    return {column: plain(value) for column, value in row.columns().items()}


def differences(before: Parts, after: Parts) -> tuple[Parts, Parts]:
    was: Parts = {}
    now: Parts = {}
    for column, new in after.items():
        old = before.get(column, new)
        if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
            for key in new:
                if old[key] != new[key]:
                    was[f"{column}.{key}"], now[f"{column}.{key}"] = old[key], new[key]
        elif old != new:
            was[column], now[column] = plain(old), plain(new)
    return was, now


def read_part(row: Row, part: str) -> Any:
    column, _, key = part.partition(".")
    value = getattr(row, column)
    return value.get(key) if key else plain(value)


def write_part(row: Row, part: str, value: Any) -> None:
    column, _, key = part.partition(".")
    field = row._meta.get_field(column)
    assert isinstance(field, models.Field)
    setattr(row, column, getattr(row, column) | {key: value} if key else field.to_python(value))
