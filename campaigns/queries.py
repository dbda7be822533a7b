"""For the queries that everyday requests make.

The ORM takes several times longer to build a query, and PostgreSQL to plan it, than the answer
takes. Here each is built once in a process, and planned once on a connection.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import psycopg
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import QuerySet

P = ParamSpec("P")
R = TypeVar("R")


@contextmanager
def planning_cursor() -> Iterator[CursorWrapper]:
    """For SQL that never varies. Its values travel apart from it, so its plan can be kept.

    Django's `server_side_binding` would do that for every query, and break those that have more
    than 65,535 values, such as a long `IN`.
    """
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.cursor = psycopg.Cursor(database.connection)
        yield cursor


def fetch(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with planning_cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def compiled(build: Callable[P, QuerySet[Any, R]]) -> Callable[P, list[R]]:
    """Build a function's queryset once, and from then on only run its SQL.

    Positional arguments are strings, which the function may do nothing with but filter by.
    Keyword arguments may shape the query, and it is built once for each combination of them.
    """

    @cache
    def prepare(count: int, **shape: Hashable) -> tuple[Any, ...]:
        blanks = [f"\x01{position}" for position in range(count)]
        queryset = build(*blanks, **shape)  # type: ignore[arg-type]
        compiler = queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
        return blanks, queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def run(*values: P.args, **shape: P.kwargs) -> list[R]:
        if any("\0" in str(each) for each in values):
            return []  # PostgreSQL would refuse the question, and stores nothing that matches
        options: dict[str, Any] = shape
        try:
            blanks, queryset, compiler, sql, parameters = prepare(len(values), **options)
        except EmptyResultSet:  # as with an empty `in`
            return []
        given = dict(zip(blanks, values, strict=True))
        filled = [given.get(each, each) if isinstance(each, str) else each for each in parameters]
        if not (rows := fetch(sql, filled)):
            return []
        # The ORM still makes the rows into values and models, as if it had fetched them itself.
        answered = copy(compiler)
        answered.connection = connections[DEFAULT_DB_ALIAS]  # this thread's
        answered.execute_sql = lambda *_, **__: [rows]
        found = queryset.all()
        found.query.get_compiler = lambda *_, **__: answered
        return list(found)

    return run
