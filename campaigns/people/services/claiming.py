"""How a character comes to its player: claimed, given by the referee, or brought from outside."""

from django.shortcuts import get_object_or_404

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.people.selectors import PLAYABLE, players, unattached_characters
from characters.models import Character
from characters.selectors import character_of
from characters.services.copying import copy_character
from rules.fenaria.state import State
from rules.messages import Message, Refusal, Text, all_of, dollars


@action(Undo.REFEREE)
def claim(act: Act, character_id: str) -> None:
    character, member = character_of(act.campaign, character_id), act.member
    if character.player_id == member.id:
        return
    if character.player_id or character.status not in PLAYABLE:
        raise Refusal(Message("{name} is not free to claim.", name=character.title))
    character.player = member
    act.save(character)
    message = Message("{player} now plays {name}", player=member.name, name=character.title)
    act.log_event("people", message, subject=character.id)


@action(Undo.REFEREE)
def give(act: Act, character_id: str, seat_id: str) -> None:
    """To a seat, or with none, to whoever claims it."""
    character = character_of(act.campaign, character_id)
    seat = next((each for each in players(act.campaign) if each.id == seat_id), None)
    if seat_id and not seat:
        raise Refusal(Message("Choose someone who plays in this campaign."), "seat")
    if character.player_id == (seat_id or None):
        return
    character.player = seat
    act.save(character)
    message = (
        Message("{player} now plays {name}", player=seat.name, name=character.title)
        if seat
        else Message("{name} is kept for someone to claim", name=character.title)
    )
    act.log_event("people", message, subject=character.id)


@action(Undo.REFEREE)
def bring(act: Act, character_id: str) -> str:
    """Copy one of the member's unattached characters in, and return the copy's id."""
    original = get_object_or_404(
        unattached_characters(act.member.user_id, act.campaign), id=character_id
    )
    copy = copy_character(act, original, act.member.id)
    message = Message("{player} brought {name} along", player=act.member.name, name=copy.title)
    act.log_event("build", message, subject=copy.id, detail=_luggage(copy))
    return copy.id


def _luggage(character: Character) -> Text:
    """Outside a campaign a player can give themselves anything, so the table is told."""
    sheet = character.sheet
    if not isinstance(sheet.state, State):
        return ""
    own = sheet.state.belongings
    things = [dollars(own.money), *(item.counted(sheet.library) for item in own.items)]
    return Message("With {things}", things=all_of(things))
