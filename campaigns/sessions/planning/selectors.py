"""What is to come, and what the referees have prepared for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import islice

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.sessions.models import GameSession
from campaigns.sessions.planning.models import Answer, PlanLine, PlannedSession
from campaigns.sessions.planning.occurrences import LONGEST, Occurrence, occurrences
from campaigns.shared_reads import shared_until_changed

DATES_OF_A_SERIES = 4  # how far ahead people see it, and answer for it
ENDED_LATE = timedelta(days=3)


@dataclass(frozen=True)
class Agenda:
    sessions: list[Occurrence]  # soonest first
    votes: list[list[Occurrence]]  # each one's options

    @property
    def next(self) -> Occurrence | None:
        return self.sessions[0] if self.sessions else None

    def dates_of(self, planned_id: str) -> list[Occurrence]:
        every = (*self.sessions, *(option for vote in self.votes for option in vote))
        return [each for each in every if each.planned.id == planned_id]

    @property
    def size(self) -> int:
        """How many sessions and votes are planned. A series counts once."""
        return len({each.planned.id for each in self.sessions}) + len(self.votes)


def planned_since(since: datetime) -> QuerySet[PlannedSession]:
    """The planned sessions, of every campaign, that may have a date at `since` or later."""
    return PlannedSession.objects.filter(Q(until=None) | Q(until__gte=(since - LONGEST).date()))


def agenda_of(rows: Iterable[PlannedSession], last: GameSession | None) -> Agenda:
    """`last` is the last session in the ledger of their campaign."""
    now = timezone.now()
    sessions: list[Occurrence] = []
    votes = []
    rows = sorted(rows, key=lambda row: (row.times, row.id))
    played = _played(_opened(rows, now), last)
    for planned in rows:
        if planned.is_vote:
            votes.append(list(occurrences(planned, now - timedelta(hours=planned.hours))))
        else:
            dates = (each for each in occurrences(planned, now - LONGEST) if each not in played)
            sessions += islice((d for d in dates if not d.is_over(now)), DATES_OF_A_SERIES)
    return Agenda(sorted(sessions, key=lambda each: each.starts), [vote for vote in votes if vote])


def upcoming(campaign: Campaign, last: GameSession | None) -> Agenda:
    return agenda_of(_still_planned(campaign), last)


@shared_until_changed(PlannedSession)
def _still_planned(campaign: Campaign) -> list[PlannedSession]:
    """The campaign's planned sessions. The list is kept, so some may have passed since."""
    return list(planned_since(timezone.now()).filter(campaign=campaign))


def last_played(campaign_id: str) -> GameSession | None:
    return GameSession.objects.filter(campaign=campaign_id).defer("recap").last()


def agenda_for(campaign: Campaign) -> Agenda:
    """`upcoming`, for a caller that has not loaded the ledger's last session."""
    rows = _still_planned(campaign)
    return agenda_of(rows, last_played(campaign.id) if rows else None)


def next_with_absences(campaign: Campaign) -> Occurrence | None:
    """The next session, if anybody has said no to a date. Only then is the ledger read."""
    rows = _still_planned(campaign)
    if not any(each.saying(Answer.NO) for each in agenda_of(rows, None).sessions):
        return None
    return agenda_of(rows, last_played(campaign.id)).next


def being_played(campaign: Campaign, last: GameSession | None) -> Occurrence | None:
    """The planned session that End session would now record: tonight's, or a recent one."""
    now = timezone.now()
    opened = _opened(planned_since(now - ENDED_LATE).filter(campaign=campaign), now, ENDED_LATE)
    played = _played(opened, last)
    under_way = [d for d in opened if d.starts <= now and not (d in played or d.is_over(now))]
    latest = max(under_way or opened, key=lambda each: each.starts, default=None)
    return None if latest in played else latest


def _opened(
    rows: Iterable[PlannedSession], now: datetime, within: timedelta = LONGEST
) -> list[Occurrence]:
    return [
        each
        for planned in rows
        if not planned.is_vote
        for each in islice(occurrences(planned, now - within), 1)
        if each.opens <= now
    ]


def _played(opened: list[Occurrence], last: GameSession | None) -> list[Occurrence]:
    """Ending the afternoon's session leaves the evening's, though that has opened too."""
    played = [each for each in opened if each.is_played(last)]
    started = [each for each in played if last and each.starts <= last.created]
    return started or played


def open_lines(campaign: Campaign) -> QuerySet[PlanLine]:
    """The plan, and the notes jotted since the last session ended. For referees only."""
    return campaign.plan_lines.filter(session=None)


def lines_to_file(campaign: Campaign) -> QuerySet[PlanLine]:
    """The ticked lines and the notes, which End session files with the session."""
    return _done_or_noted().filter(campaign=campaign.id)


@cache
def _done_or_noted() -> QuerySet[PlanLine]:
    return PlanLine.objects.filter(Q(done=True) | Q(kind=PlanLine.Kind.NOTE), session=None)
