from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.core.responses import back, page_query, page_view
from campaigns.models import Member
from characters import access
from characters.builder.offers import sort_offers
from characters.builder.shortlists import shortlist
from rules.spells import unknown_spells


@page_view
def spells(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    if not character.is_active:
        return redirect(character)
    system, sheet = member.campaign.system, character.sheet
    unknown = shortlist("spell", unknown_spells(system, sheet), page_query(request), ())
    offer = partial(system.offer, sheet)
    context = {
        "member": member,
        "character": character,
        "sheet": sheet,
        "mine": not member.campaign.archived,
        "offers": sort_offers(unknown, offer, None),
    }
    return render(request, "characters/spells.html", context)


@require_POST
def press(
    request: HttpRequest,
    campaign_id: str,
    character_id: str,
    service: Callable[[Member, str, str], None],
) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    service(member, character.id, request.POST.get("spell", ""))
    return back(request, reverse("spells", args=[campaign_id, character.id]))
