"""A planned date as one reader's clock shows it."""

from datetime import datetime
from typing import NamedTuple
from urllib.parse import unquote

from django.http import HttpRequest
from django.utils import dateformat, timezone

from campaigns.core.wording import render_message
from campaigns.sessions.planning.details import city_of
from campaigns.sessions.planning.occurrences import Occurrence
from rules.messages import Message, Text


class Clock(NamedTuple):
    weekday: str
    number: int
    day: str
    time: Text  # names whose time it is
    there: Text  # the same at the table, if that differs


def reader_zone(request: HttpRequest) -> str:
    """The browser's time zone.

    Empty on a first visit and without scripts, when the browser has not said.
    """
    zone = timezone.get_current_timezone_name()
    return zone if unquote(request.COOKIES.get("zone", "")) == zone else ""


def clock_for(request: HttpRequest, date: Occurrence) -> Clock:
    return clock_in(reader_zone(request), date)


def clock_in(zone: str, date: Occurrence) -> Clock:
    with timezone.override(date.planned.zone):
        there = timezone.localtime(date.starts)
    with timezone.override(zone or date.planned.zone):
        here = timezone.localtime(date.starts)
    clock = f"{there:%H:%M}" if there.date() == here.date() else f"{_weekday(there)} {there:%H:%M}"
    at_table = Message("{time}, {city} time", time=clock, city=city_of(date.planned.zone))
    if date.planned.zone == "UTC":
        at_table = Message("{time} UTC", time=clock)
    return Clock(
        weekday=_weekday(here),
        number=here.day,
        day=_day(here),
        time=Message("{time} your time", time=f"{here:%H:%M}") if zone else at_table,
        there=at_table if here.utcoffset() != there.utcoffset() else "",
    )


def _weekday(moment: datetime) -> str:
    """Not Django's short name, for our catalogue translates "Sun" as the one in the sky."""
    return dateformat.format(moment, "l")[:3]


def _day(moment: datetime) -> str:
    """The patterns are Django's, and each language's catalogue has its own."""
    this_year = moment.year == timezone.now().year
    pattern = Message("l, F j") if this_year else Message("l, F j, Y")
    return dateformat.format(moment, render_message(pattern))
