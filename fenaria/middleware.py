import re
from collections.abc import Callable
from copy import copy
from functools import cache
from urllib.parse import SplitResult, unquote, urlsplit, urlunsplit
from zoneinfo import available_timezones

from django.conf import settings
from django.core.handlers.exception import response_for_exception
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import resolve_url
from django.urls import resolve
from django.utils import timezone

from fenaria import errors
from rules.messages import Message, Refusal

time_zones = cache(available_timezones)


class PageMiddleware:
    """Lets a view be written for a plain form, and serve htmx unchanged."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.encoding = "utf-8"  # whatever it claims: UTF-7 can spell what no page can show
        zone = unquote(request.COOKIES.get("zone", ""))
        timezone.activate(zone if zone and zone in time_zones() else settings.TIME_ZONE)
        response = self.get_response(request)
        if response.status_code in (302, 303) and "HX-Request" in request.headers:
            response = redirect_htmx(request, response)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.refused(request, error) if isinstance(error, Refusal) else None


def redirect_htmx(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A redirect to the open page, or a `move_on`, is morphed in. Any other is a real visit."""
    there = urlsplit(response["Location"])
    address = urlunsplit(("", "", there.path, there.query, ""))
    if there.path == resolve_url(settings.LOGIN_URL):
        message = Message("You are signed out. Sign in from another tab, then try again.")
        return errors.explain(request, 403, message)
    here = re.split("[?#]", request.headers.get("HX-Current-URL", ""))[0].split("/", 3)[-1]
    if response.status_code == 302 and there.path != f"/{here}":
        response.status_code = 200
        response["HX-Redirect"] = response["Location"]
        del response["Location"]
    elif request.method == "POST" and there.path.startswith("/c/") and not response.cookies:
        # The browser would only come straight back for the page, which costs a phone a round trip.
        response = _show(_as_visit(request, there))
        response["Content-Location"] = address
    return response


def _as_visit(request: HttpRequest, there: SplitResult) -> HttpRequest:
    visit = copy(request)
    visit.method, visit.path, visit.path_info = "GET", there.path, there.path
    visit.META = request.META | {"REQUEST_METHOD": "GET", "QUERY_STRING": there.query}
    visit.GET, visit.POST = QueryDict(there.query), QueryDict()
    return visit


def _show(visit: HttpRequest) -> HttpResponse:
    """A campaign's pages each authorise their viewer, so this needs none of the middleware."""
    try:
        page = visit.resolver_match = resolve(visit.path_info)
        response: HttpResponse = page.func(visit, *page.args, **page.kwargs)
    except Refusal as refusal:
        return errors.refused(visit, refusal)
    except Exception as error:
        return response_for_exception(visit, error)
    return redirect_htmx(visit, response) if response.status_code == 302 else response
