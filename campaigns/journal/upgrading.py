"""What a migration calls to bring the documents in the database up by one version."""

from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps

from campaigns.journal.documents import ROWS, has_steps, upgrade

CHUNK = 200


def upgrade_rows(apps: Apps, version: int) -> None:
    """`apps` is the migration's, and so may lack the models and columns that came later."""
    for model in apps.get_models():
        label = model._meta.label_lower
        if label in ROWS and has_steps(label, version):
            holding = {path.partition(".")[0] for path in ROWS[label]}
            columns = [field.name for field in model._meta.fields if field.name in holding]
            rewrite(model, label, version, columns, columns)


def rewrite(model: Any, kind: str, version: int, read: list[str], written: list[str]) -> None:
    for chunk in _chunks(model.objects.values("id", *read)):
        upgraded = ((row, upgrade(kind, row, version - 1, version)) for row in chunk)
        model.objects.bulk_update([model(**new) for old, new in upgraded if new != old], written)


def _chunks(rows: Any) -> Iterator[list[dict[str, Any]]]:
    """By id, since SQLite cannot write to a table safely while a cursor reads it."""
    rows = rest = rows.order_by("id")
    while chunk := list(rest[:CHUNK]):
        yield chunk
        rest = rows.filter(id__gt=chunk[-1]["id"])
