"""Locks between processes. Each dies with its process, and needs no space on the disk."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from fenaria.hosting import sqlite

ADVISORY_LOCK = int.from_bytes(b"fenaria")
HANDOVER = 3  # seconds to wait for a server that is stopping


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held while migrating, backing up or restoring. Others wait for it."""
    if sqlite.in_use():
        with FileLock(sqlite.path(".lock")):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


@contextmanager
def server_lock(advice: str) -> Iterator[None]:
    """Held by SQLite's one server: its live updates could not reach the pages of a second."""
    if not sqlite.in_use():
        yield
        return
    try:
        held = FileLock(sqlite.path(".server.lock")).acquire(timeout=HANDOVER)
    except Timeout:
        folder = sqlite.path().parent
        raise CommandError(f"Fenária is already serving from {folder}: {advice}.") from None
    with held:
        yield
