from bisect import bisect
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from typing import Any

from django.db.models import Count, Max
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Member
from campaigns.sessions.models import GameSession, RecapNote


def session_of(campaign: Campaign, session_id: str) -> GameSession:
    return get_object_or_404(campaign.sessions, id=session_id)


def session_ids(campaign_id: str) -> list[str]:
    """The ids of a campaign's sessions, from the first to the last."""
    return list(GameSession.objects.filter(campaign=campaign_id).values_list("id", flat=True))


def place_among(dates: list[date], day: date) -> int:
    """The number that a new session on this day would have."""
    return bisect(dates, day) + 1


def own_note(notes: Iterable[RecapNote], member: Member) -> RecapNote | None:
    return next((note for note in notes if note.author_id == member.id), None)


def sessions_so_far(
    campaign: Campaign,
) -> tuple[int, datetime | None, date | None]:
    """How many there are, when the newest was recorded, and the latest of their dates."""
    return next(iter(_totals().filter(campaign=campaign.id)), (0, None, None))


@cache
def _totals() -> Any:
    by_campaign = GameSession.objects.order_by().values("campaign")
    totals = by_campaign.annotate(n=Count("id"), newest=Max("created"), last_day=Max("date"))
    return totals.values_list("n", "newest", "last_day")
