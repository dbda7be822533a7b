"""Copying a character with the entries that it uses: for joining, leaving and importing."""

from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from campaigns.core.wording import render_message
from campaigns.journal.actions import Act
from campaigns.library.selectors.entries import audience_of
from campaigns.library.selectors.proposals import proposals_among
from campaigns.library.services.entry_import import import_entries
from campaigns.sessions.ledger.models import MOST_XP, Award
from characters.builder.services import refuse_if_full
from characters.models import Character
from characters.profile.services.portraits import copy_portrait
from rules.effects import Modify
from rules.gear import Equipment
from rules.library import Entry
from rules.messages import Message, Refusal
from rules.rekeying import rekeyed
from rules.waivers import rekeyed_waivers

STORY = ("name", "age", "appearance", "biography", "private_notes")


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
    state, library = sheet.state, sheet.library.whole
    if campaign.personal:  # whose owner reads all of its library
        carried = sorted(state.uses() - sheet.build.uses())
        masks = masks_for(library[k] for k in carried if k in library and library[k].hidden)
        state = rekeyed(state, {key: mask.key for key, mask in masks.items()})
        library = library.including(*masks.values())
    held = sheet.build.uses() | state.uses()
    # What its player could not read stays behind: hidden entries, and other people's proposals.
    own = held | {entry.key for entry in proposals_among(held, library) if not entry.hidden}
    entries = [
        e
        for e in library.with_dependencies(held)
        if e.key in own or audience_of(e).visible_to(None)
    ]
    keys = import_entries(act, entries, wanted=held)

    build = rekeyed(sheet.build, keys)
    if trusted:
        build = build.replace(waived=rekeyed_waivers(build.waived, keys))
    else:
        picks = tuple(pick.replace(confirmed=False) for pick in build.picks)
        build = build.replace(picks=picks, waived={}, overrides={})
    xp = min(sheet.xp + original.claimed_xp, MOST_XP)
    copy = Character(
        campaign=campaign,
        player_id=player_id,
        status=original.status,
        build=build.to_json(),
        state=rekeyed(state, keys).to_json(),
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
        mask = entry.replace(
            key=salted_hmac("mask", entry.key).hexdigest()[:16],  # a sample's key is its name
            name=render_message(Message("Something unrevealed")) + (f" ({n})" if n > 1 else ""),
            description="",
            requirements=(),
            effects=tuple(entry.effects_of(Modify)),
            source="homebrew",
        )
        masks[entry.key] = mask.replace(price=None) if isinstance(mask, Equipment) else mask
    return masks
