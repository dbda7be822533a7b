from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from fenaria.hosting.migrating import copy_sqlite, is_behind, schema_lock


class Command(migrate.Command):
    """Django's own, but one process at a time, and with a copy of SQLite taken first."""

    def handle(self, *args: Any, **options: Any) -> None:
        with schema_lock():
            only_asks = options["plan"] or options["check_unapplied"]
            changes = not only_asks and (options["migration_name"] or is_behind())
            if (
                changes
                and connection.vendor == "sqlite"
                and MigrationRecorder(connection).has_table()
            ):
                self.stderr.write(f"Migrating. A copy of the database is in {copy_sqlite()}")
            super().handle(*args, **options)
