from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from fenaria.hosting import sqlite
from fenaria.hosting.locks import schema_lock
from fenaria.hosting.migrating import is_behind


class Command(migrate.Command):
    """Django's own, but one process at a time, and with a copy of SQLite taken first."""

    def handle(self, *args: Any, **options: Any) -> None:
        with schema_lock():
            only_asks = options["plan"] or options["check_unapplied"]
            changes = not only_asks and (options["migration_name"] or is_behind())
            if changes and sqlite.in_use() and MigrationRecorder(connection).has_table():
                self.stderr.write(f"Migrating. A copy of the database is in {sqlite.copy_aside()}")
            super().handle(*args, **options)
