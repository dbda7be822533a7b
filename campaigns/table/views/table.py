from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.core.responses import fetched_ahead, flash, from_htmx, page_view, show_page
from campaigns.models import Member
from campaigns.sessions.planning import panels as planning
from campaigns.table.cards import card_of, conditions_on_offer
from campaigns.table.forms import WhoForm
from campaigns.table.groups import shown_groups
from campaigns.table.overlays import overlay_of, scene_to_show, second_chances
from campaigns.table.results import entries_of, latest_moves
from campaigns.table.selectors import beasts_of, encounters_of, table_log
from campaigns.table.services import moves
from campaigns.table.talk.panels import on_table
from campaigns.table.talk.services import mark_whispers_read
from campaigns.table.views.buttons import back_to_table
from rules.durations import UNITS
from rules.messages import Message, Refusal


@page_view
def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    return show_table(request, member)


def preview_table(request: HttpRequest, member: Member) -> HttpResponse:
    """For one of its live forms. Without scripts, a redirect would lose what was chosen."""
    return back_to_table(request, member) if from_htmx(request) else show_table(request, member)


def show_table(
    request: HttpRequest, member: Member, *, status: int = 200, **extra: Any
) -> HttpResponse:
    campaign, scene = member.campaign, scene_to_show(member)
    plays = member.may_write
    runs = plays and member.is_referee
    if not fetched_ahead(request):
        mark_whispers_read(member)
    log, acting = table_log(member), scene.acting
    context: dict[str, Any] = {
        "member": member,
        "campaign_id": campaign.id,
        "plays": plays,
        "runs": runs,
        "has_party": bool(scene.characters),
        "round": scene.round,
        "fight_id": scene.row.id if scene.row else "",
        "acting": acting and card_of(scene, acting, with_offers=False),
        "winners": scene.winners,
        "holds_up_players": runs and scene.holds_up_players(),
        "overlay": overlay_of(request, scene),
        "second_chances": second_chances(scene),
        "log": log,
        "latest": latest_moves(entries_of(log, scene.characters)) if scene.round else [],
        "conditions": SimpleLazyObject(lambda: conditions_on_offer(scene) if plays else []),
        "units": UNITS,
        "groups": shown_groups(scene, log),
        "characters_in_play": list(scene.characters.values()),
    }
    if runs:
        context |= {"beasts": beasts_of(campaign), "encounters": encounters_of(campaign)}
        context |= planning.on_table(member, context["encounters"])
    context |= on_table(scene, log, context.get("beasts", ()))
    context |= campaign.game.table.context(request, scene) | extra
    return render(request, f"{campaign.system_key}/table.html", context, status=status)


@require_safe
def alerts(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Those of a page that does not refresh itself."""
    return render(request, "table/alerts.html", {"member": access.member(request, campaign_id)})


def rest_party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if request.method == "POST":
        who = WhoForm(request.POST).require()["who"]
        if not who:
            raise Refusal(Message("Choose who rests."))
        moves.rest(member, who)
        flash(request, Message("Eight hours pass."))
        return show_page(request, "table", campaign_id)
    scene = scene_to_show(member)
    party = [scene.fighters[each] for each in scene.characters]
    resting = [
        (card_of(scene, each, with_offers=False), scene.after_rest(each))
        for each in party
        if not scene.in_fight(each)
    ]
    context = {"member": member, "resting": resting, "fighting": len(resting) < len(party)}
    return render(request, "table/rest.html", context)
