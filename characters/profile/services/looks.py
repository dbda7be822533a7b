"""A character's colour and emblem."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from characters.access import editable_character

LOOK_CHANGED = EventKind("build.look_changed", "{name} has a new look")


@action(Who.PLAYER)
def set_look(act: Act, character_id: str, colour: str, emblem: str) -> None:
    """No colour keeps the present one, and no emblem means the species'."""
    character = editable_character(act.member, character_id)
    look = (colour or character.colour, emblem)
    if look != (character.colour, character.emblem):
        character.colour, character.emblem = look
        act.save(character)
        act.log_event(LOOK_CHANGED(name=character.title), subject=character.id)
