"""Bringing the tables up to date, one process at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

ADVISORY_LOCK = int.from_bytes(b"fenaria")
PATIENCE = 3600  # seconds to wait for another process's migration


def migrate() -> None:
    with schema_lock():  # or two first connections to SQLite race to turn on its journal
        behind = is_behind()
    if behind:
        call_command("migrate", verbosity=0, interactive=False)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def schema_lock() -> Iterator[None]:
    """Either lock dies with its process, so a killed migration blocks nobody."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
    else:
        # An empty database makes a file lock that works on every system.
        path = f"{connection.settings_dict['NAME']}.lock"
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield


def copy_sqlite() -> Path:
    database = Path(connection.settings_dict["NAME"])
    path = database.with_stem(f"{database.stem}-before-{datetime.now(UTC):%Y%m%d-%H%M%S}")
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
