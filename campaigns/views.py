from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.core.responses import page_view
from campaigns.panels import party_panels
from characters.selectors import sheets_of


@page_view
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    campaign = member.campaign
    if campaign.personal:
        return redirect(campaign)
    characters = sheets_of(campaign)
    context = {
        "member": member,
        "characters": characters,
        "players": dict(campaign.members.values_list("id", "name")),
        **party_panels(request, member, characters),
    }
    return render(request, "campaigns/home.html", context)


def rules_reference(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    context = {"member": member, "house": member.campaign.house_rules}
    return render(request, f"{member.campaign.system_key}/rules.html", context)
