"""What a schema cannot say: that a file's parts agree with each other, and with its game."""

from base64 import b64decode
from collections.abc import Collection, Iterable
from io import BytesIO
from typing import Any

from PIL import Image
from pydantic_core import to_json

from campaigns.core.image_uploads import UNREADABLE
from campaigns.games import GAMES
from campaigns.library.services.entries import MOST_ENTRIES
from campaigns.sessions.models import MOST_SESSIONS
from characters.models import MOST_CHARACTERS
from characters.profile.thumbnails import SIDE
from fenaria.transfer.files import limits, records
from fenaria.transfer.files.checking_world import check_world
from fenaria.transfer.files.faults import (
    MISSING,
    UNKNOWN,
    check_known,
    check_once,
    faulty,
    too_long,
)
from fenaria.transfer.files.records import (
    MOST_TOTAL_XP,
    AnyCharacter,
    AnyFile,
)
from rules.library import Entry, Library
from rules.messages import Message
from rules.records import answers_in
from rules.soundness import check_entries, check_house_rules
from rules.system import AnySystem

LONGEST = {
    "characters": MOST_CHARACTERS,
    "entries": MOST_ENTRIES,
    "sessions": MOST_SESSIONS,
    "pages": records.MOST_FILED_PAGES,
    "pictures": records.MOST_FILED_PICTURES,
}


def library_in(file: AnyFile) -> Library:
    return Library(file.definitions, GAMES[file.system].system.labels, reveal=True)


def check(file: AnyFile) -> None:
    system, library = GAMES[file.system].system, library_in(file)
    if file.kind == "character" and len(file.characters) != 1:
        raise faulty("characters", Message("a character's file holds exactly one"))
    for name, most in LONGEST.items():
        if len(getattr(file, name)) > most:
            raise too_long(name, most)
    check_once("entries", (entry.key for entry in file.definitions))
    check_once("id", file.ids)
    check_entries(library.values(), library, system)
    if file.kind != "pack":  # which meets the house rules of the campaign that takes it
        check_house_rules(file.house_rules, library, system)
    revisions = (revision for entry in file.entries for revision in entry.revisions)
    past = (each.definition for each in (*revisions, *file.past_entries))
    _check_past({entry.model_dump_json(): entry for entry in past}.values(), system)

    seats = {None, *(seat.id for seat in file.seats)}
    sessions = {None, *(session.id for session in file.sessions)}
    sizes, unpacked = [len(entry.model_dump_json()) for entry in file.past_entries], 0
    for n, character in enumerate(file.characters):
        check_known(f"characters.{n}.player_id", [character.player_id], seats)
        _check_character(f"characters.{n}", character, sessions)
        unpacked += _check_past_sheets(f"characters.{n}", character, sessions, sizes)
    if unpacked > limits.FILE_SIZE:
        raise too_long("snapshots", limits.FILE_SIZE)
    for step in file.history:
        readers = (reader for event in step.events for reader in event.readers)
        check_known("history", [step.actor_id, *readers], seats)
    check_world(file, seats, sessions)


def _check_past_sheets(
    where: str, character: AnyCharacter, sessions: Collection[str | None], entry_sizes: list[int]
) -> int:
    """Return their size: each is stored whole, with its own copy of what the file only names."""
    total, kept_for, sizes = 0, [], dict[str, int]()
    for n, sheet in enumerate(character.snapshots):
        for name, part in sheet:
            if name == "entries" and part is not None:
                if max(part, default=-1) >= len(entry_sizes):
                    raise faulty("past_entries", MISSING)
                sizes[name] = sum(entry_sizes[place] for place in part)
            elif part is not None:
                sizes[name] = len(to_json(part))
            elif name not in sizes:
                raise faulty(f"{where}.snapshots.{n}.{name}", MISSING)
        total += sum(sizes.values())
        kept_for.append(sheet.session_id)
    check_known(where, kept_for, sessions)
    check_once(f"{where}.snapshots", kept_for)
    return total


def _check_character(where: str, character: AnyCharacter, sessions: Collection[str | None]) -> None:
    dated: tuple[Any, ...] = (*character.awards, *character.corrections)
    check_known(where, (row.session_id for row in dated), sessions)
    check_once(f"{where}.awards", filter(None, (award.session_id for award in character.awards)))
    check_once(f"{where}.state.companions", (owned.id for owned in character.state.companions))
    if abs(character.xp) > MOST_TOTAL_XP:
        raise faulty(f"{where}.awards", Message("they add up to too much XP"))
    if character.image and not _is_portrait(character.image):
        raise faulty(f"{where}.image", UNREADABLE)


def _check_past(entries: Iterable[Entry], system: AnySystem) -> None:
    """An old version may name entries that are gone, but no value that the game lacks."""
    open_lists = {name for kind in system.kinds.values() for name in kind.lists}
    closed = {name: keys for name, keys in system.options.items() if name not in open_lists}
    for entry in entries:
        for ask, answer in answers_in(entry):
            if answer and ask.list_name in closed and answer not in closed[ask.list_name]:
                raise faulty(entry.key, UNKNOWN)
        check_entries([entry.without(entry.mentions())], system.sample_library, system)


def _is_portrait(image: str) -> bool:
    try:
        picture = Image.open(BytesIO(b64decode(image, validate=True)), formats=["WEBP"])
        return max(picture.size) <= SIDE
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
