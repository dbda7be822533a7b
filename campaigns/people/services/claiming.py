"""How a character comes to its player: claimed, given by the referee, or brought from outside."""

from django.shortcuts import get_object_or_404

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.people.selectors import PLAYABLE, players, unattached_characters
from characters.models import Character
from characters.selectors import character_of
from characters.services.copying import copy_character
from rules.messages import Message, Refusal, Text, all_of, dollars

PLAYED_BY = EventKind("people.player_changed", "{player} now plays {name}")
UNCLAIMED = EventKind("people.character_unclaimed", "{name} is kept for someone to claim")
BROUGHT = EventKind("build.brought", "{player} brought {name} along")


@action(Who.PLAYER, Undo.REFEREE)
def claim(act: Act, character_id: str) -> None:
    character, member = character_of(act.campaign, character_id), act.member
    if character.player_id == member.id:
        return
    if character.player_id or character.status not in PLAYABLE:
        raise Refusal(Message("{name} is not free to claim.", name=character.title))
    character.player = member
    act.save(character)
    act.log_event(PLAYED_BY(player=member.name, name=character.title), subject=character.id)


@action(Who.REFEREE)
def give(act: Act, character_id: str, seat_id: str) -> None:
    """Give a character to a seat. With no seat, anybody may claim it."""
    character = character_of(act.campaign, character_id)
    seat = next((each for each in players(act.campaign) if each.id == seat_id), None)
    if seat_id and not seat:
        raise Refusal(Message("Choose someone who plays in this campaign."), "seat")
    if character.player_id == (seat_id or None):
        return
    character.player = seat
    act.save(character)
    name = character.title
    sentence = PLAYED_BY(player=seat.name, name=name) if seat else UNCLAIMED(name=name)
    act.log_event(sentence, subject=character.id)


@action(Who.PLAYER, Undo.REFEREE)
def bring(act: Act, character_id: str) -> str:
    """Copy one of the member's unattached characters in, and return the copy's id."""
    original = get_object_or_404(
        unattached_characters(act.member.user_id, act.campaign), id=character_id
    )
    copy = copy_character(act, original, act.member.id)
    message = BROUGHT(player=act.member.name, name=copy.title)
    act.log_event(message, subject=copy.id, detail=_belongings(copy))
    return copy.id


def _belongings(character: Character) -> Text:
    """Outside a campaign a player can give themselves anything, so the table is told."""
    if not character.campaign.game.gear:
        return ""
    sheet = character.sheet
    own = sheet.state.belongings
    things = [
        *([dollars(own.money)] if own.money else []),
        *(item.counted(sheet.library) for item in own.items),
        *(sheet.library.name(owned.entry) for owned in sheet.state.companions),
    ]
    return Message("With {things}", things=all_of(things)) if things else ""
