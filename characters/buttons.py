"""Most buttons about one character differ only in who may press them, their form and service."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.core.forms import Form
from campaigns.core.responses import back
from characters.access import get_character_as_referee, get_editable_character


def button(
    page: str,
    service: Callable[..., object],
    form: type[Form] = Form,
    *,
    referees_only: bool = False,
) -> Callable[..., HttpResponse]:
    """A view that gives the service the form's fields by name. `page` is the route it is on."""
    load = get_character_as_referee if referees_only else get_editable_character

    @require_POST
    def press(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
        member, character = load(request, campaign_id, character_id)
        service(member, character.id, **form(request.POST).require())
        return back(request, reverse(page, args=[campaign_id, character.id]))

    return press
