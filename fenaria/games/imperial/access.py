"""What these pages and services add to access: only Imperial campaigns, only living characters."""

from django.http import Http404, HttpRequest

from campaigns import access
from campaigns.models import Member
from characters.access import editable_character
from characters.models import Character
from rules.imperial.sheet import Sheet
from rules.imperial.system import IMPERIAL
from rules.messages import Message, Refusal


def player(request: HttpRequest, campaign_id: str) -> Member:
    return at_imperial_table(access.player(request, campaign_id))


def referee(request: HttpRequest, campaign_id: str) -> Member:
    return at_imperial_table(access.referee(request, campaign_id))


def at_imperial_table(member: Member) -> Member:
    if member.campaign.system is not IMPERIAL:
        raise Http404
    return member


def in_play(member: Member, character_id: str) -> tuple[Character, Sheet]:
    character = editable_character(member, character_id)
    sheet = character.sheet_as(Sheet)
    if not character.is_active:
        raise Refusal(Message("{name} is not in play.", name=character.title))
    return character, sheet
