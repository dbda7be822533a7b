from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.core.responses import back, open_page, page_view
from campaigns.models import SHOWN_FOR
from campaigns.table.tv.views import watching
from campaigns.world.pictures.responses import picture_response
from campaigns.world.pictures.services import showing
from campaigns.world.pictures.shown import PUT_AWAY, shown_on_tv, stamp_of
from characters.profile.views.sharing import UNLISTED


@page_view
def shown(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    return render(request, "pictures/shown.html", {"member": member})


@require_POST
def show_page(request: HttpRequest, campaign_id: str, page_id: str) -> HttpResponse:
    showing.show_page(access.referee(request, campaign_id), page_id)
    return back(request, reverse("shown", args=[campaign_id]))


@require_POST
def show_picture(request: HttpRequest, campaign_id: str, picture_id: str) -> HttpResponse:
    showing.show_picture(access.referee(request, campaign_id), picture_id)
    return back(request, reverse("shown", args=[campaign_id]))


@require_POST
def stop_showing(request: HttpRequest, campaign_id: str) -> HttpResponse:
    showing.stop_showing(access.referee(request, campaign_id), request.POST.get("shown", ""))
    return back(request, reverse("table", args=[campaign_id]))


@require_POST
def put_away(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Close the card in this browser alone. static/js/shown.js sets the same cookie."""
    campaign = access.own_seat(request, campaign_id).campaign
    home = reverse("party", args=[campaign_id])
    response = redirect(open_page(request) or home)
    if request.POST.get("stamp") == stamp_of(campaign):
        response.set_cookie(PUT_AWAY, stamp_of(campaign), SHOWN_FOR, path=home, samesite="Lax")
    return response


@login_not_required
@require_safe
def tv_picture(
    request: HttpRequest, tv_key: str, picture_id: str, picture_size: str
) -> HttpResponse:
    """A TV's link opens what is on the table, and no other picture."""
    seat = watching(tv_key)
    on_table = shown_on_tv(seat)
    if not (on_table and on_table.picture and on_table.picture.id == picture_id):
        raise Http404
    response = picture_response(seat, picture_id, picture_size)
    for name, value in (UNLISTED | {"Cache-Control": "private, max-age=3600"}).items():
        response[name] = value
    return response
