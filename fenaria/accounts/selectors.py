"""What a user has, across their campaigns."""

from django.db.models import QuerySet

from campaigns.models import Member
from characters.models import Character
from characters.selectors import PROSE
from fenaria.accounts.models import User


def seats_at_stake(guest: User) -> list[Member]:
    """The seats that a guest would miss: neither a demo's, nor an empty personal campaign's."""
    seats = guest.seats.filter(campaign__demo=False).select_related("campaign")
    return list(seats.exclude(campaign__personal=True, characters=None).order_by("joined"))


def characters_played_by(user: User) -> QuerySet[Character]:
    characters = Character.objects.filter(player__user=user).order_by("status", "-created")
    return characters.defer(*PROSE, "state", "draft")
