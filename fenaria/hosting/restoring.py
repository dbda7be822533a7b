"""Loading a backup: see `backup` for the file."""

import json
import sys
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from campaigns.journal.inserting import Columns, insert_prepared, prepared
from fenaria.hosting import backup, sqlite
from fenaria.hosting.accidents import Accident, accident_behind
from fenaria.hosting.backup import MANIFEST, Manifest, Migrations
from fenaria.hosting.locks import schema_lock, server_lock
from fenaria.hosting.migrating import migrate

# These fill up on a site that nobody has used yet.
BOOKKEEPING = ("auth_permission", "django_content_type", "django_session", *backup.LEFT_OUT)


def restore(path: Path, *, replace: bool) -> Manifest:
    manifest = inspect(path)
    with schema_lock():
        if is_damaged():
            if not replace:
                raise CommandError(Accident.DAMAGED.advice)
            with server_lock("stop it, then restore"):
                print(f"The damaged database is kept as {sqlite.move_aside()}", file=sys.stderr)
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


def is_damaged() -> bool:
    try:
        return not sqlite.passes_check(indexes=True)
    except DatabaseError as error:
        if accident_behind(error) is Accident.DAMAGED:
            return True
        raise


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
                model = models[name]
                insert_prepared(model, prepared(model, read(model, table.columns, lines)))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def read(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> Iterator[Columns]:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[column] for column in columns]
    for line in lines:
        pairs = zip(fields, json.loads(line), strict=True)
        yield {field.attname: field.to_python(value) for field, value in pairs}
