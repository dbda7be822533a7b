"""Writing many rows as they are given, for restoring a backup or a file.

`bulk_create` would stamp today on every `auto_now_add` field, and do its slow part under the lock.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from campaigns.queries import planning_cursor

Columns = dict[str, Any]

BATCH = 100  # `executemany` keeps all of its rows in memory, even from a generator


def prepared(model: type[Model], rows: Iterable[Mapping[str, Any]]) -> Iterator[Columns]:
    """As the database takes them. A column that is left out gets its default, or its number."""
    database = connections[DEFAULT_DB_ALIAS]
    for row in rows:
        yield {
            name: field.get_db_prep_save(
                row[name] if name in row else field.get_default(), database
            )
            for field in model._meta.concrete_fields
            if (name := field.attname) in row or field is not model._meta.auto_field
        }


def insert(model: type[Model], rows: Iterable[Columns]) -> None:
    """Write `prepared` rows."""
    quote, rows = connection.ops.quote_name, iter(rows)
    while batch := list(islice(rows, BATCH)):
        names, slots = ", ".join(map(quote, batch[0])), ", ".join(["%s"] * len(batch[0]))
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"
        with planning_cursor() as cursor:
            cursor.executemany(statement, [list(row.values()) for row in batch])
