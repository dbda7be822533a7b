"""For the bookkeeping that showing a page does, such as moving a bookmark."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError, connection

BRIEF_WAIT_MS = 50


@contextmanager
def optional_write() -> Iterator[None]:
    """Abandon the block if the disk is full, or if SQLite is busy with another table's import.

    Use it outside any transaction.
    """
    if connection.vendor != "sqlite":
        with suppress(OperationalError):
            yield
        return
    usual = connection.settings_dict["OPTIONS"]["timeout"] * 1000
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout={BRIEF_WAIT_MS}")
        try:
            with suppress(OperationalError):
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
