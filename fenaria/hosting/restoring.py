"""Loading a backup: see `backup` for the file."""

import json
import sys
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from fenaria.hosting import backup
from fenaria.hosting.backup import MANIFEST, Manifest, Migrations
from fenaria.hosting.migrating import migrate, schema_lock

# These fill up on a site that nobody has used yet.
BOOKKEEPING = ("auth_permission", "django_content_type", "django_session", *backup.FLEETING)


def restore(path: Path, *, replace: bool) -> Manifest:
    manifest = inspect(path)
    with schema_lock():
        present = backup.applied_migrations()
        if holds_data(present):
            if not replace:
                raise CommandError("This site already holds data. To replace it, add --replace.")
            aside = settings.DATA_DIR / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}.backup"
            backup.save(aside)
            print(f"What the site held until now is saved in {aside}", file=sys.stderr)
        if not set(present) <= set(manifest.migrations):
            drop_tables(present)
        build_tables(manifest.migrations)
        try:
            fill_tables(path, manifest)
        except (DataError, IntegrityError) as error:
            raise CommandError(f"The database refused the backup's rows: {error}") from error
    migrate()
    return manifest


def inspect(path: Path) -> Manifest:
    """Read the whole file before anything is touched."""
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            for name, table in manifest.tables.items():
                with archive.open(f"{name}.jsonl") as lines:
                    if sum(len(json.loads(x)) == len(table.columns) for x in lines) != table.rows:
                        raise BadZipFile
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
        raise CommandError(f"{path} is damaged, or is not a Fenária backup.") from error
    if not set(manifest.migrations) <= MigrationLoader(None).graph.nodes.keys():
        raise CommandError("This backup was made by a newer Fenária. Upgrade, then restore it.")
    return manifest


def holds_data(migrations: Migrations) -> bool:
    tables = backup.tables_after(migrations)
    return any(tables[name]._base_manager.exists() for name in tables.keys() - BOOKKEEPING)


def drop_tables(migrations: Migrations) -> None:
    with connection.schema_editor() as editor:
        for name in backup.tables_after(migrations):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
        MigrationRecorder(connection).flush()


def build_tables(migrations: Migrations) -> None:
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in pending if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan)


@transaction.atomic
def fill_tables(path: Path, manifest: Manifest) -> None:
    """Foreign keys are checked at the commit, so the tables can come in any order."""
    models = backup.tables_after(manifest.migrations)
    with ZipFile(path) as archive, connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), list(models)):
            cursor.execute(statement)
        for name, table in manifest.tables.items():
            with archive.open(f"{name}.jsonl") as lines:
                insert(models[name], table.columns, map(json.loads, lines))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def insert(model: type[Model], columns: list[str], rows: Iterable[list[Any]]) -> None:
    """In plain SQL, since `bulk_create` would stamp today on every `auto_now_add` field."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[column] for column in columns], connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))

    def stored(row: list[Any]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(field.to_python(each), connection) for field, each in pairs]

    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})"
        cursor.executemany(statement, map(stored, rows))  # type: ignore[arg-type]
