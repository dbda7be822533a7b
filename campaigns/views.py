from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.models import Member
from campaigns.panels import party_panels
from campaigns.queries import compiled
from characters.selectors import sheets_of


def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    campaign = member.campaign
    if campaign.personal:
        return redirect(campaign)
    characters = sheets_of(campaign)
    context = {
        "member": member,
        "characters": characters,
        "players": dict(_names(campaign.id)),
        **party_panels(request, member, characters),
    }
    return render(request, "campaigns/home.html", context)


@compiled
def _names(campaign_id: str) -> QuerySet[Member, tuple[str, str]]:
    return Member.objects.filter(campaign=campaign_id).values_list("id", "name")


def rules_reference(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    context = {"member": member, "house": member.campaign.house_rules}
    return render(request, f"{member.campaign.system_key}/rules.html", context)
