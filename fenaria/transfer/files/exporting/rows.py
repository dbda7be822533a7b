"""Reading a table's rows as a file's records.

Columns are read by the names of a record's fields, so one that no record names cannot leave.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby, islice, repeat
from typing import Any

from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from campaigns.queries import compiled
from rules.records import Record

Json = dict[str, Any]

# These are fetched as text and parsed a column at a time, which halves an export's time.
PARSERS: dict[str, Callable[[Sequence[str]], Iterable[Any]]] = {
    "JSONField": lambda column: from_json(f"[{','.join(column)}]"),
    "DateTimeField": lambda column: (
        datetime.fromisoformat(utc.removesuffix("+00") + "Z") for utc in column
    ),
}


class Columns:
    def __init__(self, record: type[Record], model: type[Model], more: Iterable[str]) -> None:
        types = {field.attname: field.get_internal_type() for field in model._meta.concrete_fields}
        own = [name for name in record.model_fields if name in types]
        self.names = [*own, *more]
        self.parsers = {name: PARSERS[types[name]] for name in own if types[name] in PARSERS}

    def of(self, rows: QuerySet[Any]) -> QuerySet[Any, Any]:
        return rows.values_list(
            *(Cast(name, TextField()) if name in self.parsers else name for name in self.names)
        )

    def parse(self, found: list[tuple[Any, ...]]) -> Iterator[Json]:
        columns = (
            self.parsers.get(name, iter)(column)
            for name, column in zip(self.names, zip(*found, strict=True), strict=False)
        )
        return map(dict, map(zip, repeat(self.names), zip(*columns, strict=True)))


def streamed(
    record: type[Record], rows: QuerySet[Any], *more: str, chunk: int = 250, as_text: str = ""
) -> Iterator[Json]:
    """A chunk at a time, for rows that grow with a campaign."""
    columns = Columns(record, rows.model, more)
    found = columns.of(rows).iterator(chunk)
    columns.parsers.pop(as_text, None)
    while some := list(islice(found, chunk)):
        yield from columns.parse(some)


def at_once(
    record: type[Record], model: type[Model], select: Callable[..., QuerySet[Any]], *more: str
) -> Callable[..., list[Json]]:
    """A `compiled` query, for rows so few that building it would be most of their cost."""
    columns = Columns(record, model, more)
    fetch = compiled(lambda *values, **shape: columns.of(select(*values, **shape)))
    return lambda *values, **shape: list(columns.parse(fetch(*values, **shape)))


def grouped(rows: Iterable[Json], column: str) -> Iterator[tuple[Any, list[Json]]]:
    """Each run of rows that share this column, which they lose."""
    return ((key, list(run)) for key, run in groupby(rows, lambda row: row.pop(column)))


def split_by_owner(
    rows: Iterable[Json], column: str, owners: Iterable[str]
) -> Iterator[list[Json]]:
    """Each owner's rows in turn, out of rows that come in their owners' order."""
    runs = grouped(rows, column)
    whose, run = next(runs, (None, []))
    for owner in owners:
        if owner == whose:
            yield run
            whose, run = next(runs, (None, []))
        else:
            yield []
    assert whose is None, "The rows came in another order, and some would be left out"
