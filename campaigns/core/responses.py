import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from campaigns.core.wording import render_message
from rules.messages import Text


def back(request: HttpRequest, fallback: Any) -> HttpResponse:
    """To the page whose button was pressed, for an action that several pages offer."""
    page = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return redirect(page if ours and "/" in page else fallback)


def move_on(name: str, *args: str) -> HttpResponse:
    """To another page, which htmx morphs in where an ordinary redirect would load it."""
    response = redirect(name, *args)
    response.status_code = 303
    return response


def flash(request: HttpRequest, message: Text) -> None:
    """A short confirmation on the next page."""
    messages.success(request, render_message(message))


def request_token(request: HttpRequest) -> str:
    """The same for two requests only if one page sent the same thing to the same address."""
    if not request.POST.get("once"):
        return ""
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii((request.user.pk, request.path, sent)).encode()).hexdigest()[:32]
