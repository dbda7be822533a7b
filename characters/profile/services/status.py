"""A character's place in the campaign: retiring, dying, coming back, being copied or deleted."""

from django.core.exceptions import PermissionDenied

from campaigns.core.wording import render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.models import Member
from campaigns.table.services.scenes import sync_fight
from characters.access import editable_character
from characters.models import LONGEST_NAME, Character, Status
from characters.services.copying import copy_character
from characters.services.revising import revise
from rules.messages import Message, Refusal

BECAME = {
    Status.RETIRED: EventKind("build.retired", "{name} retired"),
    Status.DEAD: EventKind("build.died", "{name} died"),
    Status.ACTIVE: EventKind("build.brought_back", "{name} is back in play"),
}
COPIED = EventKind("build.copied", "{name} was copied")
DELETED = EventKind("build.deleted", "{name} was deleted")


@action(Who.PLAYER)
def retire(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if character.status == Status.DEAD:
        raise Refusal(Message("{name} is dead.", name=character.title))
    _set_status(act, character, Status.RETIRED)


@action(Who.PLAYER)
def mark_dead(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    _set_status(act, character, Status.DEAD)


@action(Who.PLAYER)
def bring_back(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if character.status == Status.DEAD and not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can bring back the dead."))
    _set_status(act, character, Status.ACTIVE)


def _set_status(act: Act, character: Character, status: Status) -> None:
    if character.is_draft:
        raise Refusal(Message("Finish building {name} first.", name=character.title))
    if character.status == status:
        return
    state = character.sheet.state
    if Status.DEAD in (character.status, status):
        state = act.campaign.game.state_when_dead(state, status == Status.DEAD)
    character.status = status
    revise(act, character, state=state)
    act.log_event(BECAME[status](name=character.title), subject=character.id)
    sync_fight(act)


@action(Who.REFEREE)
def make_copy(act: Act, original: Character) -> str:
    """Into the referee's campaign, for someone to claim; or among a user's own characters."""
    beside_original = original.campaign_id == act.campaign.id
    if beside_original:
        original = editable_character(act.member, original.id)
    copy = copy_character(act, original, act.member.id if act.campaign.personal else None)
    if beside_original:
        copy.name = render_message(Message("Copy of {name}", name=original.title))[:LONGEST_NAME]
        act.save(copy)
    act.log_event(COPIED(name=original.title), subject=copy.id)
    return copy.id


def may_delete(member: Member, character: Character) -> bool:
    """A player cannot delete a character who has XP awards, since the ledger is shared."""
    return member.is_referee or not character.awards.exists()


@action(Who.PLAYER, Undo.NOBODY)
def delete_character(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if not may_delete(act.member, character):
        message = Message("{name} is in the ledger. Ask the referee.", name=character.title)
        raise Refusal(message)
    act.log_event(DELETED(name=character.title))
    character.delete()
    sync_fight(act)
