"""Writing a zip, and opening one within the limits on its size, count and paths."""

import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from io import FileIO
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from fenaria.transfer import limits
from rules.messages import Message, Refusal

SIGNATURE = b"PK"
CHUNK = 256 * 1024
ENCRYPTED = 1  # among a member's flags

DAMAGED = Message("The zip file is damaged or cut short. Export or download it again.")
TOO_MANY = Message("A zip file may hold at most {n} files and folders.", n=limits.ZIP_FILES)


class Zip:
    """Nothing in it is ever unpacked to the disk, so its paths are only names."""

    def __init__(self, zipped: ZipFile, most_unpacked: int) -> None:
        if len(zipped.infolist()) > limits.ZIP_FILES:
            raise Refusal(TOO_MANY, "file")
        self.zipped, self.most_unpacked = zipped, most_unpacked
        self.total = 0
        paths = ((_path_of(member), member) for member in zipped.infolist())
        self.members = {path: member for path, member in paths if not path.endswith("/")}

    def size(self, path: str) -> int:
        """Once unpacked. `zipfile` gives no more than a member's stated size."""
        return self.members[path].file_size

    def chunks(self, path: str, largest: int) -> Iterator[bytes]:
        name = path[-80:]
        if not (member := self.members.get(path)):
            raise Refusal(Message("The zip file lacks {name}.", name=name), "file")
        # The other methods unpack a whole block at once, however large it is.
        if member.flag_bits & ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            message = Message(
                "{name} has a password or an unusual compression. Make an ordinary zip.", name=name
            )
            raise Refusal(message, "file")
        self.total += member.file_size
        if member.file_size > largest or self.total > self.most_unpacked:
            raise Refusal(Message("{name} is too large once it is unpacked.", name=name), "file")
        with _damage_refused(), self.zipped.open(member) as file:
            yield from iter(partial(file.read, CHUNK), b"")

    def read(self, path: str, largest: int) -> bytes:
        return b"".join(self.chunks(path, largest))


def _path_of(member: ZipInfo) -> str:
    """Windows may part folders with a backslash, and a Mac writes an accent after its letter."""
    path = unicodedata.normalize("NFC", member.filename).replace("\\", "/").removeprefix("./")
    parts = path.split("/")
    if path.startswith("/") or ".." in parts:
        raise Refusal(Message("The path {name} leads out of the zip.", name=path[:80]), "file")
    if len(path) > limits.PATH_LENGTH or len(parts) > limits.PATH_DEPTH + 1:
        message = Message(
            "The path {name} is longer than {length} characters or {depth} folders.",
            name=path[:80],
            length=limits.PATH_LENGTH,
            depth=limits.PATH_DEPTH,
        )
        raise Refusal(message, "file")
    return path


class _ShortReads(FileIO):
    """`zipfile` takes a zip's whole index in one read, before anyone can count its files."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > limits.ZIP_INDEX_SIZE:
            raise Refusal(TOO_MANY, "file")
        return super().read(size)


@contextmanager
def open_zip(chunks: Iterable[bytes], most_unpacked: int) -> Iterator[Zip]:
    with TemporaryFile() as file:
        file.writelines(chunks)
        file.flush()
        reader = _ShortReads(file.fileno(), closefd=False)
        with _damage_refused():
            # Names that do not state their encoding are UTF-8 from a Mac, and CP850 from Windows.
            try:
                zipped = ZipFile(reader, metadata_encoding="utf-8")
            except UnicodeDecodeError:
                zipped = ZipFile(reader, metadata_encoding="cp850")
        with reader, zipped:
            yield Zip(zipped, most_unpacked)


def new_zip(fill: Callable[[ZipFile], None]) -> Iterator[bytes]:
    """It is written to the disk, so that it is never in memory at once."""
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            fill(archive)
        file.seek(0)
        yield from iter(partial(file.read, CHUNK), b"")


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    # The last three come of a broken index.
    except (BadZipFile, EOFError, zlib.error, RuntimeError, OSError, ValueError):
        raise Refusal(DAMAGED, "file") from None
