"""Looking after SQLite's files. With PostgreSQL there are none, and these do nothing."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.db import connection

LEAST_FREE_SPACE = 1024 * 1024


def in_use() -> bool:
    return connection.vendor == "sqlite"


def path(suffix: str = "") -> Path:
    """The database's file, or one beside it, such as the write-ahead log: `path("-wal")`."""
    return Path(f"{connection.settings_dict['NAME']}{suffix}")


def dated_path(label: str) -> Path:
    return path().with_stem(f"{path().stem}-{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}")


def disk_is_full() -> bool:
    return in_use() and shutil.disk_usage(path().parent).free < LEAST_FREE_SPACE


def size(suffix: str) -> int:
    try:
        return path(suffix).stat().st_size
    except FileNotFoundError:
        return 0


def checkpoint(wait: float = 0) -> None:
    """Move what is committed into the database's file, and give the log's space back.

    While others are writing or reading for longer than `wait` seconds, it moves what it can.
    """
    if in_use() and size("-wal"):
        with closing(sqlite3.connect(path(), timeout=wait)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def passes_check(*, indexes: bool) -> bool:
    """Read every page. A file too damaged for that raises `DatabaseError`."""
    if not in_use():
        return True
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)" if indexes else "PRAGMA quick_check(1)")
        return bool(cursor.fetchone() == ("ok",))


def copy_aside() -> Path:
    copy = dated_path("before")
    copy.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(copy)) as target:
            connection.connection.backup(target)
    except BaseException:
        copy.unlink()  # half a copy would pass for a whole one, and fill the disk
        raise
    return copy


def move_aside() -> Path:
    """Rename a damaged database with its log, so that a new one can take its place."""
    aside = dated_path("damaged")
    connection.close()
    for suffix in ("-wal", "-shm", ""):
        if path(suffix).exists():
            path(suffix).rename(f"{aside}{suffix}")
    return aside


@contextmanager
def needing_no_space() -> Iterator[None]:
    """Open the database even on a full disk.

    Its first connection makes an index file of 32 kB, unless it takes the database for itself.
    """
    options = connection.settings_dict["OPTIONS"]
    if not disk_is_full() or size("-shm") >= 32 * 1024:
        yield
        return
    usual = options["init_command"]
    options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {usual}"
    try:
        yield
    finally:
        connection.close()
        options["init_command"] = usual
