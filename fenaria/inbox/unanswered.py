"""The dates that wait for one person's answer, across their campaigns."""

from collections import defaultdict
from typing import NamedTuple

from django.utils import timezone

from campaigns.models import Member
from campaigns.sessions.planning.models import PlannedSession
from campaigns.sessions.planning.occurrences import Occurrence
from campaigns.sessions.planning.selectors import agenda_of, planned_since


class Question(NamedTuple):
    seat: Member
    dates: list[Occurrence]  # the next session, or a vote's options


def questions_for(seats: list[Member]) -> list[Question]:
    """The next sessions and the votes that a player has yet to answer, soonest first."""
    now, rows = timezone.now(), defaultdict[str, list[PlannedSession]](list)
    asked = {s.campaign_id: s for s in seats if s.role == "player" and not s.campaign.archived}
    for planned in planned_since(now).filter(campaign__in=asked):
        rows[planned.campaign_id].append(planned)
    questions = []
    for campaign_id, theirs in rows.items():
        seat, agenda = asked[campaign_id], agenda_of(theirs, None)
        to_come = [each for each in agenda.sessions if each.starts > now]
        for dates in (to_come[:1], *agenda.votes):
            if any(seat.id not in each.answers for each in dates):
                questions.append(Question(seat, dates))
    return sorted(questions, key=lambda question: question.dates[0].starts)
