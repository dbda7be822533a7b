"""A backup is a zip file: a manifest, and each table's rows as lines of JSON.

Tables are read as the applied migrations describe them. So every model is covered, either database
can load the file, and a later version can rebuild the old tables, fill them, and migrate on.
"""

import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from pydantic import BaseModel

from campaigns.journal.inserting import batch_size
from fenaria.hosting import sqlite
from fenaria.hosting.locks import schema_lock

Migrations = list[tuple[str, str]]

MANIFEST = "manifest.json"
LEFT_OUT = ("hosting_tally", "hosting_cachedvalue")
# A snapshot that keeps no writer waiting. On SQLite, `atomic` would take the write lock.
SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["fenaria-backup-1"] = "fenaria-backup-1"
    made: datetime
    secret_key: str
    migrations: Migrations
    tables: dict[str, Table]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def applied_migrations() -> Migrations:
    loader = MigrationLoader(connection)
    return sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())


def tables_after(migrations: Migrations) -> dict[str, type[Model]]:
    apps = MigrationLoader(None).project_state(migrations).apps
    models = apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in models if each._meta.can_migrate(connection)}


def back_up(path: Path) -> Manifest:
    if path.exists() and path.stat().st_size and not is_backup(path):
        raise CommandError(f"{path} exists and is not an earlier backup. Choose another name.")
    with schema_lock(), sqlite.needing_no_space():
        return save(path)


def is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


def save(path: Path) -> Manifest:
    if not (migrations := applied_migrations()):
        raise CommandError("There is no site here. Check FENARIA_DATA_DIR and DATABASE_URL.")
    models = {name: each for name, each in tables_after(migrations).items() if name not in LEFT_OUT}
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive, snapshot():
        manifest = Manifest(
            made=datetime.now(UTC),
            secret_key=settings.SECRET_KEY,
            migrations=migrations,
            tables={name: write_table(archive, name, model) for name, model in models.items()},
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def write_table(archive: ZipFile, name: str, model: type[Model]) -> Table:
    table = Table(columns=[field.attname for field in model._meta.concrete_fields], rows=0)
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
        for row in model._base_manager.values_list(*table.columns).iterator(batch_size(model)):
            lines.write(json.dumps(row, default=as_text).encode() + b"\n")
            table.rows += 1
    return table


def as_text(value: Any) -> str:
    """Dates, decimals and bytes, as their field's `to_python` reads them back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


@contextmanager
def snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the path only once it is whole."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".unfinished-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
