"""Who is coming, and how the table learns of it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.models import Event
from campaigns.models import Campaign, Member
from campaigns.sessions.planning.events import ANSWERED
from campaigns.sessions.planning.models import Answer, answer_key
from campaigns.sessions.planning.occurrences import Occurrence
from campaigns.sessions.planning.selectors import ENDED_LATE, Agenda, agenda_for, last_played
from campaigns.table.selectors import is_fighting
from campaigns.table.services.attendance import set_attendance
from characters.models import Status
from rules.messages import Message, Refusal

GONE = Message("That date has been changed, called off or played since. Look at the dates again.")
KEPT_FOR = timedelta(days=30)


def find_date(agenda: Agenda, planned_id: str, time: str) -> Occurrence:
    for each in agenda.dates_of(planned_id):
        if each.time == time:
            return each
    raise Refusal(GONE)


@action(Who.PLAYER)
def answer(act: Act, planned_id: str, time: str, reply: str) -> None:
    agenda, seat = agenda_for(act.campaign), act.member
    date = find_date(agenda, planned_id, time)
    if date.answers.get(seat.id) == reply:
        return
    planned, oldest = date.planned, (timezone.now() - KEPT_FOR).date().isoformat()
    recent = {key: said for key, said in planned.answers.items() if key >= oldest}
    planned.answers = recent | {answer_key(time, seat.id): reply}
    act.save(planned)
    act.log_event(ANSWERED[reply](name=seat.name, when=date.starts))
    if date is agenda.next and not _is_other_play_under_way(act.campaign, date):
        _mark(act, away=[seat.id] if reply == Answer.NO else [], among=[seat.id])


@action(Who.REFEREE)
def take_up_answers(act: Act) -> None:
    """Whoever has said no to the next session is away, and everyone else is here."""
    if date := agenda_for(act.campaign).next:
        _mark(act, away=date.saying(Answer.NO))


@contextmanager
def following_answers(act: Act) -> Iterator[Agenda]:
    """Around a change of dates, after which the next session may be one that others will miss."""
    agenda = agenda_for(act.campaign)
    before = _declining(agenda)
    yield agenda
    agenda = agenda_for(act.campaign)
    changed = before ^ _declining(agenda)
    if changed and not _is_other_play_under_way(act.campaign, agenda.next):
        _mark(act, away=_declining(agenda), among=changed)


def forget_answers(act: Act, seat: Member) -> None:
    """When its person leaves it, or stops playing."""
    for planned in act.campaign.planned_sessions.filter(answers__icontains=seat.id):
        planned.answers = {k: said for k, said in planned.answers.items() if seat.id not in k}
        act.save(planned)


def has_rolled_since(campaign_id: str, moment: datetime) -> bool:
    rolls = Event.objects.public().filter(campaign=campaign_id, topic="roll").order_by("-id")
    latest = rolls.values_list("action__at", flat=True).first()
    return bool(latest and latest > moment)


def _declining(agenda: Agenda) -> set[str]:
    return set(agenda.next.saying(Answer.NO)) if agenda.next else set()


def _is_other_play_under_way(campaign: Campaign, date: Occurrence | None) -> bool:
    """An answer must not send anyone away from an evening that is being played, or yet to end."""
    now = timezone.now()
    if date and now >= date.opens:
        return has_rolled_since(campaign.id, date.starts)
    last, since = last_played(campaign.id), now - ENDED_LATE
    since = max(since, last.created) if last else since
    return has_rolled_since(campaign.id, since) or is_fighting(campaign.id)


def _mark(act: Act, *, away: Collection[str], among: Collection[str] | None = None) -> None:
    """`away` and `among` are seats. The characters of those outside `among` stay as they are."""
    party = act.campaign.characters.filter(status=Status.ACTIVE)
    here, differs = [], False
    for id, seat, was_away in party.values_list("id", "player", "away"):
        is_away = seat in away if among is None or seat in among else was_away
        differs |= is_away != was_away
        here += [] if is_away else [id]
    if differs:
        set_attendance(act, here)
