"""One page for every failure. For an htmx request, the script shows its reason in place.

Under /api/ the same reason is JSON.
"""

import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.access import SeatLost
from campaigns.core.versions import Conflict
from campaigns.core.wording import render_message
from fenaria.hosting.accidents import Accident, accident_behind
from rules.messages import Message, Refusal, Text

TITLES = {
    400: Message("That request could not be read"),
    403: Message("That is not yours to do"),
    404: Message("There is nothing here"),
    409: Message("Somebody changed this first"),
    413: Message("That is too much to send"),
    422: Message("That could not be done"),
    429: Message("Too much, too fast"),
    500: Message("Something broke on our side"),
    503: Message("The site cannot do that just now"),
    507: Message("The site has run out of space"),
}
ACCIDENTS = {
    Accident.FULL_DISK: (
        507,
        Message("The site's disk is full: ask whoever runs it to free some space, then try again."),
    ),
    Accident.DAMAGED: (
        503,
        Message("The site's database is damaged: ask whoever runs it to restore a backup."),
    ),
    Accident.BUSY: (503, Message("The site is busy with a large change: try again in a moment.")),
}


def explain(
    request: HttpRequest, status: int, reason: Text, field: str = "", lost_seat: str = ""
) -> HttpResponse:
    """`lost_seat` is the address of a campaign that the browser is to forget."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": render_message(reason)}, status=status)
    context = {"title": TITLES[status], "reason": reason, "field": field, "status": status}
    response = render(request, "error.html", context | {"lost_seat": lost_seat}, status=status)
    if lost_seat:
        response["X-Lost-Seat"] = lost_seat
    return response


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = 409 if isinstance(refusal, Conflict) else 422
    return explain(request, status, refusal.message, refusal.field or "")


def explain_accident(request: HttpRequest, accident: Accident | None) -> HttpResponse | None:
    return explain(request, *ACCIDENTS[accident]) if accident in ACCIDENTS else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes a session that could not be saved for one that was ended.
    if response := explain_accident(request, accident_behind(exception)):
        return response
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return explain(request, 413, Message("It is larger than any form here accepts."))
    return explain(request, 400, Message("Check the address, and try again."))


def reason_in(exception: Exception) -> Message | None:
    return next((arg for arg in exception.args if isinstance(arg, Message)), None)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = Message("Ask the referee if you need it.")
    return explain(request, 403, reason_in(exception) or message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = Message("This page has expired, or cookies are blocked. Reload it and try again.")
    return explain(request, 403, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = Message("The link may be old, or this may belong to a campaign that you are not in.")
    lost = reverse("party", args=[exception.campaign_id]) if isinstance(exception, SeatLost) else ""
    return explain(request, 404, reason_in(exception) or message, lost_seat=lost)


def server_error(request: HttpRequest) -> HttpResponse:
    if response := explain_accident(request, accident_behind(sys.exception())):
        return response
    return explain(request, 500, Message("Nothing was half saved. Try again in a moment."))
