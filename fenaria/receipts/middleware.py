from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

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
        visitor = not request.user.pk
        response = self.get_response(request)
        if receipt := getattr(request, "receipt", None):
            record(request, response, receipt, visitor=visitor)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Runs after the checks of size, rate, CSRF and sign-in."""
        if request.method != "POST" or request.path.startswith("/api/"):
            return None
        if "preview" in request.POST or not (token := request_token(request)):
            return None
        receipt = services.claim(token)
        if receipt.address:
            return replay(request, receipt)
        request.receipt = receipt  # type: ignore[attr-defined]
        return None


def record(
    request: HttpRequest, response: HttpResponse, receipt: Receipt, *, visitor: bool
) -> None:
    unfinished = Receipt.objects.filter(token=receipt.token, address="")
    page = page_shown(request)
    address = response.get("Location") or (page and page.geturl())
    if not address or not request.user.pk:
        unfinished.delete()
        return
    unfinished.update(
        user=request.user.pk,
        address=address,
        in_place=not response.has_header("Location") or response.status_code == 303,
        flashes=flashes_of(request),
        session_key=(visitor and request.session.session_key) or "",
    )


def replay(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    waiting = flashes_of(request)
    for text in receipt.flashes:
        if text not in waiting:
            messages.success(request, text)
    if receipt.session_key and request.session.exists(receipt.session_key):
        request.session = type(request.session)(receipt.session_key)
        request.session.modified = True  # so its cookie is sent
    elif receipt.in_place and from_htmx(request):
        return show_page(request, receipt.address)
    return HttpResponseRedirect(receipt.address, status=303 if receipt.in_place else 302)


def flashes_of(request: HttpRequest) -> list[str]:
    """Reads them without using them up."""
    storage: Any = messages.get_messages(request)
    used, texts = storage.used, [str(each) for each in storage]
    storage.used = used
    return texts
