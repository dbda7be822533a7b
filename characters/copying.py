"""Copying a character with the entries that it uses: for joining, leaving and importing."""

from collections.abc import Collection, Iterable
from typing import Any, get_args

from django.utils.crypto import salted_hmac
from pydantic.fields import FieldInfo

from campaigns.journal.actions import Act
from campaigns.library.store import library_of, put
from campaigns.rows import new_id
from campaigns.versions import version_of
from campaigns.wording import say
from characters.advancement.models import Award
from characters.builder.services import refuse_if_full
from characters.keeping.portraits import copy_portrait
from characters.models import Character
from rules.effects import Modify
from rules.fenaria.entries import Weapon
from rules.library import Entry, Library
from rules.messages import Message, Refusal
from rules.records import Ask, Key, Record
from rules.terms import fold

STORY = ("name", "age", "appearance", "biography", "private_notes")
STANDING = {"status", "hidden", "proposer"}
UNREVEALED = "unrevealed"  # names no entry, as a hidden one that stayed behind must not


def copy_character(act: Act, original: Character, player_id: str | None) -> Character:
    """Copy into the action's campaign. `original` may be unsaved, if its `sheet` is set.

    A referee's copy is trusted. A player's grants nothing: entries that the campaign lacks arrive
    as proposals, the XP awaits the referee, and no waiver or confirmation comes along.
    """
    sheet, campaign, trusted = original.sheet, act.campaign, act.member.is_referee
    if not isinstance(sheet.build, campaign.system.build):
        raise Refusal(Message("That character is for another game than this campaign's."))
    # A personal campaign takes any number, so that nobody is ever kept from leaving a table.
    if not campaign.personal:
        refuse_if_full(campaign)
    state, library = sheet.state, sheet.library
    if campaign.personal:  # whose owner reads all of its library
        carried = sorted(state.uses() - sheet.build.uses())
        masks = masks_for(library[k] for k in carried if k in library and library[k].hidden)
        state = rekeyed(state, {key: mask.key for key, mask in masks.items()})
        library = library.including(*masks.values())
    held = sheet.build.uses() | state.uses()
    entries = [e for e in library.with_dependencies(held) if e.key in held or not e.hidden]
    keys = bring_entries(act, entries, wanted=held)

    build = rekeyed(sheet.build, keys)
    if trusted:
        build = build.but(waived={rekeyed_code(c, keys): n for c, n in build.waived.items()})
    else:
        picks = tuple(pick.but(confirmed=False) for pick in build.picks)
        build = build.but(picks=picks, waived={}, overrides={})
    xp = sheet.xp + original.claimed_xp
    copy = Character(
        campaign=campaign,
        player_id=player_id,
        status=original.status,
        build=build.stored(),
        state=rekeyed(state, keys).stored(),
        claimed_xp=0 if trusted else max(0, xp),
        **{field: getattr(original, field) for field in STORY},
    )
    act.save(copy)
    copy_portrait(act, original, copy)
    if trusted and xp:
        act.save(Award(character=copy, xp=xp, brought_in=True))
    return copy


def masks_for(entries: Iterable[Entry]) -> dict[str, Entry]:
    """Unrevealed items and conditions as their holder knows them: by their numbers alone."""
    masks = {}
    for n, entry in enumerate(entries, 1):
        mask = entry.but(
            key=salted_hmac("mask", entry.key).hexdigest()[:16],  # a sample's key is its name
            name=say(Message("Something unrevealed")) + (f" ({n})" if n > 1 else ""),
            description="",
            requirements=(),
            effects=tuple(entry.effects_of(Modify)),
            source="homebrew",
        )
        masks[entry.key] = mask.but(price=None) if isinstance(mask, Weapon) else mask
    return masks


def bring_entries(
    act: Act, entries: list[Entry], wanted: Collection[str] | None = None
) -> dict[str, str]:
    """Add whichever of these the campaign lacks, and return each one's key there.

    Given `wanted`, the others come only if something that is added names them.
    """
    source, library = Library(entries, {}), library_of(act.campaign)
    if act.campaign.personal:
        keys = {key: exact_key(key, source, library) for key in source}
        keys |= {key: UNREVEALED for e in entries for key in e.mentions() if key not in source}
    else:
        keys = {entry.key: nearest_key(act, entry, library) for entry in entries}

    lacking = Library((entry for entry in entries if keys[entry.key] not in library), {})
    arriving = lacking.with_dependencies(lacking if wanted is None else wanted)
    put(act, *(rekeyed(entry, keys).but(**standing(act, entry, library)) for entry in arriving))
    return keys


def nearest_key(act: Act, entry: Entry, library: Library) -> str:
    """A table plays by its own version of an entry: the one with its key, or else its name."""
    kind = type(entry)
    known = library.of(kind) if act.member.is_referee else library.offered(kind, act.member.id)
    if any(each.key == entry.key for each in known):
        return entry.key
    if twin := namesake(entry, known):
        return twin.key
    return new_id() if entry.key in library else entry.key


def exact_key(key: str, source: Library, library: Library) -> str:
    """Characters from many tables meet in a personal campaign, and each keeps its own numbers."""
    theirs, ours = (
        version_of([e.model_dump(exclude=STANDING) for e in each.with_dependencies([key])])
        for each in (source, library)
    )
    return key if key not in library or theirs == ours else theirs


def standing(act: Act, entry: Entry, library: Library) -> dict[str, Any]:
    if not act.member.is_referee:
        proposal = {"status": "proposed", "proposer": act.member.id}
        return {**proposal, "hidden": False, "source": "homebrew"}
    if not act.campaign.personal:
        return {"status": "active", "proposer": ""}
    # Another table's Cat works for its holder, without the builder offering two Cats.
    variant = namesake(entry, library.of(type(entry)))
    status = "retired" if variant or entry.hidden else "active"
    return {"status": status, "hidden": False, "proposer": ""}


def namesake(entry: Entry, among: list[Entry]) -> Entry | None:
    name = fold(entry.name)
    return next((each for each in among if fold(each.name) == name), None)


def rekeyed(value: Any, keys: dict[str, str], *, is_key: bool = False) -> Any:
    """A record with its entries' keys replaced. Text that happens to spell a key is left alone."""
    match value:
        case Record():
            fields = type(value).model_fields
            return value.but(
                **{
                    name: rekeyed(getattr(value, name), keys, is_key=names_entries(field))
                    for name, field in fields.items()
                }
            )
        case tuple():
            return tuple(rekeyed(each, keys, is_key=is_key) for each in value)
        case str() if is_key:
            return keys.get(value, value)
    return value


def names_entries(field: FieldInfo) -> bool:
    """A `Key`, or a tuple of them, unless it is chosen from a closed list such as the scores."""
    if any(isinstance(note, Ask) and note.options for note in field.metadata):
        return False
    return get_args(Key)[1] in field.metadata or Key in get_args(field.annotation)


def rekeyed_code(code: str, keys: dict[str, str]) -> str:
    """A problem about an entry has the code "what:key", or "what:key:subject"."""
    what, *about = code.split(":", 2)
    return ":".join([what, *(keys.get(key, key) for key in about[:1]), *about[1:]])
