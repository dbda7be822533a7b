"""Reading a table's rows as a file's records.

Columns are read by the names of a record's fields, so one that no record names cannot leave.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby, islice
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from rules.records import Record

Json = dict[str, Any]

# These are fetched as text and parsed a column at a time, which halves an export's time.
PARSERS: dict[str, Callable[[Sequence[str]], Iterable[Any]]] = {
    "JSONField": lambda column: from_json(f"[{','.join(column)}]"),
    "DateTimeField": lambda column: (
        datetime.fromisoformat(utc.removesuffix("+00") + "Z") for utc in column
    ),
}


def streamed(
    record: type[Record],
    rows: QuerySet[Any],
    *more: str,
    chunk: int = 250,
    as_text: Collection[str] = (),
) -> Iterator[Json]:
    """A chunk at a time. `more` are further columns, and those `as_text` are left unparsed."""
    types = {field.attname: field.get_internal_type() for field in rows.model._meta.concrete_fields}
    names = [*(name for name in record.model_fields if name in types), *more]
    cast = {name for name in names if types.get(name) in PARSERS}
    parsers = {name: PARSERS[types[name]] for name in cast if name not in as_text}
    columns = (Cast(name, TextField()) if name in cast else name for name in names)
    found = rows.values_list(*columns).iterator(chunk)
    while some := list(islice(found, chunk)):
        by_name = zip(names, zip(*some, strict=True), strict=True)
        parsed = (parsers.get(name, iter)(column) for name, column in by_name)
        yield from (dict(zip(names, row, strict=True)) for row in zip(*parsed, strict=True))


def grouped(rows: Iterable[Json], column: str) -> Iterator[tuple[Any, list[Json]]]:
    """Group consecutive rows by this column, and remove it from each row."""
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
