"""The page on which scores are raised."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.core.forms import posted
from campaigns.core.responses import page_view, show_page
from characters import access
from fenaria.games.imperial.forms.raises import RaiseForm, TakeBackForm
from fenaria.games.imperial.services.raises import raise_score, take_back
from rules.imperial.advancement import steps
from rules.imperial.sheet import Sheet


@page_view
def spend_xp(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    sheet = character.sheet_as(Sheet)
    if (data := posted(request)) is not None:
        raise_score(member, character.id, **RaiseForm(data).require())
        return show_page(request, "imperial_raise", campaign_id, character.id)
    context = {"member": member, "character": character, "sheet": sheet, "steps": steps(sheet)}
    return render(request, "imperial/raise.html", context)


@require_POST
def take_back_raise(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    take_back(member, character.id, TakeBackForm(request.POST).require()["raises"])
    return show_page(request, "imperial_raise", campaign_id, character.id)
