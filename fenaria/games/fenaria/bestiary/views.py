from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns.core.responses import page_query, page_view
from campaigns.library.cache import library_of
from campaigns.table.selectors import beasts_of, describe_lineup, lineup_of
from characters.models import Status
from characters.selectors import sheets_of
from fenaria.games.fenaria import access
from rules.fenaria import forecast as forecasting
from rules.fenaria.table import Table

GLANCE = 0.1  # of the fights


@require_safe
def forecast(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    share = GLANCE if "glance" in request.GET else 1
    return _show_forecast(request, campaign_id, encounter_id, share)


@page_view
def coming_forecast(request: HttpRequest, campaign_id: str, encounter_id: str) -> HttpResponse:
    """The fights take seconds, so the page comes first, then a glance at them, and then all."""
    return _show_forecast(request, campaign_id, encounter_id, share=0)


def _show_forecast(
    request: HttpRequest, campaign_id: str, encounter_id: str, share: float
) -> HttpResponse:
    member = access.referee(request, campaign_id)
    encounter = get_object_or_404(member.campaign.encounters, id=encounter_id)
    campaign = member.campaign
    lineup = lineup_of(encounter.counts, beasts_of(campaign))
    standing = [each for each in sheets_of(campaign, Status.ACTIVE) if each.sheet.state.up]
    chosen = page_query(request).getlist("who")
    picked = [each for each in standing if each.id in chosen]
    party = picked or [each for each in standing if not each.away]
    opposed = any(npc.side == "foe" for npc, _ in lineup)
    result = None
    if share and party and opposed:
        table = Table(library_of(campaign).in_force, campaign.house_rules)
        fighters = [table.add_character(each.id, each.sheet) for each in party]
        npcs = (npc for npc, count in lineup for _ in range(count))
        others = [table.add_npc(str(n), npc, None) for n, npc in enumerate(npcs)]
        # Seeded, so that the numbers move only when the party or the encounter does.
        result = forecasting.forecast(fighters, others, Random(0), share)
    context = {
        "member": member,
        "encounter": encounter,
        "lineup": describe_lineup(lineup),
        "opposed": opposed,
        "standing": standing,
        "party": party,
        "picked": picked,
        "result": result,
        "is_glance": share == GLANCE,
        "longest": forecasting.LONGEST,
    }
    return render(request, "fenaria/forecast.html", context)
