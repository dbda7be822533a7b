from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access


def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    return member.campaign.game.show_table(request, member)
