from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote, urlsplit
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from campaigns.core.responses import from_htmx
from fenaria import errors
from fenaria.regions import mark_regions
from rules.messages import Message, Refusal

SIGNED_OUT = Message("You are signed out. Sign in from another tab, then try again.")

time_zones = cache(available_timezones)


class PageMiddleware:
    """What every page needs: its reader's time zone, its refusals explained, and its regions."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.encoding = "utf-8"  # whatever it claims: UTF-7 can spell what no page can show
        zone = unquote(request.COOKIES.get("zone", ""))
        timezone.activate(zone if zone and zone in time_zones() else settings.TIME_ZONE)
        response = self.get_response(request)
        if from_htmx(request):
            response = redirect_htmx(request, response) if response.status_code == 302 else response
            response["Cache-Control"] = "no-store"  # or Back could show this in place of the page
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            held = request.headers.get("X-Held", "").encode().split()
            response.content = mark_regions(response.content, held if from_htmx(request) else ())
            patch_vary_headers(response, ["HX-Request"])
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """A command waits for the person who tapped it, if somebody else has signed in since."""
        sender = request.headers.get("X-Person")
        return signed_out(request) if sender and sender != request.user.pk else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.refused(request, error) if isinstance(error, Refusal) else None


def redirect_htmx(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A redirect is a real visit, unless it would lose the page only to ask for a sign-in."""
    if urlsplit(response["Location"]).path == resolve_url(settings.LOGIN_URL):
        return signed_out(request)
    visit = HttpResponseClientRedirect(response["Location"])
    visit.cookies = response.cookies
    return visit


def signed_out(request: HttpRequest) -> HttpResponse:
    response = errors.explain(request, 403, SIGNED_OUT)
    response["Retry-After"] = 10  # so the command stays in its queue
    return response
