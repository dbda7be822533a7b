"""Writing many rows as they are given, for a backup, a file, a spreadsheet or a Redo.

Through models, every `auto_now_add` field would be stamped today, and the slow part would be done
under the lock.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BinaryField, Model

from campaigns.journal.actions import Act
from campaigns.journal.changes import as_json, change_of
from campaigns.rows import Row

Columns = dict[str, Any]

BATCH = 100  # `executemany` keeps all of its rows in memory, even from a generator


def batch_size(model: type[Model]) -> int:
    """A row that holds a file may take megabytes."""
    return 1 if any(isinstance(field, BinaryField) for field in model._meta.fields) else BATCH


def prepared(model: type[Model], rows: Iterable[Mapping[str, Any]]) -> Iterator[Columns]:
    """As the database takes them. A column that is left out gets its default, or its number."""
    database, numbered = connections[DEFAULT_DB_ALIAS], model._meta.auto_field
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for row in rows:
        yield {
            name: field.get_db_prep_save(
                row[name] if name in row else field.get_default(), database
            )
            for name, field in fields.items()
            if name in row or field is not numbered
        }


def insert_sql(model: type[Model], columns: Collection[str]) -> str:
    quote = connection.ops.quote_name
    names, slots = ", ".join(map(quote, columns)), ", ".join("%s" for _ in columns)
    return f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"


def insert_prepared(model: type[Model], rows: Iterable[Columns]) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, batch_size(model))):
        with connection.cursor() as cursor:
            cursor.executemany(insert_sql(model, batch[0]), [list(row.values()) for row in batch])


class NewRows:
    """`Act.add_all` in two steps, of which only the short one needs the lock."""

    def __init__(self, model: type[Row], rows: Iterable[Row | Columns]) -> None:
        """Each is a row, or all of a row's columns as the journal keeps them."""
        columns = [as_json(row.columns()) if isinstance(row, Row) else row for row in rows]
        self.model, self.rows = model, list(prepared(model, columns))
        self.changes = [
            change_of(model, row["id"], None, row if model.edited else {}) for row in columns
        ]

    def add(self, act: Act) -> None:
        if self.rows:
            insert_prepared(self.model, self.rows)
            act.record_all(self.model, self.changes)
