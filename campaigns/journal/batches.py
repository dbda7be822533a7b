"""Writes that are sent together, so that a party of sixty takes no more queries than one of six."""

from collections import defaultdict
from typing import Any

from django.db import connection

from campaigns.rows import Row


class Batch:
    def __init__(self) -> None:
        self.new: dict[Any, list[Row]] = defaultdict(list)
        self.changed: dict[tuple[Any, tuple[str, ...]], list[Row]] = defaultdict(list)
        self.gone: dict[Any, list[str]] = defaultdict(list)

    def send(self) -> None:
        for model, ids in self.gone.items():
            model.objects.filter(id__in=ids).delete()
        for model, rows in self.new.items():
            model.objects.bulk_create(rows)
        for (model, columns), rows in self.changed.items():
            update(model, columns, rows)


def update(model: Any, columns: tuple[str, ...], rows: list[Row]) -> None:
    """`bulk_update` builds a CASE for every row and column, which takes longer than it saves."""
    name, fields = connection.ops.quote_name, [model._meta.get_field(each) for each in columns]
    assignments = ", ".join(f"{name(field.column)} = %s" for field in fields)
    values = [
        [*(f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields), row.id]
        for row in rows
    ]
    with connection.cursor() as cursor:
        sql = f"UPDATE {name(model._meta.db_table)} SET {assignments} WHERE id = %s"
        cursor.executemany(sql, values)
