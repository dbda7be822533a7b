"""Entries that the referee gives outright: each takes no slot, and needs nothing."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from characters.describing import value_changes
from characters.profile.selectors import giveable
from characters.selectors import character_of
from characters.services.revising import revise
from rules.messages import Message, Refusal, listed
from rules.sheets import MAX_PICKS

GIVEN = EventKind("build.entry_given", "The referee gives {name} {entry}")
TAKEN_BACK = EventKind("build.entry_taken_back", "{name} no longer has {entry}")


@action(Who.REFEREE)
def give_entry(act: Act, character_id: str, entry: str) -> None:
    character = character_of(act.campaign, character_id)
    before = character.sheet
    if entry in before.build.given:
        return
    if entry not in (each.key for each in giveable(before)):
        raise Refusal(Message("Choose something from the list."), "entry")
    if len(before.build.given) >= MAX_PICKS:
        raise Refusal(Message("A character can be given at most {n} entries.", n=MAX_PICKS))
    # Giving what was picked frees its slot.
    picks = [pick for pick in before.build.picks if pick.entry != entry]
    build = before.build.replace(picks=picks, given=(*before.build.given, entry))
    after = revise(act, character, build=build)
    sentence = GIVEN(name=character.title, entry=after.library.name(entry))
    act.log_event(sentence, subject=character.id, detail=listed(value_changes(before, after)))


@action(Who.REFEREE)
def take_back_entry(act: Act, character_id: str, entry: str) -> None:
    character = character_of(act.campaign, character_id)
    before = character.sheet
    if entry in before.build.given:
        given = [each for each in before.build.given if each != entry]
        after = revise(act, character, build=before.build.replace(given=given))
        sentence = TAKEN_BACK(name=character.title, entry=after.library.name(entry))
        act.log_event(sentence, subject=character.id, detail=listed(value_changes(before, after)))
