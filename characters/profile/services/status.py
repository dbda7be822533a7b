"""A character's place in the campaign: retiring, dying, coming back, being copied or deleted."""

from django.core.exceptions import PermissionDenied

from campaigns.core.wording import render_message
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.models import Member
from characters.access import editable_character
from characters.models import Character, Status
from characters.services.copying import copy_character
from characters.services.revising import revise
from fenaria.games.fenaria.access import plays_fenaria
from fenaria.games.fenaria.scene import playing
from rules.fenaria import harm
from rules.fenaria.state import State
from rules.messages import Message, Refusal

LONGEST_NAME = 80


@action()
def retire(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if character.status == Status.DEAD:
        raise Refusal(Message("{name} is dead.", name=character.title))
    become(act, character, Status.RETIRED, Message("{name} retired", name=character.title))


@action()
def mark_dead(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    become(act, character, Status.DEAD, Message("{name} died", name=character.title))


@action()
def bring_back(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if character.status == Status.DEAD and not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can bring back the dead."))
    become(act, character, Status.ACTIVE, Message("{name} is back in play", name=character.title))


def become(act: Act, character: Character, status: Status, message: Message) -> None:
    if character.is_draft:
        raise Refusal(Message("Finish building {name} first.", name=character.title))
    if character.status == status:
        return
    state = character.sheet.state
    if isinstance(state, State) and Status.DEAD in (character.status, status):
        state = harm.stand(state, "dead" if status == Status.DEAD else "up")
    character.status = status
    revise(act, character, state=state)
    act.log_event("build", message, subject=character.id)
    sync_fight(act)


def sync_fight(act: Act) -> None:
    """A fight goes on without whoever left play: their grabs end, and their turn passes."""
    if plays_fenaria(act.campaign):
        with playing(act):
            pass


@action(Undo.REFEREE)
def make_copy(act: Act, original: Character) -> str:
    """Into the referee's campaign, for someone to claim; or among a user's own characters."""
    beside_original = original.campaign_id == act.campaign.id
    if beside_original:
        original = editable_character(act.member, original.id)
    copy = copy_character(act, original, act.member.id if act.campaign.personal else None)
    if beside_original:
        copy.name = render_message(Message("Copy of {name}", name=original.title))[:LONGEST_NAME]
        act.save(copy)
    act.log_event("build", Message("{name} was copied", name=original.title), subject=copy.id)
    return copy.id


def may_delete(member: Member, character: Character) -> bool:
    """The ledger is the whole table's, so a player cannot erase a column of it."""
    return member.is_referee or not character.awards.exists()


@action(Undo.NOBODY)
def delete_character(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if not may_delete(act.member, character):
        message = Message("{name} is in the ledger. Ask the referee.", name=character.title)
        raise Refusal(message)
    act.log_event("build", Message("{name} was deleted", name=character.title))
    character.delete()
    sync_fight(act)
