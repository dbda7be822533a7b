"""These pages are Fenária's, and `who` in an address is a character or an NPC in the fight."""

from django.http import Http404, HttpRequest

from campaigns import access
from campaigns.models import Campaign, Member
from characters.access import editable_character
from rules.fenaria.system import FENARIA


def plays_fenaria(campaign: Campaign) -> bool:
    return campaign.system is FENARIA


def player(request: HttpRequest, campaign_id: str) -> Member:
    return _in_fenaria(access.player(request, campaign_id))


def referee(request: HttpRequest, campaign_id: str) -> Member:
    return _in_fenaria(access.referee(request, campaign_id))


def check_commands(member: Member, who: str) -> None:
    """A referee, or that character's player. To a player, every NPC's id is unknown."""
    if not member.is_referee:
        editable_character(member, who)


def _in_fenaria(member: Member) -> Member:
    if not plays_fenaria(member.campaign):
        raise Http404
    return member
