"""Planning, moving and calling off sessions to come."""

from dataclasses import asdict, replace
from datetime import timedelta

from django.utils import timezone

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.models import Undo
from campaigns.rows import new_id
from campaigns.sessions.planning import events
from campaigns.sessions.planning.details import PlannedDetails, joined, repetition
from campaigns.sessions.planning.models import MOST_PLANNED, Answer, PlannedSession, answer_key
from campaigns.sessions.planning.occurrences import Occurrence, occurrences
from campaigns.sessions.planning.selectors import Agenda, agenda_for
from campaigns.sessions.planning.services.answers import GONE, find_date, following_answers
from rules.messages import Message, Plural, Refusal, Text


@action(Who.REFEREE)
def plan_session(act: Act, details: PlannedDetails) -> str:
    with following_answers(act) as agenda:
        _check_room(agenda)
        planned = PlannedSession(campaign=act.campaign)
        details.write_to(planned)
        for other in (*agenda.sessions, *(vote[0] for vote in agenda.votes)):
            if PlannedDetails.of(other.planned) == details:  # from a second tab, or after Back
                return other.planned.id
        act.save(planned)
        sentence = (
            events.OFFERED() if planned.is_vote else events.PLANNED(when=_first(planned).starts)
        )
        act.log_event(sentence, detail=_summary(planned))
    return planned.id


@action(Who.REFEREE)
def change_planned(act: Act, planned_id: str, details: PlannedDetails, version: str) -> None:
    """A series changes from its next date on. Its past dates stay, as a series that has ended."""
    with following_answers(act) as agenda:
        first = _next_of(agenda, planned_id)
        planned, shown = first.planned, details_to_edit(agenda.dates_of(planned_id))
        _check_version(version, planned, details, shown)
        if details == shown:
            return
        was_vote, was = planned.is_vote, first.starts
        past = _past_of_series(first)
        details.write_to(planned)
        act.save(planned)
        if past:
            act.save(past)
        when = _first(planned).starts
        kind = events.CHOSEN if was_vote else events.CHANGED if when == was else events.MOVED
        act.log_event(
            events.OFFERED() if planned.is_vote else kind(when=when), detail=_summary(planned)
        )


@action(Who.REFEREE)
def change_one_date(act: Act, planned_id: str, time: str, details: PlannedDetails) -> None:
    """Change one date of a series. It leaves the series, and is planned by itself."""
    with following_answers(act) as agenda:
        date = find_date(agenda, planned_id, time)
        if details == details_of_one(date):
            return
        _check_room(agenda)
        own = {answer_key(time, seat): said for seat, said in date.answers.items()}
        single = PlannedSession(campaign=act.campaign, answers=own)
        details.write_to(single)
        _leave_out(act, date)
        act.save(single)
        when = _first(single).starts
        kind = events.CHANGED if when == date.starts else events.MOVED
        act.log_event(
            events.OFFERED() if single.is_vote else kind(when=when), detail=_summary(single)
        )


@action(Who.REFEREE)
def choose_date(act: Act, planned_id: str, time: str) -> None:
    """End a vote. Its answers for that date stand."""
    with following_answers(act) as agenda:
        date = find_date(agenda, planned_id, time)
        planned = date.planned
        if planned.is_vote:
            replace(PlannedDetails.of(planned), times=[time]).write_to(planned)
            act.save(planned)
            act.log_event(events.CHOSEN(when=date.starts), detail=_summary(planned))


@action(Who.REFEREE)
def call_off(act: Act, planned_id: str, time: str = "") -> None:
    """With a `time`, only that date of a series. Without one, all its dates to come."""
    with following_answers(act) as agenda:
        date = find_date(agenda, planned_id, time) if time else _next_to_end(agenda, planned_id)
        planned, sentence = date.planned, events.CALLED_OFF(when=date.starts)
        if planned.is_vote:
            sentence = events.VOTE_CALLED_OFF()
        elif planned.repeat_weeks and not time:
            sentence = events.SERIES_CALLED_OFF(when=date.starts)
        if time and planned.repeat_weeks and not planned.is_vote:
            _leave_out(act, date)
        elif _has_earlier_dates(date):
            planned.until = date.day - timedelta(days=1)
            act.save(planned)
        else:
            act.delete(planned)
        act.log_event(sentence, detail=planned.title)


@action(Who.REFEREE, Undo.NOBODY)
def remind(act: Act, planned_id: str, time: str) -> None:
    date = find_date(agenda_for(act.campaign), planned_id, time)
    coming = len(date.saying(Answer.YES))
    count = Plural("{n} is coming", "{n} are coming", coming) if coming else ""
    detail = joined(date.planned.title, date.planned.place, count)
    act.log_event(events.REMINDER(when=date.starts), detail=detail)


def details_to_edit(dates: list[Occurrence]) -> PlannedDetails:
    """What the edit form starts with: a planned session, without its past dates."""
    planned = dates[0].planned
    left = dates if planned.is_vote else dates[:1]
    return replace(PlannedDetails.of(planned), times=[each.time for each in left])


def details_of_one(date: Occurrence) -> PlannedDetails:
    return replace(PlannedDetails.of(date.planned), times=[date.time], repeat_weeks=0, until=None)


def _check_version(
    version: str, planned: PlannedSession, typed: PlannedDetails, shown: PlannedDetails
) -> None:
    stored = asdict(PlannedDetails.of(planned))
    check_version(version, stored, asdict(typed), lambda: shown.differences(typed))


def _check_room(agenda: Agenda) -> None:
    if agenda.size >= MOST_PLANNED:
        raise Refusal(Message("A campaign plans at most {n} sessions ahead.", n=MOST_PLANNED))


def _next_of(agenda: Agenda, planned_id: str) -> Occurrence:
    if dates := agenda.dates_of(planned_id):
        return dates[0]
    raise Refusal(GONE)


def _next_to_end(agenda: Agenda, planned_id: str) -> Occurrence:
    """Tonight's date is still listed after its stated end, so pass it over if another follows."""
    to_end = (each for each in agenda.dates_of(planned_id) if each.ends >= timezone.now())
    return next(to_end, None) or _next_of(agenda, planned_id)


def _has_earlier_dates(date: Occurrence) -> bool:
    """Whether it is one of a series that has already met. Calendars must keep those evenings."""
    planned = date.planned
    return not planned.is_vote and next(occurrences(planned, _first(planned).starts)) != date


def _past_of_series(upcoming: Occurrence) -> PlannedSession | None:
    """An unsaved copy of its series that ends with the last evening played, if there was one."""
    planned = upcoming.planned
    # Tonight's date is listed for some hours after its stated end, unless the session is ended.
    has_ended = planned.repeat_weeks and not planned.is_vote and upcoming.ends < timezone.now()
    if not (has_ended or _has_earlier_dates(upcoming)):
        return None
    until = upcoming.day if has_ended else upcoming.day - timedelta(days=1)
    answers = {key: said for key, said in planned.answers.items() if key[:10] <= until.isoformat()}
    return PlannedSession(
        **planned.columns() | {"id": new_id(), "until": until, "answers": answers}
    )


def _leave_out(act: Act, date: Occurrence) -> None:
    planned = date.planned
    if planned.is_vote or not planned.repeat_weeks:
        raise Refusal(GONE)
    planned.skipped = [*planned.skipped, date.day.isoformat()]
    act.save(planned)


def _first(planned: PlannedSession) -> Occurrence:
    return Occurrence(planned, planned.times[0])


def _summary(planned: PlannedSession) -> Text:
    return joined(planned.title, planned.place, repetition(planned.repeat_weeks))
