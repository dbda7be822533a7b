"""What a schema cannot say: that a file's parts agree with each other, and with its game."""

from base64 import b64decode
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from io import BytesIO
from typing import Any

from PIL import Image

from characters.builder.services import MOST_CHARACTERS
from characters.profile.services.portraits import UNREADABLE
from characters.profile.thumbnails import SIDE
from fenaria.transfer import limits
from fenaria.transfer.files.records import (
    MOST_TOTAL_XP,
    AnyCharacter,
    AnyFile,
    without_links_beyond,
)
from rules.effects import Restrict
from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text
from rules.registry import SYSTEMS
from rules.soundness import paths_from, refuse_unsound
from rules.system import AnySystem

UNKNOWN = Message("it names something that the file lacks")


def faulty(where: str, why: Text) -> Refusal:
    message = Message("The file has a fault at {where}: {why}", where=where[:200], why=why)
    return Refusal(message, "file")


def too_long(where: str, most: int) -> Refusal:
    return faulty(where, Message("its length can be at most {n}", n=most))


def library_in(file: AnyFile) -> Library:
    return Library(file.definitions, SYSTEMS[file.system].labels, reveal=True)


def check(file: AnyFile) -> None:
    system, library = SYSTEMS[file.system], library_in(file)
    if file.kind == "character" and len(file.characters) != 1:
        raise faulty("characters", Message("a character's file holds exactly one"))
    if len(file.characters) > MOST_CHARACTERS:
        raise too_long("characters", MOST_CHARACTERS)
    _once("entries", (entry.key for entry in file.definitions))
    _once("id", file.ids)
    _check_library(library, system)
    revisions = (revision for entry in file.entries for revision in entry.revisions)
    past = (each.definition for each in (*revisions, *file.past_entries))
    _check_past({entry.model_dump_json(): entry for entry in past}.values(), system)

    seats = {None, *(seat.id for seat in file.seats)}
    sessions = {None, *(session.id for session in file.sessions)}
    sizes, unpacked = [len(entry.model_dump_json()) for entry in file.past_entries], 0
    for n, character in enumerate(file.characters):
        _known(f"characters.{n}.player_id", [character.player_id], seats)
        _check_character(f"characters.{n}", character, sessions)
        unpacked += _check_past_sheets(f"characters.{n}", character, sessions, sizes)
    if unpacked > limits.PAST_SHEETS:
        raise too_long("snapshots", limits.PAST_SHEETS)
    for step in file.history:
        _known("history", [step.actor_id, *(event.reader_id for event in step.events)], seats)


def _check_past_sheets(
    where: str, character: AnyCharacter, sessions: Collection[str | None], sizes: list[int]
) -> int:
    """Return their size: each is stored with a copy of its entries, which the file only names."""
    size, kept_for = 0, []
    for sheet in character.snapshots:
        if max(sheet.entries, default=-1) >= len(sizes):
            raise faulty("past_entries", Message("it is missing"))
        size += sum(sizes[place] for place in sheet.entries)
        kept_for.append(sheet.session_id)
    _known(where, kept_for, sessions)
    _once(f"{where}.snapshots", kept_for)
    return size


def _check_character(where: str, character: AnyCharacter, sessions: Collection[str | None]) -> None:
    dated: tuple[Any, ...] = (*character.awards, *character.corrections)
    _known(where, (row.session_id for row in dated), sessions)
    _once(f"{where}.awards", filter(None, (award.session_id for award in character.awards)))
    if abs(character.xp) > MOST_TOTAL_XP:
        raise faulty(f"{where}.awards", Message("they add up to too much XP"))
    if character.image and not _is_portrait(character.image):
        raise faulty(f"{where}.image", UNREADABLE)


def _check_library(library: Library, system: AnySystem) -> None:
    steps = 0
    for entry in library.values():
        paths = paths_from(entry, library)
        steps += sum(len(path) + len(library[key].requirements) for key, path in paths.items())
        if steps > limits.DEPENDENCY_STEPS:
            raise faulty("entries", Message("their dependencies run too deep"))
        refuse_unsound(entry, library, system)


def _check_past(entries: Iterable[Entry], system: AnySystem) -> None:
    """An old version may name entries that are gone, but no value that the game lacks."""
    for entry in entries:
        for restriction in entry.effects_of(Restrict):
            if restriction.value not in system.options["scores"]:
                raise faulty(entry.key, UNKNOWN)
        refuse_unsound(without_links_beyond((), entry), system.sample_library, system)


def _is_portrait(image: str) -> bool:
    try:
        picture = Image.open(BytesIO(b64decode(image, validate=True)), formats=["WEBP"])
        return max(picture.size) <= SIDE
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def _once(where: str, keys: Iterable[Hashable]) -> None:
    for key, times in Counter(keys).most_common(1):
        if times > 1:
            raise faulty(where, Message("“{key}” is used twice", key=str(key)))


def _known(where: str, keys: Iterable[Any], known: Collection[Any]) -> None:
    if any(key not in known for key in keys):
        raise faulty(where, UNKNOWN)
