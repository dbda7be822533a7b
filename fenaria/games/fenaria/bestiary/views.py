from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns.core.forms import posted
from campaigns.core.responses import page_query, page_view, show_page
from campaigns.table.selectors import beasts_of, describe_lineup, lineup_of
from fenaria.games.fenaria import access
from fenaria.games.fenaria.bestiary.forms import NpcForm
from fenaria.games.fenaria.fights.services import roster
from fenaria.games.fenaria.scene import Scene
from rules.fenaria import forecast as forecasting
from rules.fenaria.fighters import npc_fighter
from rules.fenaria.state import Wounds


def change_npc(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    scene = Scene(member)
    if npc_id not in scene.foes:
        raise Http404
    form = NpcForm(posted(request), member.campaign, scene.foes[npc_id].npc)
    if form.is_valid():
        with form.refusals():
            roster.change_npc(member, npc_id, form.npc(), form.cleaned_data["version"])
            return show_page(request, "table", campaign_id)
    context = {"member": member, "form": form, "beast": None, "in_fight": True}
    return render(request, "table/npc.html", context, status=form.status)


@require_safe
def forecast(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    return _show_forecast(request, campaign_id, encounter_id, played=True)


@page_view
def coming_forecast(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    """The fights take half a second, so the page is first shown without them."""
    return _show_forecast(request, campaign_id, encounter_id, played=False)


def _show_forecast(
    request: HttpRequest, campaign_id: str, encounter_id: str, *, played: bool
) -> HttpResponse:
    member = access.referee(request, campaign_id)
    encounter = get_object_or_404(member.campaign.encounters, id=encounter_id)
    scene = Scene(member)
    lineup = lineup_of(encounter.counts, beasts_of(member.campaign))
    standing = [each for each in scene.characters.values() if scene.fighters[each.id].up]
    chosen = page_query(request).getlist("who")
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
        "lineup": describe_lineup(lineup),
        "standing": standing,
        "party": party,
        "result": result,
        "longest": forecasting.LONGEST,
    }
    return render(request, "fenaria/forecast.html", context)
