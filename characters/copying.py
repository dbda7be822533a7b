"""Copying a character with the entries that it uses: for joining, leaving and importing."""

from typing import Any

from campaigns.journal.actions import Act
from campaigns.library.store import library_of, put
from campaigns.rows import new_id
from characters.advancement.models import Award
from characters.models import Character
from rules.library import Entry, Library
from rules.messages import Message, Refusal
from rules.terms import fold

STORY = ("name", "age", "appearance", "biography", "private_notes")
BOOKKEEPING = {"status", "hidden", "proposer"}


def copy_character(act: Act, original: Character, player_id: str | None) -> Character:
    """Copy into the action's campaign. `original` may be unsaved, if its `sheet` is set.

    A referee's copy is trusted. A player's grants nothing: entries that the campaign lacks arrive
    as proposals, the XP awaits the referee, and no waiver or confirmation comes along.
    """
    sheet, campaign, trusted = original.sheet, act.campaign, act.member.is_referee
    if not isinstance(sheet.build, campaign.system.build):
        raise Refusal(Message("That character is for another game than this campaign's."))
    held = sheet.uses()
    entries = [e for e in sheet.library.with_dependencies(held) if e.key in held or not e.hidden]
    keys = bring_entries(act, entries)

    build = campaign.system.build.model_validate(rekeyed(sheet.build.stored(), keys))
    if not trusted:
        picks = tuple(pick.but(confirmed=False) for pick in build.picks)
        build = build.but(picks=picks, waived={}, overrides={})
    xp = max(0, sheet.xp) + original.claimed_xp
    copy = Character(
        campaign=campaign,
        player_id=player_id,
        status=original.status,
        build=build.stored(),
        state=rekeyed(sheet.state.stored(), keys),
        claimed_xp=0 if trusted else xp,
        **{field: getattr(original, field) for field in STORY},
    )
    act.save(copy)
    if trusted and xp:
        act.save(Award(character=copy, xp=xp, brought_in=True))
    return copy


def bring_entries(act: Act, entries: list[Entry]) -> dict[str, str]:
    """Add whichever of these the campaign lacks, and return each one's key there."""
    library = library_of(act.campaign)
    matches = {entry.key: counterpart(act, entry, library) for entry in entries}
    keys = {
        key: match.key if match else new_id() if key in library else key
        for key, match in matches.items()
    }
    trusted = act.member.is_referee
    standing = {"status": "active" if trusted else "proposed", "hidden": False}
    standing["proposer"] = "" if trusted else act.member.id
    for entry in entries:
        if not matches[entry.key]:
            put(act, entry.model_validate(rekeyed(entry.stored(), keys) | standing))
    return keys


def counterpart(act: Act, entry: Entry, library: Library) -> Entry | None:
    """The campaign's own version of an entry: the one with its key, or else with its name."""
    kind = type(entry)
    if act.campaign.personal:
        # Characters from many tables meet here, and each keeps its own table's numbers.
        unlike = BOOKKEEPING | {"key"}
        same = entry.model_dump(exclude=unlike)
        return next((e for e in library.of(kind) if e.model_dump(exclude=unlike) == same), None)
    known = library.of(kind) if act.member.is_referee else library.offered(kind, act.member.id)
    alike = [e for e in known if e.key == entry.key or fold(e.name) == fold(entry.name)]
    return min(alike, key=lambda e: e.key != entry.key, default=None)


def rekeyed(stored: Any, keys: dict[str, str]) -> Any:
    match stored:
        case dict():
            return {name: rekeyed(value, keys) for name, value in stored.items()}
        case list():
            return [rekeyed(value, keys) for value in stored]
        case str():
            return keys.get(stored, stored)
    return stored
