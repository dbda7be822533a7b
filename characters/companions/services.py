from collections.abc import Iterable
from typing import Any

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind, Sentence
from campaigns.library.services.entries import save_entry
from campaigns.rows import new_id
from campaigns.table.services.scenes import sync_fight
from characters.access import editable_character
from characters.describing import value_changes
from characters.models import Character
from characters.services.revising import revise
from rules.companions import called, find_companion, riding
from rules.kinds import BaseCompanion
from rules.messages import Message, Refusal, listed
from rules.vitals import MOST_COMPANIONS

GAINED = EventKind("gear.companion_gained", "{companion} now goes with {name}")
RENAMED = EventKind("gear.companion_renamed", "{old} is now called {new}")
LOST = EventKind("gear.companion_lost", "{companion} no longer goes with {name}")
MOUNTED = EventKind("gear.mounted", "{name} rides {companion}")
DISMOUNTED = EventKind("gear.dismounted", "{name} gets off {companion}")


@action(Who.REFEREE)
def give_companion(act: Act, character_id: str, entry: str, name: str = "") -> str:
    """A hidden one is revealed by it. Returns the new companion's id."""
    character = _in_play(act, character_id)
    kind = character.sheet.library.find(entry, BaseCompanion)
    if kind is None or not kind.approved:
        raise Refusal(Message("That is no longer in the library."), "entry")
    had = character.sheet.state.companions
    if len(had) >= MOST_COMPANIONS:
        raise Refusal(Message("A character has at most {n} companions.", n=MOST_COMPANIONS))
    if kind.hidden:
        save_entry(act, kind.replace(hidden=False))
    owned_id = new_id()
    new = {"id": owned_id, "entry": entry, "name": name, "vitals": {}}
    _save(act, character, (*had, new), GAINED(name=character.title, companion=name or kind.title))
    return owned_id


@action(Who.PLAYER)
def rename_companion(act: Act, character_id: str, owned_id: str, name: str) -> None:
    character = editable_character(act.member, character_id)
    sheet = character.sheet
    old = find_companion(sheet.state, owned_id)
    new = old.replace(name=name)
    sentence = RENAMED(old=called(old, sheet.library), new=called(new, sheet.library))
    _save(act, character, (new if e is old else e for e in sheet.state.companions), sentence)


@action(Who.PLAYER)
def ride(act: Act, character_id: str, owned_id: str, *, ridden: bool) -> None:
    character = (
        _in_play(act, character_id) if ridden else editable_character(act.member, character_id)
    )
    sheet = character.sheet
    mount = called(find_companion(sheet.state, owned_id), sheet.library)
    sentence = (MOUNTED if ridden else DISMOUNTED)(name=character.title, companion=mount)
    _save(act, character, riding(sheet, owned_id, ridden=ridden), sentence)


@action(Who.PLAYER)
def lose_companion(act: Act, character_id: str, owned_id: str) -> None:
    """Take a companion off a sheet, whatever became of it."""
    character = editable_character(act.member, character_id)
    sheet = character.sheet
    lost = find_companion(sheet.state, owned_id)
    sentence = LOST(name=character.title, companion=called(lost, sheet.library))
    _save(act, character, (each for each in sheet.state.companions if each is not lost), sentence)


def _in_play(act: Act, character_id: str) -> Character:
    character = editable_character(act.member, character_id)
    if not character.is_active:
        raise Refusal(Message("{name} is not in play.", name=character.title))
    return character


def _save(act: Act, character: Character, companions: Iterable[Any], sentence: Sentence) -> None:
    before = character.sheet
    state = before.state.replace(companions=tuple(companions))
    if state != before.state:
        changes = value_changes(before, revise(act, character, state=state))
        act.log_event(sentence, subject=character.id, detail=listed(changes))
        sync_fight(act)
