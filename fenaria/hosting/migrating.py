"""Bringing the tables up to date, one process at a time."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from fenaria.hosting.locks import schema_lock


def migrate() -> None:
    with schema_lock():  # or two first connections to SQLite race to turn on its journal
        behind = is_behind()
    if behind:
        call_command("migrate", verbosity=0, interactive=False)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
