"""Load a character and authorise the viewer in one step."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from campaigns import access
from campaigns.models import Member
from characters.models import Character
from characters.selectors import kept_character
from rules.messages import Message


def get_character(
    request: HttpRequest, campaign_id: str, character_id: str
) -> tuple[Member, Character]:
    member = access.member(request, campaign_id)
    return member, kept_character(member.campaign, character_id)


def get_editable_character(
    request: HttpRequest, campaign_id: str, character_id: str
) -> tuple[Member, Character]:
    """The member and the character, if the member is its player or a referee."""
    member = access.member(request, campaign_id)
    return member, editable_character(member, character_id)


def get_character_as_referee(
    request: HttpRequest, campaign_id: str, character_id: str
) -> tuple[Member, Character]:
    member = access.referee(request, campaign_id)
    return member, kept_character(member.campaign, character_id)


def editable_character(member: Member, character_id: str) -> Character:
    """A character that the member may edit.

    A service passes `act.member`, to reload it under the lock.
    """
    character = kept_character(member.campaign, character_id)
    if not character.answers_to(member):
        raise PermissionDenied(Message("Only its player or a referee can change this character."))
    return character
