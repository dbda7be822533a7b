from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote_plus

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import iri_to_uri

from campaigns.core.optional_writes import after_answering
from campaigns.core.responses import from_htmx, page_shown, request_token, show_page
from fenaria.receipts import services
from fenaria.receipts.models import Receipt


class ReceiptMiddleware:
    """Answers a repeated write with its first result, before the view can judge it afresh.

    Only a write that ends in a redirect or in `show_page` has a result. So a refused one is tried
    again, and a secret that is shown once is never stored.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if receipt := getattr(request, "receipt", None):
            record(request, response, receipt)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Runs after the checks of size, rate, CSRF and sign-in."""
        if not (token := command_token(request)):
            return None
        receipt = services.claim(token)
        if receipt.address:
            return replay(request, receipt)
        request.receipt = receipt  # type: ignore[attr-defined]
        return None


class LostSessionMiddleware(MiddlewareMixin):
    """A write may replace its sender's session, so its repeat is known before sign-in is asked."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.user.pk or not (token := command_token(request)):
            return None
        receipt = Receipt.objects.filter(token=token).exclude(session_key="").first()
        return replay(request, receipt) if receipt else None


def command_token(request: HttpRequest) -> str:
    """Empty for a request that keeps no result."""
    if request.method != "POST" or request.path.startswith("/api/"):  # which has its own keys
        return ""
    # `next` may be a link that is a secret. Only a posted one is part of the token: see `gaps`.
    if "next" in request.GET and not request.POST.get("next"):
        return ""
    return request_token(request)


def gaps(request: HttpRequest) -> dict[str, str]:
    """What is stored in place of `next`, as an address and in a query. A repeat brings it."""
    onward = request.POST.get("next")
    return {"<": iri_to_uri(onward), ">": quote_plus(onward)} if onward else {}


def record(request: HttpRequest, response: HttpResponse, receipt: Receipt) -> None:
    unfinished = Receipt.objects.filter(token=receipt.token, address="")
    page = page_shown(request)
    address = response.get("Location") or (page and page.geturl())
    if not address or not request.user.pk:
        unfinished.delete()
        return
    for gap, text in gaps(request).items():
        address = address.replace(text, gap)
    result = {
        "user_id": request.user.pk,
        "address": address,
        "in_place": not response.has_header("Location") or response.status_code == 303,
        "flashes": flashes_of(request),
    }
    if not request.session.session_key:  # a session that was begun afresh has none until then
        request.session.save()
    session_key = request.session.session_key
    began_session = session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if began_session and (token := request_token(request, as_visitor=True)):
        # Without the new cookie, the repeat will arrive as a visitor's.
        Receipt.objects.update_or_create(result | {"session_key": session_key}, token=token)
    seat = getattr(request, "seat", None)  # if it has played, the journal has the token on the disk
    if seat and seat.afterwards:
        after_answering(partial(services.complete, receipt.token, result))
    else:
        unfinished.update(**result)


def replay(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    address = receipt.address.translate(str.maketrans(gaps(request)))
    waiting = flashes_of(request)
    for text in receipt.flashes:
        if text not in waiting:
            messages.success(request, text)
    if receipt.session_key and request.session.exists(receipt.session_key):
        request.session = type(request.session)(receipt.session_key)
        request.session.modified = True  # so its cookie is sent
    elif receipt.in_place and from_htmx(request):
        return show_page(request, address)
    return HttpResponseRedirect(address, status=303 if receipt.in_place else 302)


def flashes_of(request: HttpRequest) -> list[str]:
    """Reads them without using them up."""
    storage: Any = messages.get_messages(request)
    used, texts = storage.used, [str(each) for each in storage]
    storage.used = used
    return texts
