"""Bringing a pack, or a character with its entries, into a campaign that already exists."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.games import GAMES
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.library.cache import library_of
from campaigns.library.services.entries import check_and_store
from campaigns.library.services.entry_import import needed_at_home
from campaigns.models import Campaign, Member
from campaigns.people.selectors import players
from campaigns.services import personal_seat
from campaigns.sessions.ledger.models import LONGEST_NOTE, Award
from characters.models import Character, Status
from characters.profile.services.portraits import attach_portrait, thumbnail_from_file
from characters.services.copying import STORY, copy_character
from fenaria.transfer.files.checking import library_in
from fenaria.transfer.files.merging import Merge, merge
from fenaria.transfer.files.records import AnyFile
from fenaria.transfer.files.restoring import Restorer
from rules.library import Library
from rules.messages import Message, Plural, Refusal
from rules.rekeying import rekeyed
from rules.sheets import MAX_PICKS
from rules.waivers import rekeyed_waivers

ENTRIES_IMPORTED = EventKind("library.file_imported", "Entries were imported from a file")
CHARACTER_IMPORTED = EventKind("build.imported", "{name} was imported")


def check_fits(file: AnyFile, campaign: Campaign) -> None:
    if file.kind == "campaign":
        message = Message("That is a whole campaign. Import it from the home page, as a new one.")
        raise Refusal(message, "file")
    if file.system != campaign.system_key:
        message = Message("That file is for {game}.", game=GAMES[file.system].system.name)
        raise Refusal(message, "file")


def sheet_as_exported(file: AnyFile) -> Any:
    return _sheet(file, {}, library_in(file), file.house_rules)


def sheet_as_merged(file: AnyFile, member: Member, merged: Merge) -> Any:
    """What everyone held at its old table, and not everyone holds here, is given to it."""
    campaign = member.campaign
    library = library_of(campaign).including(*merged.saving)
    sheet = _sheet(file, merged.keys, library, campaign.house_rules)
    had = (held.entry for held in sheet_as_exported(file).bearer.held)
    common = (merged.keys[entry.key] for entry in had if entry.held_by_everyone)
    lacking = (key for key in common if not library[key].held_by_everyone)
    given = tuple(dict.fromkeys((*sheet.build.given, *lacking)))[:MAX_PICKS]
    return campaign.system.revise(sheet, build=sheet.build.replace(given=given))


def _sheet(file: AnyFile, keys: dict[str, str], library: Library, house_rules: Any) -> Any:
    system, exported = GAMES[file.system].system, file.character
    waived = rekeyed_waivers(exported.build.waived, keys)
    build, state = (
        rekeyed(exported.build, keys).replace(waived=waived),
        rekeyed(exported.state, keys),
    )
    in_use = library if exported.status == Status.DRAFT else library.in_force
    return system.evaluate(build, state, exported.xp, in_use, house_rules)


@action(Who.REFEREE)
def import_file(act: Act, file: AnyFile, answers: Mapping[str, str]) -> str:
    """All or nothing. Returns the new character's id, if the file has one."""
    check_fits(file, act.campaign)
    merged = merge(act.member, file, answers)
    sheet = sheet_as_merged(file, act.member, merged) if file.kind == "character" else None
    if merged.saving:
        check_and_store(act, merged.saving)
        # The count would give away how many are hidden.
        told = Plural("{n} entry", "{n} entries", len(merged.saving))
        act.log_event(ENTRIES_IMPORTED(), referee_detail=told)
    if sheet is None:
        return ""
    player = answers.get("player") or None
    if player and all(seat.id != player for seat in players(act.campaign)):
        raise Refusal(Message("Choose someone who plays in this campaign."))
    return _bring_character(act, file, sheet, player)


@transaction.atomic
def import_own_character(user: AbstractBaseUser, file: AnyFile, token: str = "") -> Character:
    """Outside any campaign, under its own house rules, and so with every number unchanged."""
    needed = needed_at_home(file.house_rules, library_in(file))
    seat = personal_seat(user, GAMES[file.system].system, file.house_rules, needed)
    seat.token = token
    character_id = _bring_character(seat, file, sheet_as_exported(file), seat.id)
    return get_object_or_404(Character, id=character_id)


@action(Who.REFEREE)
def _bring_character(act: Act, file: AnyFile, sheet: Any, player_id: str | None) -> str:
    exported = file.character
    kept = ("status", "colour", "emblem", *STORY)
    original = Character(**{name: getattr(exported, name) for name in kept})
    # Its XP comes line by line below, rather than as one sum.
    original.sheet = act.campaign.system.revise(sheet, xp=0)
    character = copy_character(act, original, player_id)
    character.referee_notes, character.claimed_xp = exported.referee_notes, exported.claimed_xp
    attach_portrait(act, character, thumbnail_from_file(exported.image) if exported.image else None)

    # An award's own note is private, and an adjustment's is not: history has the first.
    sessions = {s.id: f"{s.date} {s.title}".strip()[:LONGEST_NOTE] for s in file.sessions}
    act.add_all(
        [
            Award(
                character=character,
                xp=award.xp,
                note=sessions[award.session_id] if award.session_id else award.note,
                brought_in=True,
                created=award.created,
            )
            for award in exported.awards
        ]
    )
    restorer = Restorer(act.campaign, {exported.id: character.id})
    restorer.history(
        step.replace(
            actor_id=None,
            events=[e.replace(readers=(), subject=exported.id) for e in step.events],
        )
        for step in file.history
    )
    restorer.write()
    act.log_event(CHARACTER_IMPORTED(name=character.title), subject=character.id)
    return character.id
