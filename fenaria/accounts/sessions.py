"""Looking after the session, which may be all that a guest has."""

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from campaigns.core.optional_writes import optional_write
from fenaria.accounts.models import User

REPLACED_KEY = "replaced_key"


def renew(request: HttpRequest, user: User) -> None:
    """Once a day. A clock that has fallen back renews nothing, as that would shorten it."""
    today = timezone.now().toordinal()
    if today > request.session.get("renewed", (user.last_login or user.joined).toordinal()):
        with optional_write():
            # Tried first here, where a busy or full database does not fail the page.
            own = Session.objects.filter(session_key=request.session.session_key)
            own.update(expire_date=request.session.get_expiry_date())
            request.session["renewed"] = today  # a changed session renews its cookie


def replace_key(request: HttpRequest, user: User) -> None:
    """Stay signed in under a new key, which no copy of the cookie has.

    The old key works until `drop_replaced_key`. With `update_session_auth_hash`, a lost answer
    would sign this browser out too, just as every other way in was revoked.
    """
    session = request.session
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.save()
    session[REPLACED_KEY] = session.session_key
    session.create()


def drop_replaced_key(request: HttpRequest) -> None:
    if key := request.session.pop(REPLACED_KEY, None):
        request.session.delete(key)
