from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from campaigns.core.responses import from_htmx
from fenaria.accounts.models import User
from fenaria.accounts.recovery import COOKIE, RecoveryNotice


class SessionMiddleware(sessions.SessionMiddleware):
    """Leaves a cookie alone when its session is not found, where Django would erase it.

    The server may have started on the wrong database, or under a wrong clock. Once that is put
    right, the cookie works again.
    """

    def process_request(self, request: HttpRequest) -> None:
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        # PostgreSQL cannot even look for a key with a NUL in it.
        request.session = self.SessionStore(key if key.isalnum() else None)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        elif request.session.is_empty() and COOKIE in request.COOKIES:  # signed out
            response.delete_cookie(COOKIE, samesite="Lax")
        return response


class ViewerMiddleware:
    """Activates the user's own language, and gives templates two attributes of the request.

    `viewer` is the user, set only once loaded: an error page cannot count on the database.
    `recovery` is set on a whole page's visit by a guest who has not saved a recovery code.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        user, notice = request.user, None
        if isinstance(user, User):
            if user.language:
                translation.activate(user.language)
            visit = request.method == "GET" and not from_htmx(request)
            if visit and user.is_guest and not user.recovery_saved:
                notice = RecoveryNotice(request, user)
        vars(request).update(viewer=user, recovery=notice)
        response = self.get_response(request)
        if notice:
            notice.set_cookie(response)
        return response
