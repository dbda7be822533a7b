"""Most of the table's buttons differ only in who may press them, their form and their service."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.core.forms import Form
from campaigns.core.responses import back
from campaigns.models import Member
from fenaria.games.fenaria.access import check_commands


def button(
    allowed: Callable[[HttpRequest, str], Member],
    service: Callable[..., None],
    form: type[Form] = Form,
) -> Callable[..., HttpResponse]:
    """A view that gives the service the address's ids and the form's fields, by name."""

    @require_POST
    def press(request: HttpRequest, campaign_id: str, **ids: str) -> HttpResponse:
        member = allowed(request, campaign_id)
        if "who" in ids:
            check_commands(member, ids["who"])
        service(member, **ids, **form(request.POST).require())
        return to_table(request, member)

    return press


def to_table(request: HttpRequest, member: Member) -> HttpResponse:
    """Back to the sheet or the table, whichever the button was on."""
    return back(request, reverse("table", args=[member.campaign_id]))
