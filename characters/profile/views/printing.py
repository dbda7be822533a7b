"""Pages for the browser to print: a sheet, the party, a blank sheet, and the library."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns import access as campaign_access
from campaigns.core.wording import by_name
from campaigns.library.cache import library_of
from campaigns.models import Member
from characters import access
from characters.models import Character, Status
from characters.profile.notebooks import PRIVATE
from characters.selectors import characters_of
from rules.messages import Message


def sheet(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character(request, campaign_id, character_id)
    notes = {"has_notes": bool(character.private_notes) and PRIVATE.open_to(member, character)}
    notes["with_notes"] = notes["has_notes"] and "notes" in request.GET
    back = reverse("sheet", args=[campaign_id, character.id])
    return show(
        request, member, "sheets", title=character.title, characters=[character], back=back, **notes
    )


def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    campaign = member.campaign
    characters = characters_of(campaign, status=Status.ACTIVE)
    title = campaign.name or Message("The party")
    return show(request, member, "sheets", title=title, characters=characters)


def blank(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    nobody = Character(campaign=member.campaign, build={}, state={})
    title = Message("Blank sheet")
    return show(request, member, "sheets", title=title, characters=[nobody], blank=True)


def handout(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The players' view of the library, even when a referee prints it: it is for handing out."""
    member = campaign_access.member(request, campaign_id)
    library = library_of(member.campaign)
    kinds = member.campaign.system.kinds.values()
    groups = [(kind, by_name(library.offered(kind))) for kind in kinds]
    return show(request, member, "handout", library=library, groups=groups)


def show(request: HttpRequest, member: Member, page: str, **context: Any) -> HttpResponse:
    usual = {"member": member, "back": member.campaign.get_absolute_url()}
    return render(request, f"print/{page}.html", usual | context)
