"""Writing many rows as they are given, for restoring a backup or a file.

`bulk_create` would stamp today on every `auto_now_add` field, and do its slow part under the lock.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

Columns = dict[str, Any]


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
    if (first := next(rows := iter(rows), None)) is None:
        return
    quote = connection.ops.quote_name
    names, slots = ", ".join(map(quote, first)), ", ".join(["%s"] * len(first))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"
    values = (list(row.values()) for row in chain([first], rows))
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)  # type: ignore[arg-type]
