"""A campaign's file is a zip: one JSON document, and the pictures that it names."""

import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from posixpath import basename, dirname, join
from typing import IO
from zipfile import BadZipFile, ZipFile

from fenaria.transfer.files import limits
from rules.messages import Message, Refusal

DOCUMENT = "campaign.json"
SIGNATURE = b"PK"
CHUNK = 256 * 1024

DAMAGED = Message("The zip file is damaged or cut short. Export or download it again.")
NO_CAMPAIGN = Message("That zip file must hold exactly one {name}.", name=DOCUMENT)


class Archive:
    """Nothing in it is ever unpacked to the disk, so its paths are only names."""

    def __init__(self, zipped: ZipFile) -> None:
        self.zipped = zipped
        self.unpacked = 0
        # A Mac unpacks a download, and zips it again inside a folder.
        found = [name for name in zipped.namelist() if basename(name) == DOCUMENT]
        if len(found) != 1:
            raise Refusal(NO_CAMPAIGN, "file")
        self.folder = dirname(found[0])

    def document(self) -> Iterator[bytes]:
        with self._open(DOCUMENT, limits.FILE_SIZE) as document:
            yield from iter(partial(document.read, CHUNK), b"")

    def picture(self, name: str) -> str:
        """In base64, as the database keeps it."""
        with self._open(name, limits.PICTURE_SIZE) as picture:
            return b64encode(picture.read(limits.PICTURE_SIZE)).decode()

    def _open(self, name: str, largest: int) -> IO[bytes]:
        try:
            member = self.zipped.getinfo(join(self.folder, name))
        except KeyError:
            raise Refusal(Message("The zip file lacks {name}.", name=name[:80]), "file") from None
        # `zipfile` gives no more than a member's stated size.
        self.unpacked += member.file_size
        if member.file_size > largest or self.unpacked > limits.FILE_SIZE:
            message = Message("{name} is too large once it is unpacked.", name=name[:80])
            raise Refusal(message, "file")
        return self.zipped.open(member)


@contextmanager
def open_archive(file: IO[bytes]) -> Iterator[Archive]:
    try:
        with ZipFile(file) as zipped:
            yield Archive(zipped)
    # RuntimeError is a password or an unknown compression, and the last two are a broken index.
    except (BadZipFile, EOFError, zlib.error, RuntimeError, OSError, ValueError):
        raise Refusal(DAMAGED, "file") from None
