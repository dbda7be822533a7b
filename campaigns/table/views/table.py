from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.core.responses import page_view
from campaigns.models import Member
from campaigns.table.scene import AnyScene
from campaigns.table.selectors import beasts_of, encounters_of, table_log


@page_view
def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    return show_table(request, member)


def show_table(
    request: HttpRequest, member: Member, *, status: int = 200, **extra: Any
) -> HttpResponse:
    campaign, game_table = member.campaign, member.campaign.game.table
    scene: AnyScene = game_table.scene(member)
    scene.settle()  # whoever was acting may since have left play
    plays = member.plays and not campaign.archived
    runs = plays and member.is_referee
    context: dict[str, Any] = {
        "member": member,
        "campaign_id": campaign.id,
        "plays": plays,
        "runs": runs,
        "has_party": bool(scene.characters),
        "round": scene.round,
        "fight_id": scene.row.id if scene.row else "",
        "holds_up_players": runs and scene.holds_up_players(),
        "log": table_log(member),
    }
    if runs:
        context |= {"beasts": beasts_of(campaign), "encounters": encounters_of(campaign)}
    context |= game_table.context(request, scene) | extra
    return render(request, f"{campaign.system_key}/table.html", context, status=status)
