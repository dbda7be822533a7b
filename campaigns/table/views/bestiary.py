from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import page_view, show_page
from campaigns.library.selectors.entries import library_for
from campaigns.table.bestiary_forms import EncounterForm
from campaigns.table.forms import WhoForm
from campaigns.table.selectors import (
    beasts_of,
    describe_lineup,
    encounters_of,
    lineup_of,
)
from campaigns.table.services import bestiary as services
from campaigns.table.services import npcs


@page_view
def bestiary(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    forecast = member.campaign.game.table.bestiary.forecast
    beasts = beasts_of(member.campaign)
    lineups = ((each, lineup_of(each.counts, beasts)) for each in encounters_of(member.campaign))
    encounters = [(each, lineup, describe_lineup(lineup)) for each, lineup in lineups]
    context = {"member": member, "beasts": beasts, "encounters": encounters, "forecast": forecast}
    context["library"] = library_for(member)
    return render(request, "table/bestiary.html", context)


def edit_beast(request: HttpRequest, campaign_id: str, beast_id: str = "") -> HttpResponse:
    member = access.referee(request, campaign_id)
    campaign = member.campaign
    beast = get_object_or_404(campaign.beasts, id=beast_id) if beast_id else None
    form = campaign.game.table.bestiary.form(
        posted(request), campaign, beast.npc if beast else None
    )
    if form.is_valid():
        given = form.cleaned_data
        with form.refusals():
            if beast is None and "send" in request.POST:
                count = given["count"] or 1
                services.save_and_send(member, form.npc(), count, hidden=given["hidden"])
                return show_page(request, "table", campaign_id)
            services.save_beast(member, form.npc(), beast_id, given["version"])
            return show_page(request, "bestiary", campaign_id)
    context = {"member": member, "form": form, "beast": beast, "in_fight": False}
    return render(request, "table/npc.html", context, status=form.status)


def change_npc(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    game_table = member.campaign.game.table
    fighter = game_table.scene(member).fighters.get(npc_id)
    if fighter is None or not fighter.is_npc:
        raise Http404
    form = game_table.bestiary.form(posted(request), member.campaign, fighter.npc)
    if form.is_valid():
        with form.refusals():
            npcs.change_npc(member, npc_id, form.npc(), form.cleaned_data["version"])
            return show_page(request, "table", campaign_id)
    context = {"member": member, "form": form, "beast": None, "in_fight": True}
    return render(request, "table/npc.html", context, status=form.status)


@require_POST
def delete_beast(request: HttpRequest, campaign_id: str, beast_id: str) -> HttpResponse:
    services.delete_beast(access.referee(request, campaign_id), beast_id)
    return show_page(request, "bestiary", campaign_id)


def edit_encounter(request: HttpRequest, campaign_id: str, encounter_id: str = "") -> HttpResponse:
    member = access.referee(request, campaign_id)
    forecast = member.campaign.game.table.bestiary.forecast
    encounters = member.campaign.encounters
    encounter = get_object_or_404(encounters, id=encounter_id) if encounter_id else None
    form = EncounterForm(posted(request), beasts_of(member.campaign), encounter)
    if form.is_valid():
        given = form.cleaned_data
        with form.refusals():
            saved = services.save_encounter(
                member,
                given["name"],
                form.counts(),
                hidden=given["hidden"],
                encounter_id=encounter_id,
                version=given["version"],
            )
            if forecast:
                return show_page(request, forecast, campaign_id, saved)
            return show_page(request, "bestiary", campaign_id)
    context = {"member": member, "form": form, "encounter": encounter, "forecast": forecast}
    return render(request, "table/encounter.html", context, status=form.status)


@require_POST
def delete_encounter(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    services.delete_encounter(access.referee(request, campaign_id), encounter_id)
    return show_page(request, "bestiary", campaign_id)


@require_POST
def run_encounter(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    services.run_encounter(member, encounter_id, WhoForm(request.POST).require()["who"])
    return show_page(request, "table", campaign_id)
