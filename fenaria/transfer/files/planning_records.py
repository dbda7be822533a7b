"""What a file holds of the sessions to come, the referees' plan, and players' notes on recaps."""

from datetime import date, datetime
from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, StringConstraints

from campaigns.sessions.models import LONGEST_RECAP_NOTE, LONGEST_TITLE
from campaigns.sessions.planning.models import (
    LONGEST_LINE,
    LONGEST_PLACE,
    MOST_HOURS,
    MOST_OFFERED,
    MOST_WEEKS,
    Answer,
    PlanLine,
)
from fenaria.transfer.files.fields import Id, Moment, with_mentions
from rules.records import Name, Record

CLOCK_TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d"
zones = cache(available_timezones)


def _is_zone(name: str) -> str:
    if name not in zones():
        raise ValueError("no such time zone")
    return name


def _is_time(text: str) -> str:
    if not 1970 <= datetime.fromisoformat(text[:16]).year <= 2200:
        raise ValueError("too far off")
    return text


Day = Annotated[date, Field(ge=date(1970, 1, 1), le=date(2200, 12, 31))]
ClockTime = Annotated[str, Field(pattern=f"^{CLOCK_TIME}$"), AfterValidator(_is_time)]
TimeAndSeat = Annotated[
    str, Field(pattern=f"^{CLOCK_TIME} [0-9a-f]{{16}}$"), AfterValidator(_is_time)
]


class PlannedSessionExport(Record):
    """Its times are those on the clocks of its zone. With several, it is a vote."""

    title: Annotated[str, StringConstraints(max_length=LONGEST_TITLE)] = ""
    place: Annotated[str, StringConstraints(max_length=LONGEST_PLACE)] = ""
    zone: Annotated[str, AfterValidator(_is_zone)]
    times: Annotated[
        tuple[ClockTime, ...],
        Field(min_length=1, max_length=MOST_OFFERED),
        AfterValidator(lambda times: tuple(sorted(set(times)))),
    ]
    hours: Annotated[int, Field(ge=1, le=MOST_HOURS)] = 4
    repeat_weeks: Annotated[int, Field(ge=0, le=MOST_WEEKS)] = 0
    until: Day | None = None
    skipped: tuple[Day, ...] = ()
    answers: dict[TimeAndSeat, Answer] = {}
    changed: Moment


class PlanLineExport(Record):
    """`target` is an encounter's id, a page's id or a table's key, and may lead nowhere."""

    session_id: Id | None = None
    kind: PlanLine.Kind
    text: Annotated[str, with_mentions(LONGEST_LINE)] = ""
    target: Name = ""
    position: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    done: bool = False


class RecapNoteExport(Record):
    session_id: Id
    author_id: Id | None = None
    author_name: Name = ""
    text: Annotated[str, with_mentions(LONGEST_RECAP_NOTE)]
    created: Moment
