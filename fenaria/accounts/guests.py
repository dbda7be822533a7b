"""Guests: people who play without an account, and can take all they have into one."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import Member
from campaigns.people.services.merging import move_seats
from campaigns.rows import new_id
from fenaria.accounts.language import chosen_language
from fenaria.accounts.models import User
from rules.messages import Message

CLOSED = Message("This site is by invitation. Sign in, or ask your referee for a link.")
NOT_ADMITTED = Message("On this site, its host chooses who may start a campaign. Ask them.")
DOUBLE_TAP = timedelta(seconds=30)


def ensure_user(request: HttpRequest, *, invited: bool = False) -> User:
    """Whoever is signed in, or else a new guest. Call it from a POST that ends in a redirect."""
    if isinstance(request.user, User):
        return request.user
    if not (settings.SIGNUPS_OPEN or invited):
        raise PermissionDenied(CLOSED)
    fields = {
        "password": make_password(None),
        "language": chosen_language(request),
        "invited": not settings.SIGNUPS_OPEN,
    }
    guest, _ = User.objects.get_or_create(id=_id_for_this_tap(request), defaults=fields)
    if not guest.is_guest or guest.joined < timezone.now() - DOUBLE_TAP:
        guest = User.objects.create(**fields)
    login(request, guest)
    return guest


def may_found(request: HttpRequest) -> bool:
    """A campaign's owner can invite anyone, so a closed site does not let every guest be one."""
    return settings.SIGNUPS_OPEN or (isinstance(request.user, User) and not request.user.invited)


def check_founder(request: HttpRequest) -> None:
    if not may_found(request):
        raise PermissionDenied(NOT_ADMITTED if request.user.is_authenticated else CLOSED)


def _id_for_this_tap(request: HttpRequest) -> str:
    """Both halves of a double tap arrive signed out, and must become the same guest."""
    browser, page = request.META.get("CSRF_COOKIE"), request.POST.get("once")
    if not (browser and page):
        return new_id()
    return salted_hmac("guest", f"{browser}:{page}", algorithm="sha256").hexdigest()[:16]


def signed_in(request: HttpRequest) -> User:
    """For views that require sign-in."""
    assert isinstance(request.user, User)
    return request.user


def guest_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def at_stake(request: HttpRequest) -> list[Member]:
    """The seats that this browser's guest would lose by becoming someone else."""
    if not (guest := guest_of(request)):
        return []
    seats = guest.seats.filter(campaign__demo=False).select_related("campaign")
    return list(seats.exclude(campaign__personal=True, characters=None).order_by("joined"))


@transaction.atomic
def absorb(guest: User, user: User) -> None:
    move_seats(guest, user)
    user.name, user.language = user.name or guest.name, user.language or guest.language
    user.save(update_fields=["name", "language"])
    User.objects.filter(id=guest.id).delete()


def remember_name(user: User, name: str) -> None:
    """The first name that somebody gives at a table is offered at the next."""
    if not user.name:
        user.name = name
        user.save(update_fields=["name"])
