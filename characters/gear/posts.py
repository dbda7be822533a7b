"""The buttons of the sheet, the shop, the gear page and the stash. Each returns to its page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.forms import Form
from campaigns.core.responses import back, flash
from characters import access
from characters.gear import forms, items, money
from characters.gear.holders import STASH, in_reach
from rules.messages import Message


@require_POST
def trade(
    request: HttpRequest,
    campaign_id: str,
    holder_id: str,
    form: type[Form],
    service: Callable[..., object],
    referees_only: bool,
) -> HttpResponse:
    """The form's fields are named after the service's arguments."""
    seated = campaign_access.referee if referees_only else campaign_access.member
    member = seated(request, campaign_id)
    in_reach(member, holder_id)
    service(member, holder_id, **form(request.POST).require())
    if holder_id == STASH:
        return back(request, reverse("stash", args=[campaign_id]))
    return back(request, reverse("gear", args=[campaign_id, holder_id]))


@require_POST
def buy(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    order = forms.BuyForm(request.POST).require()
    items.buy(member, character.id, **order)
    what = character.sheet.library.name(order["entry"])
    flash(request, Message("{what} went to {name}", what=what, name=character.title))
    return back(request, reverse("shop", args=[campaign_id, character.id]))


@require_POST
def split_loot(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.referee(request, campaign_id)
    in_reach(member, STASH)
    money.split_loot(member, **forms.SplitForm(request.POST).require())
    return back(request, reverse("stash", args=[campaign_id]))
