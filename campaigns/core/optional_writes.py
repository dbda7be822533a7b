"""For bookkeeping that a page or a tap should not wait for, such as moving a bookmark."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import local
from typing import Any

from django.core.signals import request_finished
from django.db import OperationalError, connection, transaction
from django.dispatch import receiver

BRIEF_WAIT_MS = 50

_request = local()


def after_answering(write: Callable[[], object]) -> None:
    """Call it once this request's answer has gone."""
    vars(_request).setdefault("writes", []).append(write)


@receiver(request_finished)
def _write_what_waited(**_signal: Any) -> None:
    for write in vars(_request).pop("writes", ()):
        write()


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


@contextmanager
def without_waiting_for_the_disk() -> Iterator[None]:
    """A transaction that a power cut may lose, unless an ordinary one has followed it."""
    with connection.cursor() as cursor, ExitStack() as stack:
        stands_alone = not connection.in_atomic_block
        if stands_alone and connection.vendor == "sqlite":
            (usual,) = cursor.execute("PRAGMA synchronous").fetchone()
            cursor.execute("PRAGMA synchronous=NORMAL")
            stack.callback(cursor.execute, f"PRAGMA synchronous={usual}")
        with transaction.atomic():
            if stands_alone and connection.vendor == "postgresql":
                cursor.execute("SET LOCAL synchronous_commit TO OFF")
            yield
