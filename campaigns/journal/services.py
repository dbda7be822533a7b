"""Undo and Redo, unless that would break the library, or pass one of the campaign's limits."""

from collections.abc import Iterator
from typing import Any

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.events import EventKind, Sentence
from campaigns.journal.undo import cannot, reverse
from campaigns.library.cache import library_of
from campaigns.library.models import LibraryEntry
from campaigns.library.selectors.entries import library_for
from campaigns.library.selectors.holders import stash_and_npcs
from campaigns.library.selectors.search import full_text
from campaigns.library.services.entries import MOST_ENTRIES, refuse_faults
from campaigns.models import Campaign
from campaigns.sessions.ledger.selectors import refuse_worse_totals, xp_out_of_range
from campaigns.sessions.models import MOST_SESSIONS, GameSession
from campaigns.table.models import MOST_BEASTS, MOST_ENCOUNTERS, Beast, Encounter
from campaigns.world.mentions.reading import editable
from campaigns.world.models import MOST_PAGES, Page
from campaigns.world.pictures.models import MOST_PICTURES, Picture
from campaigns.world.services.secrets import notify_after_reversal
from characters.models import MOST_CHARACTERS, Character
from characters.rebuilds.models import Rebuild
from characters.selectors import sheets_of
from rules.field_specs import passages
from rules.library import Library, mentioned_in
from rules.messages import Message, Refusal, Text
from rules.system import AnySheet

LIMITS: dict[Any, int] = {
    GameSession: MOST_SESSIONS,
    Character: MOST_CHARACTERS,
    LibraryEntry: MOST_ENTRIES,
    Beast: MOST_BEASTS,
    Encounter: MOST_ENCOUNTERS,
    Page: MOST_PAGES,
    Picture: MOST_PICTURES,
}

LOST_RECAP = EventKind("xp.recap_undone", "The recap of the undone session")
LOST_TEXT = EventKind("library.text_undone", "{name}, as it read before the undo")


@action(Who.PLAYER)
def undo(act: Act, action_id: int) -> None:
    _reverse_soundly(act, action_id, redo=False)


@action(Who.PLAYER)
def redo(act: Act, action_id: int) -> None:
    _reverse_soundly(act, action_id, redo=True)


def _reverse_soundly(act: Act, action_id: int, *, redo: bool) -> None:
    before, lacking = library_for(act.member), missing_entries(act.campaign)
    totals = xp_out_of_range(act.campaign)
    party = {each.id: each for each in sheets_of(act.campaign)}
    reverse(act, action_id, redo=redo)
    changed = list(_changed_sheets(act, party))
    after = library_for(act.member)
    try:
        _refuse_too_many(act)
        refuse_worse_totals(act.campaign, totals)
        if missing_entries(act.campaign) - lacking:
            raise Refusal(Message("A library entry would be in use, but gone."))
        restored = [entry for key, entry in after.items() if entry != before.get(key)]
        refuse_faults(act.member, restored, before, after)
        for character, was in changed if act.campaign.game.gear else ():
            _refuse_second_weapon(act, action_id, character, was)
    except Refusal as fault:
        raise cannot(fault.message, redo=redo) from None
    notify_after_reversal(act)
    game = act.campaign.game
    for character, was in changed:
        if game.loses_spent_level(was, character.sheet):
            game.settle_lost_xp(act, character, was, "keep")
    # A later change can stand in the way of Redo, so what the referee wrote stays readable.
    for sentence, text in [] if redo else list(_writing_lost(act, before, after)):
        act.log_event(sentence, detail=text, audience=REFEREES)


def _changed_sheets(act: Act, party: dict[str, Character]) -> Iterator[tuple[Character, AnySheet]]:
    """Each character whose XP or play state has changed, with the sheet that they had."""
    for character in sheets_of(act.campaign):
        was = party.get(character.id)
        if was and (was.xp, was.state) != (character.xp, character.state):
            yield character, was.sheet


def _refuse_second_weapon(act: Act, action_id: int, character: Character, was: AnySheet) -> None:
    """A weapon would come back to a hand that has taken up another since."""
    had, has = (
        {item.id for item in sheet.state.belongings.in_hand(sheet.library)}
        for sheet in (was, character.sheet)
    )
    later = act.campaign.actions.filter(id__gt=action_id, undone=False, reverts=None)
    if has - had and any(later.filter(changes__icontains=kept).exists() for kept in had & has):
        raise Refusal(Message("{name} has another weapon in hand now.", name=character.title))


def _refuse_too_many(act: Act) -> None:
    """Others may have taken the places of the rows that came back."""
    back = {change["model"] for change in act.changes if change["before"] is None}
    for model, most in LIMITS.items():
        unlimited = model is Character and act.campaign.personal
        limited = model._meta.label_lower in back and not unlimited
        if limited and model.objects.filter(campaign=act.campaign).count() > most:
            raise Refusal(Message("A campaign holds at most {n} of those.", n=most))


def _writing_lost(act: Act, before: Library, after: Library) -> Iterator[tuple[Sentence, Text]]:
    for change in act.changes:
        gone = change["before"] if change["after"] is None else None
        if gone and change["model"] == GameSession._meta.label_lower and gone["recap"]:
            yield LOST_RECAP(), editable(gone["recap"], act.member)
    for key in sorted({event.subject for event in act.events} & before.keys()):
        entry = before[key]
        if key not in after or passages(entry) != passages(after[key]):
            yield LOST_TEXT(name=entry.title), full_text(entry, before)


def missing_entries(campaign: Campaign) -> set[str]:
    """The keys that something in the campaign names, and that its library lacks."""
    system, library = campaign.system, library_of(campaign)
    named = {key for entry in library.values() for key in entry.mentions()}
    named |= mentioned_in(campaign.house_rules)
    for build, state in campaign.characters.values_list("build", "state"):
        named |= system.build.model_validate(build).uses()
        named |= system.state.model_validate(state).uses()
    rebuilds = Rebuild.objects.filter(character__campaign=campaign)
    for asked_for in rebuilds.values_list("build", flat=True):
        named |= system.build.model_validate(asked_for).uses()
    for holder in stash_and_npcs(campaign):
        named |= holder.keys
    return named - set(library)
