"""A character's counters and belongings."""

from campaigns.journal.actions import Act, action
from characters.access import editable_character
from characters.services.revising import revise
from rules.imperial.sheet import Sheet
from rules.imperial.tallies import Tallies, counted, find, stocked, without
from rules.messages import Message, Text


def count_in_words(owner: Text, name: str, before: Tallies, after: Tallies) -> Message:
    old, new = find(before, name), find(after, name)
    if new is None:
        return Message("{name} no longer has {what}", name=owner, what=name)
    return Message(
        "{name}: {what} {old} → {new}",
        name=owner,
        what=new.name,
        old=old.count if old else 0,
        new=new.count,
    )


def recounted(counters: Tallies, name: str, change: int | None) -> Tallies:
    """A change of None takes the counter away."""
    return without(counters, name) if change is None else counted(counters, name, change)


@action()
def count(act: Act, character_id: str, name: str, change: int | None) -> None:
    character = editable_character(act.member, character_id)
    state = character.sheet_as(Sheet).state
    counters = recounted(state.counters, name, change)
    if counters != state.counters:
        revise(act, character, state=state.replace(counters=counters))
        message = count_in_words(character.title, name, state.counters, counters)
        act.log_event("play", message, subject=character.id)


@action()
def stock(act: Act, character_id: str, name: str, change: int | None) -> None:
    character = editable_character(act.member, character_id)
    state = character.sheet_as(Sheet).state
    had = state.belongings
    has = without(had, name) if change is None else stocked(had, name, change)
    if has != had:
        revise(act, character, state=state.replace(belongings=has))
        act.log_event("gear", count_in_words(character.title, name, had, has), subject=character.id)
