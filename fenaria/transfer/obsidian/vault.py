"""Reading a zipped vault: its notes, folders and pictures, and where each link leads."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import chardet

from campaigns.core.image_uploads import MOST_BYTES, MOST_MEGABYTES
from campaigns.world.models import LONGEST_TITLE, MOST_PAGES
from fenaria.transfer import limits
from fenaria.transfer.obsidian.front_matter import (
    FRONT_MATTER,
    UNPRINTABLE,
    Properties,
    read_front_matter,
)
from fenaria.transfer.zips import SIGNATURE, Zip, open_zip
from rules.messages import Message, Refusal, Text

NOTES = (".md", ".markdown")
PICTURES = (".avif", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".webp")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")  # as is whatever begins with a dot

NO_NOTES = Message("That zip holds no Markdown notes or pictures. Zip the vault's own folder.")
TOO_MUCH = Message(
    "One import takes at most {n} notes and folders, with {size} MB of text.",
    n=MOST_PAGES,
    size=limits.ALL_NOTES_SIZE // limits.MB,
)
TOO_DENSE = Message(
    "One import takes at most {links} links, {n} comments and tasks, and {size} MB of properties.",
    links=limits.VAULT_LINKS,
    n=limits.VAULT_ROWS,
    size=limits.PROPERTIES_SIZE // limits.MB,
)
A_CAMPAIGN = Message("That is a whole campaign's file. Import it from your home page.")


@dataclass(eq=False)
class Note:
    """A file of Markdown or, with no text, a folder that has no note of its own."""

    path: str  # without its ending
    properties: Properties = field(default_factory=dict)
    text: str = ""
    parent: "Note | None" = None
    is_folder: bool = False

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @cached_property
    def title(self) -> str:
        given = (" ".join(each.split()) for each in (*self.named("title"), self.name))
        return next(filter(None, given), "_")[:LONGEST_TITLE]

    def named(self, *names: str) -> list[str]:
        """The words of these properties, in whatever case they were typed."""
        given = (words for name, words in self.properties.items() if name.casefold() in names)
        return [word for words in given for word in words]

    @property
    def aliases(self) -> list[str]:
        return self.named("aliases", "alias")


class Vault:
    def __init__(self, zipped: Zip) -> None:
        self.zipped = zipped
        self.notes: dict[str, Note] = {}
        self.pictures: dict[str, str] = {}  # each path in the vault, and in the zip
        self.left_out: dict[str, Text] = {}
        self.notes_size = self.properties_size = self.links = self.rows = 0
        wanted = sorted(path for path in zipped.members if not _is_clutter(path))
        self.root = _root(wanted)
        for path in wanted:
            self._take(UNPRINTABLE.sub("", path.removeprefix(self.root)), path)
        if "campaign.json" in self.left_out and not self.notes:
            raise Refusal(A_CAMPAIGN, "file")
        if not self.notes and not self.pictures:
            raise Refusal(NO_NOTES, "file")
        self.index = self._index()
        for note in list(self.notes.values()):
            self._file_under_folder(note)

    def picture(self, path: str) -> bytes:
        return self.zipped.read(self.pictures[path], MOST_BYTES)

    def find(self, target: str, source: Note, *, relative: bool = False) -> Note | str | None:
        """The note or the picture's path that a link in `source` means.

        Of namesakes, Obsidian's own links give each its whole path, so a bare name is the top one.
        The zip may be of a folder deep in the vault, with which such a path begins.
        """
        folder, target = posixpath.dirname(source.path), _key(target)
        beside = posixpath.normpath(posixpath.join(_key(folder), target))
        whole = target.lstrip("/")
        within = f"/{whole}".partition(f"/{_key(self.root)}")[2]
        for path in (beside, whole, within) if relative else (whole, beside, within):
            if found := self.index.get(f"/{path}"):
                return found
        return self.index.get(target)

    def _take(self, path: str, member: str) -> None:
        name, ending = posixpath.splitext(path)
        size = self.zipped.size(member)
        if ending.lower() in PICTURES and size > MOST_BYTES:
            self.left_out[path] = Message("It is larger than {n} MB.", n=MOST_MEGABYTES)
        elif ending.lower() in PICTURES:
            self.pictures[path] = member
        elif ending.lower() not in NOTES or name.endswith(".excalidraw"):
            self.left_out[path] = Message("Only notes and pictures are imported.")
        elif size > limits.NOTE_SIZE:
            most = limits.NOTE_SIZE // limits.MB
            self.left_out[path] = Message("It is larger than {n} MB.", n=most)
        elif (text := self._text(member)) is None:
            self.left_out[path] = Message("It is not text.")
        else:
            name = path if name in self.notes else name
            self._keep(Note(name, *read_front_matter(text)))

    def _keep(self, note: Note) -> Note:
        if len(self.notes) == MOST_PAGES:
            raise Refusal(TOO_MUCH, "file")
        return self.notes.setdefault(note.path, note)

    def _text(self, member: str) -> str | None:
        self.notes_size += self.zipped.size(member)
        if self.notes_size > limits.ALL_NOTES_SIZE:
            raise Refusal(TOO_MUCH, "file")
        content = self.zipped.read(member, limits.NOTE_SIZE)
        found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
        if not found["encoding"]:
            return None
        text = content.decode(found["encoding"], errors="replace")
        text = unicodedata.normalize("NFC", UNPRINTABLE.sub("", re.sub(r"\r\n?", "\n", text)))
        self._count(text)
        return text

    def _count(self, text: str) -> None:
        """Roughly, and before the work that each of these takes."""
        self.links += text.count("[[") + text.count("](")
        self.rows += text.count("%%") // 2 + sum(map(text.count, ("<!--", "[ ]", "[x]", "[X]")))
        self.properties_size += len(top[1]) if (top := FRONT_MATTER.match(text)) else 0
        if (
            self.links > limits.VAULT_LINKS
            or self.rows > limits.VAULT_ROWS
            or self.properties_size > limits.PROPERTIES_SIZE
        ):
            raise Refusal(TOO_DENSE, "file")

    def _index(self) -> dict[str, Note | str]:
        """By a slash and whole path, by each end of a path, and by alias. The shortest wins."""
        files: list[tuple[str, Note | str]] = [*self.notes.items()]
        files += [(path, path) for path in self.pictures]
        index: dict[str, Note | str] = {}
        for path, file in sorted(files, key=lambda each: each[0].count("/")):
            parts = _key(path).split("/")
            for key in ("/" + _key(path), *("/".join(parts[n:]) for n in range(len(parts)))):
                index.setdefault(key, file)
        for note in self.notes.values():
            for alias in (*note.named("title"), *note.aliases):
                index.setdefault(_key(alias), note)
        return index

    def _file_under_folder(self, note: Note) -> None:
        """A folder's page is the note of its name, beside it or inside it, or else a new one."""
        folder = posixpath.dirname(note.path)
        if folder and self._folder_note(folder) is note:
            folder = posixpath.dirname(folder)
        if not folder:
            return
        note.parent = self._folder_note(folder)
        if note.parent is None:
            note.parent = self._keep(Note(folder, is_folder=True))
            self._file_under_folder(note.parent)

    def _folder_note(self, folder: str) -> Note | None:
        return self.notes.get(folder) or self.notes.get(f"{folder}/{posixpath.basename(folder)}")


@contextmanager
def open_vault(chunks: Iterable[bytes]) -> Iterator[Vault]:
    chunks = iter(chunks)
    if not (first := next(chunks, b"")).startswith(SIGNATURE):
        raise Refusal(Message("That is not a zip file. Zip the vault's folder first."), "file")
    with open_zip(chain([first], chunks), limits.VAULT_SIZE) as zipped:
        yield Vault(zipped)


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold().removesuffix(".md")


def _is_clutter(path: str) -> bool:
    return any(part.startswith(".") or part in CLUTTER for part in path.split("/"))


def _root(paths: list[str]) -> str:
    """Zipping a vault's folder puts everything inside it."""
    first = paths[0].partition("/")[0] + "/" if paths else ""
    return first if all(path.startswith(first) for path in paths) else ""
