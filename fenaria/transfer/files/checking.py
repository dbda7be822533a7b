"""What a schema cannot say: that a file's parts agree, and that the rules can work its sheets."""

from base64 import b64decode
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from io import BytesIO
from typing import Any

from PIL import Image

from characters.keeping.portraits import SIDE, UNREADABLE
from fenaria.transfer.files.records import MOST_TOTAL_XP, AnyCharacter, AnyFile
from fenaria.transfer.files.shelving import naming_only
from rules.effects import Restrict
from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text
from rules.registry import SYSTEMS
from rules.soundness import refuse_unsound
from rules.system import AnySystem

UNKNOWN = Message("it names something that the file lacks")


def faulty(where: str, why: Text) -> Refusal:
    message = Message("The file has a fault at {where}: {why}", where=where[:200], why=why)
    return Refusal(message, "file")


def library_in(file: AnyFile) -> Library:
    return Library(file.definitions, SYSTEMS[file.system].labels, reveal=True)


def check(file: AnyFile) -> None:
    system, library = SYSTEMS[file.system], library_in(file)
    if file.kind == "character" and len(file.characters) != 1:
        raise faulty("characters", Message("a character's file holds exactly one"))
    _once("entries", (entry.key for entry in file.definitions))
    _once("id", (row.id for row in (*file.seats, *file.sessions, *file.characters)))
    for entry in file.entries:
        refuse_unsound(entry.definition, library, system)
        _check_past(system, (revision.definition for revision in entry.revisions))

    seats = {None, *(seat.id for seat in file.seats)}
    sessions = {None, *(session.id for session in file.sessions)}
    for n, character in enumerate(file.characters):
        _known(f"characters.{n}.player_id", [character.player_id], seats)
        _check_character(f"characters.{n}", character, system, sessions)
    _known("history", (action.actor_id for action in file.history), seats)
    _known("history", (e.reader_id for action in file.history for e in action.events), seats)


def _check_character(
    where: str, character: AnyCharacter, system: AnySystem, sessions: Collection[str | None]
) -> None:
    dated = (*character.awards, *character.corrections, *character.snapshots)
    _known(where, (row.session_id for row in dated), sessions)
    _once(f"{where}.awards", filter(None, (award.session_id for award in character.awards)))
    _once(f"{where}.snapshots", (snapshot.session_id for snapshot in character.snapshots))
    if abs(character.xp) > MOST_TOTAL_XP:
        raise faulty(f"{where}.awards", Message("they add up to too much XP"))
    for snapshot in character.snapshots:
        _check_past(system, (entry.definition for entry in snapshot.entries))
    if character.image and not _is_portrait(character.image):
        raise faulty(f"{where}.image", UNREADABLE)


def _check_past(system: AnySystem, entries: Iterable[Entry]) -> None:
    """An old version may name entries that are gone, but no value that the game lacks."""
    for entry in entries:
        for restriction in entry.effects_of(Restrict):
            if restriction.value not in system.options["scores"]:
                raise faulty(entry.key, UNKNOWN)
        refuse_unsound(naming_only((), entry), system.sample_library, system)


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
