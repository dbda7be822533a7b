"""A character's counters."""

from typing import NamedTuple

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind, Sentence
from characters.access import editable_character
from characters.models import Character
from characters.services.revising import revise
from fenaria.games.imperial.access import in_play
from rules.imperial.sheet import Sheet
from rules.imperial.tallies import Tallies, counted, find, without
from rules.messages import Text


class TallyEvents(NamedTuple):
    changed: EventKind
    removed: EventKind

    def describe(self, owner: Text, name: str, before: Tallies, after: Tallies) -> Sentence:
        old, new = find(before, name), find(after, name)
        if new is None:
            return self.removed(name=owner, what=name)
        return self.changed(name=owner, what=new.name, old=old.count if old else 0, new=new.count)


COUNTER_EVENTS = TallyEvents(
    EventKind("play.counter_changed", "{name}: {what} {old} → {new}"),
    EventKind("play.counter_removed", "{name} no longer has {what}"),
)


def recounted(counters: Tallies, name: str, change: int | None) -> Tallies:
    """A change of None takes the counter away."""
    return without(counters, name) if change is None else counted(counters, name, change)


@action(Who.PLAYER)
def count(act: Act, character_id: str, name: str, change: int | None) -> None:
    character = _owner(act, character_id)
    state = character.sheet_as(Sheet).state
    counters = recounted(state.counters, name, change)
    if counters != state.counters:
        revise(act, character, state=state.replace(counters=counters))
        sentence = COUNTER_EVENTS.describe(character.title, name, state.counters, counters)
        act.log_event(sentence, subject=character.id)


def _owner(act: Act, character_id: str) -> Character:
    """The character whose counter it is. Only a referee may change one who has left play."""
    if act.member.is_referee:
        return editable_character(act.member, character_id)
    return in_play(act.member, character_id)[0]
