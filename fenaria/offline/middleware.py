from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

# Each of these first shows what is unsent. Any other end to a session leaves that for its person.
SIGNS_OUT = ("account_logout", "delete_account")


class PersonMiddleware:
    """Tells the scripts whose copies and commands they may use, and whose to forget.

    The `person` cookie changes in the same response as the session's, so it is right with no
    signal too. `guests` names who they were before. Neither proves anything to the server.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        before = request.user.pk or ""
        response = self.get_response(request)
        person, route = request.user.pk or "", request.resolver_match
        guests = ".".join(getattr(request.user, "guest_ids", ()))
        for name, value in (("person", person), ("guests", guests)):
            if value != request.COOKIES.get(name, ""):
                tell(response, name, value)
        if before and not person and route and route.url_name in SIGNS_OUT:
            tell(response, "signed_out", before)
        return response


def tell(response: HttpResponse, name: str, value: str) -> None:
    age = settings.SESSION_COOKIE_AGE if value else 0
    response.set_cookie(name, value, age, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
