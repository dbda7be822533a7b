"""The dates on which a planned session falls, worked out from its row with no query."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from itertools import count
from zoneinfo import ZoneInfo

from campaigns.sessions.models import GameSession
from campaigns.sessions.planning.models import Answer, PlannedSession, split_answers

OPENS_BEFORE = timedelta(hours=3)  # from then on, whatever is played is that session
RUNS_OVER = timedelta(hours=6)  # after its stated end, unless the referee ends it sooner
LONGEST = timedelta(days=2)  # from a start until it is over, in any zone


@dataclass(frozen=True)
class Occurrence:
    """One date of a series, one option of a vote, or the only date."""

    planned: PlannedSession
    time: str  # on the clocks of the planned session's zone

    @property
    def id(self) -> str:
        """An id for the date's HTML elements."""
        return f"{self.planned.id}-{self.time.replace(':', '')}"

    @cached_property
    def local(self) -> datetime:
        return datetime.fromisoformat(self.time).replace(tzinfo=ZoneInfo(self.planned.zone))

    @cached_property
    def starts(self) -> datetime:
        return self.local.astimezone(UTC)

    @property
    def opens(self) -> datetime:
        return self.starts - OPENS_BEFORE

    @property
    def ends(self) -> datetime:
        return self.starts + timedelta(hours=self.planned.hours)

    @property
    def day(self) -> date:
        return self.local.date()

    @cached_property
    def answers(self) -> dict[str, str]:
        """The answers for this date, by seat id."""
        split = split_answers(self.planned.answers)
        return {seat: answer for time, seat, answer in split if time == self.time}

    def saying(self, answer: str) -> list[str]:
        return sorted(seat for seat, said in self.answers.items() if said == answer)

    @property
    def score(self) -> tuple[int, int]:
        """How many said yes, and how many maybe. A vote's best option scores highest."""
        return len(self.saying(Answer.YES)), len(self.saying(Answer.MAYBE))

    def is_played(self, last: GameSession | None) -> bool:
        """Whether the ledger's last session is this one, and not an older one recorded late."""
        if last is None or last.date < self.day - timedelta(days=1):
            return False
        return last.created >= max(self.opens, self.planned.changed)

    def is_over(self, now: datetime) -> bool:
        return now > self.ends + RUNS_OVER


def time_key(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")


def occurrences(planned: PlannedSession, since: datetime) -> Iterator[Occurrence]:
    """The dates that start at `since` or later, in order. A series may have no end."""
    series = planned.repeat_weeks and not planned.is_vote
    times = _series(planned, since.date()) if series else planned.times
    return (each for time in times if (each := Occurrence(planned, time)).starts >= since)


def _series(planned: PlannedSession, near: date) -> Iterator[str]:
    first, step = datetime.fromisoformat(planned.times[0]), timedelta(weeks=planned.repeat_weeks)
    for number in count(max(0, (near - first.date()) // step - 1)):
        moment = first + number * step
        if planned.until and moment.date() > planned.until:
            return
        if moment.date().isoformat() not in planned.skipped:
            yield time_key(moment)
