"""The referee's side of invitations and seat links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import page_view, show_page
from campaigns.links import Link
from campaigns.people.services import invitations


@page_view
def invite(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.referee(request, campaign_id))
    if (data := posted(request)) is not None:
        invitations.open_invitation(member, data.get("role", ""))
        return show_page(request, "invite", campaign_id)
    campaign = member.campaign
    links = {
        each.role: Link.to(request, each.get_absolute_url()) for each in campaign.invitations.all()
    }
    names = campaign.members.order_by("joined").values_list("name", flat=True)
    context = {
        "member": member,
        "links": links,
        "names": list(names.exclude(user=None)),
        "away": list(names.filter(user=None).exclude(characters=None)),
    }
    return render(request, "people/invite.html", context)


@require_POST
def revoke_invitation(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    invitations.revoke_invitation(member, request.POST.get("role", ""))
    return show_page(request, "invite", campaign_id)


@never_cache
@require_POST
def make_seat_link(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    key = invitations.make_seat_link(member, seat_id)
    context = {
        "member": member,
        "seat": member.campaign.members.get(id=seat_id),
        "link": Link.to(request, reverse("take_seat", args=[key])),
        "days": invitations.SEAT_LINK_DAYS,
    }
    return render(request, "people/seat_link.html", context)


@require_POST
def revoke_seat_link(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    invitations.revoke_seat_link(access.referee(request, campaign_id), seat_id)
    return show_page(request, "people", campaign_id)
