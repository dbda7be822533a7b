"""How a write is answered: with a redirect for a plain form, and with the page itself for htmx."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import resolve_url
from django.urls import Resolver404, resolve
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import replace_url
from django_htmx.middleware import HtmxDetails

from campaigns.core.wording import render_message
from rules.messages import Text

View = TypeVar("View", bound=Callable[..., HttpResponse])

_page_views: set[Callable[..., HttpResponse]] = set()


def page_view(view: View) -> View:
    """Lets `show_page` call this view with a write's request. Put it above any other decorator.

    The view reads `posted`, `page_query` and `page_path`, and never the request's own method,
    data or path.
    """
    _page_views.add(view)
    return view


def show_page(request: HttpRequest, to: Any, *args: Any, **kwargs: Any) -> HttpResponse:
    """End a write with a page, named as for `redirect`. htmx gets it in this same response."""
    address = iri_to_uri(resolve_url(to, *args, **kwargs))
    if not from_htmx(request):
        return HttpResponseRedirect(address)
    try:
        match = resolve(urlsplit(address).path)
    except Resolver404:
        return HttpResponseRedirect(address)
    if match.func not in _page_views:
        return HttpResponseRedirect(address, status=303)  # which htmx follows, and morphs in
    lead_to(request, address)
    response: HttpResponse = match.func(request, *match.args, **match.kwargs)
    return replace_url(response, address) if response.status_code == 200 else response


def lead_to(request: HttpRequest, address: str) -> None:
    """The write is done, and it and any repeat of it end with this page."""
    request.page_shown = urlsplit(address)  # type: ignore[attr-defined]


def back(request: HttpRequest, fallback: Any) -> HttpResponse:
    """End a write with the page whose button was pressed, if several pages offer it."""
    try:
        return show_page(request, open_page(request) or fallback)
    except Http404:  # the write took that page away, as an Undo of its making does
        return show_page(request, fallback)


def flash(request: HttpRequest, message: Text) -> None:
    """A short confirmation on the next page. It is stored for repeats, so it holds no secret."""
    messages.success(request, render_message(message))


def _htmx(request: HttpRequest) -> HtmxDetails | None:
    """An error page may be made before the middleware has run."""
    return getattr(request, "htmx", None) or None


def from_htmx(request: HttpRequest) -> bool:
    return _htmx(request) is not None


def fetched_ahead(request: HttpRequest) -> bool:
    """Nobody is looking at this page yet, so it must mark nothing as read."""
    return request.headers.get("X-Visit") == "ahead"


def is_refresh(request: HttpRequest) -> bool:
    """Whether the reader was on this page already.

    A tab that is shown from its copy is a new visit.
    """
    return from_htmx(request) and "X-Visit" not in request.headers


def open_page(request: HttpRequest) -> str:
    """The path and query of the page that sent this request, or "" if it is none of ours."""
    htmx = _htmx(request)
    # Not `current_url_abs_path`, which raises on a malformed address.
    address = (htmx and htmx.current_url) or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(address, {request.get_host()}):
        return ""
    page = urlsplit(address)._replace(scheme="", netloc="", fragment="").geturl()
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else ""


def page_shown(request: HttpRequest) -> SplitResult | None:
    """The page that `show_page` is answering this write with, once the write is done."""
    return getattr(request, "page_shown", None)


def page_path(request: HttpRequest) -> str:
    page = page_shown(request)
    return page.path if page else request.path


def page_query(request: HttpRequest) -> QueryDict:
    page = page_shown(request)
    return QueryDict(page.query) if page else request.GET


def request_token(request: HttpRequest, *, as_visitor: bool = False) -> str:
    """The same for two requests only if one person, or one visitor, sent one command twice.

    A preview has none, since it is safe to repeat.
    """
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    sender = browser if as_visitor else request.user.pk or browser
    if not sender or not request.POST.get("once") or "preview" in request.POST:
        return ""
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    for name, files in request.FILES.lists():
        sent.append((name, [f"{file.name} {file.size}" for file in files]))
    return hashlib.sha256(ascii((sender, request.path, sent)).encode()).hexdigest()[:32]
