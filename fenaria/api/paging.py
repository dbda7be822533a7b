from typing import Annotated, Any, TypeVar

from django.db.models import QuerySet
from ninja import Query

T = TypeVar("T")

PageNumber = Annotated[int, Query(ge=1, le=100_000)]


def one_page(rows: QuerySet[Any, T], page: int, size: int = 100) -> tuple[list[T], int | None]:
    """Its rows, and the number of the next page if there is one."""
    found = list(rows[(page - 1) * size : page * size + 1])
    return found[:size], page + 1 if len(found) > size else None
