"""Failures that are the machine's and not the program's, each told in one sentence."""

import errno
import sqlite3
from enum import Enum, auto

import psycopg
from django.conf import settings
from django.db import NotSupportedError

from fenaria.hosting import sqlite

NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota, and a full disk under its index file, as plain failures to write.
SQLITE_NO_SPACE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


class Accident(Enum):
    FULL_DISK = auto()
    DAMAGED = auto()
    BUSY = auto()
    READ_ONLY = auto()
    OLD_SQLITE = auto()

    @property
    def advice(self) -> str:
        """What to tell whoever runs the site. `fenaria.errors` has what visitors are told."""
        folder = sqlite.path().parent if sqlite.in_use() else settings.DATA_DIR
        match self:
            case Accident.FULL_DISK:
                places = folder if sqlite.in_use() else f"PostgreSQL, {folder}"
                return f"The disk is full: free some space for {places} and temporary files."
            case Accident.DAMAGED:
                return (
                    f"The database {sqlite.path()} is damaged: bring back a backup with "
                    "`fenaria restore --replace FILE`, which keeps the damaged file."
                )
            case Accident.BUSY:
                return f"Another write has long held {sqlite.path()}: try again when it is done."
            case Accident.READ_ONLY:
                return f"Cannot write in {folder}: give this user the folder and all its files."
            case Accident.OLD_SQLITE:
                return (
                    f"This Python has SQLite {sqlite3.sqlite_version}, which is too old: "
                    "install a newer Python, or set DATABASE_URL to use PostgreSQL."
                )


def accident_behind(error: BaseException | None) -> Accident | None:
    """The accident that caused this error, or the one that was being handled when it came."""
    while error:
        if accident := _classify(error):
            return accident
        error = error.__cause__ or error.__context__
    return None


def _classify(error: BaseException) -> Accident | None:
    code = getattr(error, "sqlite_errorname", None) or ""
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return Accident.DAMAGED
    if code.startswith("SQLITE_BUSY"):
        return Accident.BUSY
    if code in SQLITE_NO_SPACE or isinstance(error, psycopg.errors.DiskFull):
        return Accident.FULL_DISK
    if isinstance(error, OSError) and error.errno in NO_SPACE:
        return Accident.FULL_DISK
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return Accident.FULL_DISK if sqlite.disk_is_full() else Accident.READ_ONLY
    if isinstance(error, NotSupportedError) and str(error).startswith("SQLite "):
        return Accident.OLD_SQLITE
    return None
