"""Planned sessions as a calendar file. It holds only what every spectator sees."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from icalendar import Calendar, Event

from campaigns.links import Link
from campaigns.sessions.planning.occurrences import OPENS_BEFORE, Occurrence, occurrences
from campaigns.sessions.planning.selectors import last_played, planned_since

# A subscribed calendar erases whatever leaves the feed, so the feed reaches far back.
BEHIND = timedelta(days=5 * 365)
MOST_PAST = 500
SERIES_AHEAD = timedelta(weeks=26)  # from today, or from a series' first date
REFRESH = timedelta(hours=1)
EPOCH = datetime(2020, 1, 1, tzinfo=UTC)  # of sequence numbers, which have 31 bits


def calendar_response(request: HttpRequest, name: str, campaign_ids: Iterable[str]) -> HttpResponse:
    """Each date of a series is its own event, in UTC, which every calendar reads alike."""
    calendar, now = Calendar(), timezone.now()
    calendar.add("prodid", "-//Fenaria//Sessions//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    to_come: list[Occurrence] = []
    past: list[Occurrence] = []
    for date in _dates(campaign_ids, now):
        (past if date.starts < now else to_come).append(date)
        if len(past) > 2 * MOST_PAST:
            past = _latest(past)
    links = cache(lambda planned: Link.to(request, planned.get_absolute_url()))
    for date in (*_latest(past), *to_come):
        calendar.add_component(_event(date, links(date.planned)))
    headers = {"Content-Disposition": 'attachment; filename="sessions.ics"', "X-Robots-Tag": "none"}
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8", headers=headers)


def _dates(campaign_ids: Iterable[str], now: datetime) -> Iterator[Occurrence]:
    rows = planned_since(now - BEHIND).filter(campaign__in=campaign_ids)
    last_session = cache(last_played)
    for planned in rows.select_related("campaign").defer("answers").order_by("id"):
        last = max(now, Occurrence(planned, planned.times[0]).starts) + SERIES_AHEAD
        if planned.campaign.archived:  # which keeps only the evenings that were played
            played = last_session(planned.campaign_id)
            last = played.created + OPENS_BEFORE if played else EPOCH
        for date in () if planned.is_vote else occurrences(planned, now - BEHIND):
            if date.starts > last:
                break
            yield date


def _latest(dates: list[Occurrence]) -> list[Occurrence]:
    return sorted(dates, key=lambda each: each.starts)[-MOST_PAST:]


def _event(date: Occurrence, link: Link) -> Event:
    planned, event = date.planned, Event()
    day = f"-{date.day:%Y%m%d}" if planned.repeat_weeks else ""
    event.add("uid", f"{planned.id}{day}@fenaria")
    event.add("dtstamp", planned.changed)
    event.add("sequence", max(0, int((planned.changed - EPOCH).total_seconds())))
    event.add("dtstart", date.starts)
    event.add("dtend", date.ends)
    event.add("summary", ": ".join(filter(None, (planned.campaign.name, planned.title))))
    event.add("url", link.address)
    event.add("description", link.address)
    if planned.place:
        event.add("location", planned.place)
    return event
