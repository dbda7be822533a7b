from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import page_view, show_page
from campaigns.links import Link
from campaigns.live.views import open_stream
from campaigns.models import Member
from campaigns.table.tv import services
from campaigns.table.tv.display import display
from campaigns.table.tv.forms import CodeForm
from campaigns.table.tv.models import CODE_MINUTES, TvLink
from campaigns.table.tv.selectors import tv_seat
from characters.models import Status
from characters.profile.views.sharing import UNLISTED, portrait_response


@page_view
def tv_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.referee(request, campaign_id))
    if posted(request) is not None:
        services.open_tv(member)
        return show_page(request, "tv_link", campaign_id)
    link = TvLink.objects.filter(campaign=campaign_id).first()
    context = {
        "member": member,
        "link": link,
        "address": link and Link.to(request, link.get_absolute_url()),
        "code_page": Link.to(request, reverse("tv_code")),
        "minutes": CODE_MINUTES,
    }
    return render(request, "tv/link.html", context)


@require_POST
def revoke_tv(request: HttpRequest, campaign_id: str) -> HttpResponse:
    services.revoke_tv(access.referee(request, campaign_id))
    return show_page(request, "tv_link", campaign_id)


@login_not_required
@require_safe
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        return redirect(form.cleaned_data["code"])
    return render(request, "tv/code.html", {"form": form}, status=form.status)


@login_not_required
@require_safe
def tv(request: HttpRequest, tv_key: str) -> HttpResponse:
    seat = tv_seat(tv_key)
    if seat is None:
        return HttpResponse(render_to_string("tv/ended.html"), status=404, headers=UNLISTED)
    context = display(request, seat, tv_key)
    return HttpResponse(render_to_string("tv/tv.html", context), headers=UNLISTED)


def watching(tv_key: str) -> Member:
    """The TV's seat, for anything that its page loads."""
    seat = tv_seat(tv_key)
    if seat is None:
        raise Http404
    return seat


@login_not_required
@require_safe
def stream(request: HttpRequest, campaign_id: str, tv_key: str) -> HttpResponse:
    seat = watching(tv_key)
    if seat.campaign_id != campaign_id:  # whose changes the stream would go on to count
        raise Http404
    return open_stream(seat)


@login_not_required
@require_safe
def portrait(request: HttpRequest, tv_key: str, portrait_id: str) -> HttpResponse:
    party = watching(tv_key).campaign.characters.filter(status=Status.ACTIVE)
    character = get_object_or_404(party.filter(portrait=portrait_id)[:1])
    return portrait_response(character, UNLISTED | {"Cache-Control": "private, max-age=3600"})
