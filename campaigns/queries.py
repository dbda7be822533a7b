"""For the few queries that nearly every request makes.

The ORM takes several times longer to build a query than the database takes to answer it.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")
R = TypeVar("R")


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
        options: dict[str, Any] = shape
        blanks, queryset, compiler, sql, parameters = prepare(len(values), **options)
        given = dict(zip(blanks, values, strict=True))
        filled = [given.get(each, each) if isinstance(each, str) else each for each in parameters]
        ready = copy(compiler)
        ready.connection = connections[DEFAULT_DB_ALIAS]  # this thread's
        ready.as_sql = lambda: (sql, filled)
        rows = queryset.all()
        rows.query.get_compiler = lambda *_, **__: ready
        return list(rows)

    return run
