import logging
import math
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from fenaria.errors import explain, explain_accident
from fenaria.hosting import limits, sqlite
from fenaria.hosting.bodies import DROPPED
from fenaria.hosting.rate_limits import seconds_to_wait
from fenaria.transfer.limits import MB
from rules.messages import Message, Plural

Handler = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger(__name__)


def health_check(get_response: Handler) -> Handler:
    """Answers `/healthz` first of all: a load balancer asks by number, and without HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return health() if request.path == "/healthz" else get_response(request)

    return middleware


def health() -> HttpResponse:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    if sqlite.disk_is_full():
        return HttpResponse("The disk is full: free some space.\n", status=503, headers=headers)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error as error:
        logger.warning("The database did not answer: %s", error)
        return HttpResponse("The database did not answer.\n", status=503, headers=headers)
    return HttpResponse("ok\n", headers=headers)


class LimitsMiddleware:
    """Applies `limits`. It stands before the CSRF check, which is the first to read a body."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        name = request.resolver_match.view_name
        if accident := request.META.get("asgi.scope", {}).get(DROPPED):
            return explain_accident(request, accident)
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and not limits.accepts(name, int(length)):
            reason = Message("This page accepts at most {n} MB.", n=limits.stated_size(name) // MB)
            return explain(request, 413, reason)
        rate = limits.RATES.get(name) if settings.RATE_LIMITED else None
        counts = rate and (rate.reads or request.method not in ("GET", "HEAD"))
        if rate and counts and (wait := seconds_to_wait(request, rate)):
            return too_fast(request, wait)
        return None


def too_fast(request: HttpRequest, seconds: int) -> HttpResponse:
    reason = Plural(
        "That has been done very often just now. Try again in a minute.",
        "That has been done very often just now. Try again in {n} minutes.",
        math.ceil(seconds / 60),
    )
    response = explain(request, 429, reason)
    response["Retry-After"] = seconds
    return response
