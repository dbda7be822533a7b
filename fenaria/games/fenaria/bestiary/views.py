from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.forms import posted
from campaigns.core.responses import move_on
from campaigns.library.cache import library_of
from fenaria.games.fenaria import access
from fenaria.games.fenaria.bestiary import services
from fenaria.games.fenaria.bestiary.forms import EncounterForm, NpcForm
from fenaria.games.fenaria.bestiary.services import beasts_of, in_words, lineup_of
from fenaria.games.fenaria.fights import roster
from fenaria.games.fenaria.scene import Scene
from rules.fenaria import forecast as forecasting
from rules.fenaria.fighters import npc_fighter
from rules.fenaria.state import Wounds


def bestiary(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    beasts = beasts_of(member.campaign)
    encounters = [
        (each, in_words(lineup_of(each.counts, beasts)))
        for each in member.campaign.encounters.order_by("name")
    ]
    context = {"member": member, "beasts": beasts, "encounters": encounters}
    return render(request, "fenaria/bestiary.html", context)


def edit_beast(request: HttpRequest, campaign_id: str, beast_id: str = "") -> HttpResponse:
    member = access.referee(request, campaign_id)
    beast = get_object_or_404(member.campaign.beasts, id=beast_id) if beast_id else None
    form = NpcForm(posted(request), library_of(member.campaign), beast.npc if beast else None)
    if form.is_valid():
        given = form.cleaned_data
        with form.refusals():
            if beast is None and "send" in request.POST:
                count = given["count"] or 1
                services.save_and_send(member, form.npc(), count, hidden=given["hidden"])
                return move_on("table", campaign_id)
            services.save_beast(member, form.npc(), beast_id, given["version"])
            return redirect("bestiary", campaign_id)
    context = {"member": member, "form": form, "beast": beast, "in_fight": False}
    return render(request, "fenaria/npc.html", context, status=form.status)


def change_npc(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    scene = Scene(member)
    if npc_id not in scene.foes:
        raise Http404
    form = NpcForm(posted(request), scene.library, scene.foes[npc_id].npc)
    if form.is_valid():
        with form.refusals():
            roster.change_npc(member, npc_id, form.npc(), form.cleaned_data["version"])
            return move_on("table", campaign_id)
    context = {"member": member, "form": form, "beast": None, "in_fight": True}
    return render(request, "fenaria/npc.html", context, status=form.status)


@require_POST
def delete_beast(request: HttpRequest, campaign_id: str, beast_id: str) -> HttpResponse:
    services.delete_beast(access.referee(request, campaign_id), beast_id)
    return redirect("bestiary", campaign_id)


def edit_encounter(request: HttpRequest, campaign_id: str, encounter_id: str = "") -> HttpResponse:
    member = access.referee(request, campaign_id)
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
            return move_on("coming_forecast", campaign_id, saved)
    context = {"member": member, "form": form, "encounter": encounter}
    return render(request, "fenaria/encounter.html", context, status=form.status)


@require_POST
def delete_encounter(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    services.delete_encounter(access.referee(request, campaign_id), encounter_id)
    return redirect("bestiary", campaign_id)


@require_POST
def run_encounter(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    services.run_encounter(access.referee(request, campaign_id), encounter_id)
    return redirect("table", campaign_id)


@require_safe
def forecast(
    request: HttpRequest, campaign_id: str, encounter_id: str, *, played: bool = True
) -> HttpResponse:
    """The fights take half a second, so the page is first shown without them."""
    member = access.referee(request, campaign_id)
    encounter = get_object_or_404(member.campaign.encounters, id=encounter_id)
    scene = Scene(member)
    lineup = lineup_of(encounter.counts, beasts_of(member.campaign))
    standing = [each for each in scene.characters.values() if scene.fighters[each.id].up]
    chosen = request.GET.getlist("who")
    party = [each for each in standing if each.id in chosen] or standing
    result = None
    if played and party and lineup:
        npcs = (npc for npc, count in lineup for _ in range(count))
        foes = [npc_fighter(str(n), npc, Wounds(), scene.library) for n, npc in enumerate(npcs)]
        fighters = [scene.fighters[each.id] for each in party]
        # Seeded, so that the numbers move only when the party or the encounter does.
        result = forecasting.forecast(fighters, foes, scene.house_rules.ties, Random(0))
    context = {
        "member": member,
        "encounter": encounter,
        "lineup": in_words(lineup),
        "standing": standing,
        "party": party,
        "result": result,
        "longest": forecasting.LONGEST,
    }
    return render(request, "fenaria/forecast.html", context)
