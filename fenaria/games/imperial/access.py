"""What these pages and services add to access: only Imperial campaigns, only living characters."""

from campaigns import access
from campaigns.models import Member
from campaigns.table.access import only_in
from characters.access import editable_character
from characters.models import Character
from rules.imperial.sheet import Sheet
from rules.imperial.system import IMPERIAL
from rules.messages import Message, Refusal

player = only_in(IMPERIAL, access.player)
referee = only_in(IMPERIAL, access.referee)


def in_play(member: Member, character_id: str) -> tuple[Character, Sheet]:
    character = editable_character(member, character_id)
    sheet = character.sheet_as(Sheet)
    if not character.is_active:
        raise Refusal(Message("{name} is not in play.", name=character.title))
    return character, sheet
