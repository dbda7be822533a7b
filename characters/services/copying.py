"""Copying a character with the entries that it uses: for joining, leaving and importing."""

from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser

from campaigns.journal.actions import Act
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import audience_of
from campaigns.library.selectors.proposals import proposals_among
from campaigns.library.services.entry_import import import_entries, needed_at_home
from campaigns.models import Campaign, Member
from campaigns.services import personal_seat
from campaigns.sessions.ledger.models import MOST_XP, Award
from campaigns.world.mentions.reading import Reader, Viewer
from campaigns.world.mentions.syntax import refs_in
from characters.builder.services import refuse_if_full
from characters.models import Character
from characters.profile.services.portraits import copy_portrait
from characters.selectors import PROSE, free_colour
from characters.services.masks import Masks
from rules.library import Library
from rules.messages import Message, Refusal
from rules.rekeying import rekeyed
from rules.sheets import MAX_PICKS
from rules.system import AnySheet
from rules.waivers import rekeyed_waivers

STORY = ("name", "age", "appearance", "biography", "private_notes")


def seat_at_home(user: AbstractBaseUser, campaign: Campaign) -> Member:
    """Where a user keeps copies from this campaign: under the house rules that name no secret."""
    library = library_of(campaign)
    masks = Masks(library, lambda entry: not entry.hidden, ())
    house_rules = masks.house_rules(campaign.house_rules)
    return personal_seat(user, campaign.system, house_rules, needed_at_home(house_rules, library))


def copy_character(act: Act, original: Character, player_id: str | None) -> Character:
    """Copy into the action's campaign. `original` may be unsaved, if its `sheet` is set.

    A referee's copy is trusted. A player's grants nothing: entries that the campaign lacks arrive
    as proposals, the XP awaits the referee, and no gift, waiver or confirmation comes along.
    """
    sheet, campaign, trusted = original.sheet, act.campaign, act.member.is_referee
    if not isinstance(sheet.build, campaign.system.build):
        raise Refusal(Message("That character is for another game than this campaign's."))
    # A personal campaign takes any number, so that nobody is ever kept from leaving a table.
    if not campaign.personal:
        refuse_if_full(campaign)
    build, state, library = sheet.build, sheet.state, sheet.library.whole
    if campaign.personal:
        build, state, library = _taken_home(sheet)
    elif not trusted:
        build = build.replace(given=())
    held = build.uses() | state.uses()
    # What its player could not read stays behind: hidden entries, and other people's proposals.
    own = held | {entry.key for entry in proposals_among(held, library) if not entry.hidden}
    entries = [
        e
        for e in library.with_dependencies(held)
        if e.key in own or audience_of(e).visible_to(None)
    ]
    keys = import_entries(act, entries, wanted=held)

    build = rekeyed(build, keys)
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
        colour=free_colour(campaign, original.colour),
        emblem=original.emblem,
        build=build.to_json(),
        state=rekeyed(state, keys).to_json(),
        claimed_xp=0 if trusted else max(0, xp),
        **_story_of(original, act),
    )
    act.save(copy)
    copy_portrait(act, original, copy)
    if trusted and xp:
        act.save(Award(character=copy, xp=xp, brought_in=True))
    return copy


def _story_of(original: Character, act: Act) -> dict[str, str]:
    """A copy's name, story and notes.

    Their mentions lead nowhere in another campaign, so they become what its player read.
    """
    story = {field: getattr(original, field) for field in STORY}
    if not any(refs_in(text) for text in story.values()):
        return story
    viewer: Viewer = act.campaign  # for one from a file
    if original.loaded is not None:
        player = original.player
        viewer = player if player and not player.is_referee else original.campaign
    reader = Reader(viewer, story.values())
    return story | {field: reader.plain(story[field]) for field in STORY if field in PROSE}


def _taken_home(sheet: AnySheet) -> tuple[Any, Any, Library]:
    """A build, state and library for a personal campaign, whose owner reads all of its library.

    Its characters come from many tables, so what everyone held becomes this one's own.
    """
    common = (held.entry.key for held in sheet.bearer.held if held.entry.held_by_everyone)
    given = tuple(dict.fromkeys((*sheet.build.given, *common)))[:MAX_PICKS]
    named, library = sheet.build.replace(given=()).uses(), sheet.library.whole
    masks = Masks(library, lambda e: not e.hidden or e.key in named, {*given, *sheet.state.uses()})
    build = masks.build(sheet.build.replace(given=given))
    return build, masks.state(sheet.state), library.including(*masks.entries)
