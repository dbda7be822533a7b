"""Each system has its own table."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access
from campaigns.models import Member
from characters.play.imperial import table as imperial
from characters.play.table import views as fenaria

TABLES: dict[str, Callable[[HttpRequest, Member], HttpResponse]] = {
    "fenaria": fenaria.show_table,
    "imperial": imperial.show_table,
}


def table(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    return TABLES[member.campaign.system_key](request, member)
