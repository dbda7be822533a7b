"""From an uploaded file to checked records, or to a refusal that names the fault."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from campaigns.games import GAMES
from campaigns.journal.documents import VERSION, upgrade
from campaigns.world.pictures.resizing import SIDES
from fenaria.transfer.files import limits
from fenaria.transfer.files.archives import Archive
from fenaria.transfer.files.checking import check
from fenaria.transfer.files.decoding import NOT_OURS, decode
from fenaria.transfer.files.faults import faulty
from fenaria.transfer.files.packed import Packed
from fenaria.transfer.files.records import FORMAT, AnyFile, file_of
from fenaria.transfer.zips import SIGNATURE, open_zip
from rules.messages import Message, Refusal
from rules.records import Record, fault_in

# What `upgrade` calls the rows of each long list, if they have ever changed.
DOCUMENTS = {
    "characters": "file.character",
    "entries": "file.entry",
    "history": "file.action",
    "sessions": "file.session",
    "snapshots": "file.snapshot",
}
UNZIPPED = Message("This file's pictures are in the zip that it came from. Choose the zip.")


class LongPart(Sequence[Any]):
    """Records that stay packed, and are made one at a time whenever they are read."""

    def __init__(self, record: Any, rows: Packed, version: int, *within: str) -> None:
        self.record, self.rows, self.version, self.within = record, rows, version, within

    def __iter__(self) -> Iterator[Any]:
        for n, row in enumerate(self.rows):
            current = upgrade(DOCUMENTS.get(self.within[-1], ""), row, self.version)
            yield _validated(self.record, current, self.version, *self.within, str(n))

    def __getitem__(self, place: Any) -> Any:
        return next(islice(self, place, None))

    def __len__(self) -> int:
        return len(self.rows)


def parse(chunks: Iterable[bytes]) -> AnyFile:
    document = _read(iter(chunks))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(NOT_OURS, "file")
    if (version := document.get("version", VERSION)) not in range(1, VERSION + 1):
        message = Message(
            "The file is of version {theirs}, and this server reads versions 1 to {ours}.",
            theirs=ascii(version)[:20],
            ours=VERSION,
        )
        raise Refusal(message, "file")
    if (system := str(document.get("system"))) not in GAMES:
        raise faulty("system", Message("this server has no such game"))
    if "version" in document:
        document = upgrade("file", document, version) | {"version": VERSION}
    file: AnyFile = _validated(file_of(system), document, version)
    check(file)
    return file


def _read(chunks: Iterator[bytes]) -> Any:
    first = next(chunks, b"")
    if not first.startswith(SIGNATURE):
        return _with_pictures(decode(chain([first], chunks)), None)
    with open_zip(chain([first], chunks), limits.FILE_SIZE) as zipped:
        archive = Archive(zipped)
        return _with_pictures(decode(archive.document()), archive)


def _with_pictures(document: Any, archive: Archive | None) -> Any:
    def read(path: Any, largest: int) -> str:
        if archive is None:
            raise Refusal(UNZIPPED, "file")
        return archive.picture(str(path), largest)

    def filled(row: Any) -> Any:
        match row:
            case {"picture": str(path)} if path:
                return row | {"image": read(path, limits.PORTRAIT_SIZE), "picture": ""}
            case {"paths": dict(paths)} if 0 < len(paths) <= len(SIDES):
                images = {size: read(path, limits.PICTURE_SIZE) for size, path in paths.items()}
                return row | {"images": images, "paths": {}}
        return row

    for name in ("characters", "pictures") if isinstance(document, dict) else ():
        if isinstance(rows := document.get(name), Packed):
            document[name] = Packed(map(filled, rows), compress=name != "pictures")
    return document


def _validated(kind: Any, value: Any, version: int, *within: str) -> Any:
    """A record whose long parts are checked only as they are read."""
    long = {}
    if isinstance(value, dict):
        long = {
            name: LongPart(_row_type(kind, name), part, version, *within, name)
            for name, part in value.items()
            if isinstance(part, Packed)
        }
        value = value | dict.fromkeys(long, ())
    try:
        valid = _validator(kind).validate_python(value)
    except ValidationError as error:
        where, why = fault_in(error)
        raise faulty(".".join(filter(None, [*within, where])), why) from None
    return valid.model_copy(update=long) if long else valid


def _row_type(record: type[Record], name: str) -> Any:
    return get_args(record.model_fields[name].annotation)[0]


@cache
def _validator(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
