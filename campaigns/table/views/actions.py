from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.table.services import moves
from campaigns.table.views.buttons import back_to_table, check_commands, show_result


@require_POST
def use_action(request: HttpRequest, campaign_id: str, who: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    check_commands(member, who)
    form = member.campaign.game.table.use_form(request.POST, member.campaign)
    if form.previewing:
        return back_to_table(request, member)
    chosen, given = form.chosen(), form.cleaned_data
    moves.use_action(member, who, given["action"], chosen, turn=given["turn"])
    return show_result(request, member)
