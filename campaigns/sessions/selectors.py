import datetime
from bisect import bisect

from django.db import models
from django.http import Http404

from campaigns.models import Campaign
from campaigns.queries import compiled
from campaigns.sessions.models import GameSession


def session_of(campaign: Campaign, session_id: str) -> GameSession:
    if not (found := _session(campaign.id, session_id)):
        raise Http404
    return found[0]


@compiled
def _session(campaign_id: str, session_id: str) -> "models.QuerySet[GameSession]":
    return GameSession.objects.filter(campaign=campaign_id, id=session_id)


@compiled
def session_ids(campaign_id: str) -> "models.QuerySet[GameSession, str]":
    """In the order of their numbers."""
    return GameSession.objects.filter(campaign=campaign_id).values_list("id", flat=True)


@compiled
def dates_played(campaign_id: str) -> "models.QuerySet[GameSession, datetime.date]":
    return GameSession.objects.filter(campaign=campaign_id).values_list("date", flat=True)


def place_among(dates: list[datetime.date], day: datetime.date) -> int:
    """The number that a new session on this day would have."""
    return bisect(dates, day) + 1
