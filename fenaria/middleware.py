from collections.abc import Callable
from functools import cache
from urllib.parse import unquote, urlsplit, urlunsplit
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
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
        if response.status_code == 302 and "HX-Request" in request.headers:
            return self.redirect_htmx(request, response)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    def redirect_htmx(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A redirect to the open page is followed and morphed in; any other is a real visit."""
        there = urlsplit(response["Location"])
        if there.path == resolve_url(settings.LOGIN_URL):
            message = Message("You are signed out. Sign in from another tab, then try again.")
            return errors.explain(request, 403, message)
        here = request.headers.get("HX-Current-URL", "").partition("#")[0].split("/", 3)[-1]
        if f"/{here}" != urlunsplit(("", "", there.path, there.query, "")):
            response.status_code = 200
            response["HX-Redirect"] = response["Location"]
            del response["Location"]
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.refused(request, error) if isinstance(error, Refusal) else None
