"""Inserts and updates whose SQL is built once. Any number of rows takes one round trip."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

from campaigns.queries import fetch, planning_cursor

Statement = tuple[str, list["Field[Any, Any]"]]  # the SQL, and the fields of its values


def insert(rows: Sequence[Model]) -> None:
    """Rows of one model. If the database numbers them, they are not told their numbers."""
    if rows:
        sql, fields = _insertion(type(rows[0]))
        _write(sql, _values(rows, fields, new=True))
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_numbered(row: Model) -> int:
    sql, fields = _insertion(type(row))
    number: int = fetch(f"{sql} RETURNING id", *_values([row], fields, new=True))[0][0]
    return number


def update(rows: Sequence[Model], *columns: str) -> None:
    """Rows of one model."""
    sql, fields = _assignment(type(rows[0]), columns)
    _write(sql, _values(rows, fields, new=False))


def insert_sql(model: type[Model], columns: Collection[str]) -> str:
    quote = connection.ops.quote_name
    names, slots = ", ".join(map(quote, columns)), ", ".join("%s" for _ in columns)
    return f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"


@cache
def _insertion(model: type[Model]) -> Statement:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    return insert_sql(model, [field.attname for field in fields]), fields


@cache
def _assignment(model: type[Model], columns: tuple[str, ...]) -> Statement:
    quote, meta = connection.ops.quote_name, model._meta
    fields = [field for field in meta.concrete_fields if field.attname in columns]
    assignments = ", ".join(f"{quote(field.attname)} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {assignments} WHERE id = %s", [*fields, meta.pk]


def _values(
    rows: Sequence[Model], fields: list["Field[Any, Any]"], *, new: bool
) -> list[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return [[f.get_db_prep_save(f.pre_save(row, new), database) for f in fields] for row in rows]


def _write(sql: str, values: list[list[Any]]) -> None:
    with planning_cursor() as cursor:
        if len(values) == 1:  # psycopg opens a pipeline for many, which costs as much as a query
            cursor.execute(sql, *values)
        else:
            cursor.executemany(sql, values)
