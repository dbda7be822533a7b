"""Guests: people who play without an account, and can take all they have into one."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from fenaria.accounts.models import User
from fenaria.accounts.services import absorb
from rules.messages import Message

CLOSED = Message("This site is by invitation. Sign in, or ask your referee for a link.")
NOT_ADMITTED = Message("On this site, its host chooses who may start a campaign. Ask them.")


def ensure_user(request: HttpRequest, *, invited: bool = False) -> User:
    """Whoever is signed in, or else a new guest. Call it from a POST that ends in a redirect."""
    if isinstance(request.user, User):
        return request.user
    if not (settings.SIGNUPS_OPEN or invited):
        raise PermissionDenied(CLOSED)
    guest = User.objects.create(
        password=make_password(None),
        language=chosen_language(request),
        invited=not settings.SIGNUPS_OPEN,
    )
    login(request, guest)
    return guest


def may_start_campaigns(request: HttpRequest) -> bool:
    """A campaign's owner can invite anyone, so a closed site does not let every guest be one."""
    return settings.SIGNUPS_OPEN or (isinstance(request.user, User) and not request.user.invited)


def check_may_start_campaigns(request: HttpRequest) -> None:
    if not may_start_campaigns(request):
        raise PermissionDenied(NOT_ADMITTED if request.user.is_authenticated else CLOSED)


def signed_in(request: HttpRequest) -> User:
    """The request's user, in a view that requires sign-in."""
    assert isinstance(request.user, User)
    return request.user


def guest_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def sign_in(request: HttpRequest, user: User) -> None:
    """Sign in to an account. A guest in this browser moves into it."""
    guest = guest_of(request)
    if guest and guest != user:
        absorb(guest, user)
    login(request, user)


def chosen_language(request: HttpRequest) -> str:
    """What a visitor chose before they had a user, if anything."""
    code = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return code if code in dict(settings.LANGUAGES) else ""
