"""Writes that are sent together, so that a party of sixty takes no more queries than one of six."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.rows import Row

IDS_A_QUERY = 10_000  # SQLite limits the values in one query
UPDATES_A_QUERY = 200  # each row is one branch of a CASE, which every other row must pass


class Batch:
    def __init__(self) -> None:
        self.new: dict[Any, list[Row]] = defaultdict(list)
        self.changed: dict[tuple[Any, tuple[str, ...]], dict[str, Row]] = defaultdict(dict)
        self.gone: dict[Any, list[str]] = defaultdict(list)

    def add(self, row: Row) -> None:
        for column in _stamp_columns(row._meta.model):
            setattr(row, column, getattr(row, column) or timezone.now())
        self.new[type(row)].append(row)

    def send(self, campaign: Campaign) -> None:
        for model, ids in self.gone.items():
            for some in in_chunks(ids):
                model.objects.filter(id__in=some).only("id").delete()
        for model, rows in self.new.items():
            _insert(model, rows)
        for (model, columns), by_id in self.changed.items():
            _update(model, list(by_id.values()), columns)
        for model in {*self.gone, *self.new, *(model for model, _ in self.changed)}:
            model.changed_in(campaign)


def _insert(model: Any, rows: list[Row]) -> None:
    """Django gives `auto_now_add` columns the present time, but the journal has their values."""
    stamps = _stamp_columns(model)
    times = [(row, column, getattr(row, column)) for column in stamps for row in rows]
    model.objects.bulk_create(rows)
    for row, column, time in times:
        setattr(row, column, time)
    if stamps:
        _update(model, rows, stamps)


@cache
def _stamp_columns(model: Any) -> tuple[str, ...]:
    fields = model._meta.concrete_fields
    return tuple(field.attname for field in fields if getattr(field, "auto_now_add", False))


def _update(model: Any, rows: list[Row], columns: tuple[str, ...]) -> None:
    values = {column: getattr(rows[0], column) for column in columns}
    # The usual case, one row or one value for all, for which a CASE is slower to build than to run.
    if all(getattr(row, column) is value for row in rows for column, value in values.items()):
        for ids in in_chunks([row.id for row in rows]):
            model.objects.filter(id__in=ids).update(**values)
    else:
        model.objects.bulk_update(rows, columns, batch_size=UPDATES_A_QUERY)


def in_chunks(ids: Collection[str], size: int = IDS_A_QUERY) -> Iterator[list[str]]:
    every = list(ids)
    return (every[start : start + size] for start in range(0, len(every), size))
