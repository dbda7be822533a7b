"""The journal as one member may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet, Subquery

from campaigns.journal.models import NEWEST_FIRST, Event, Undo
from campaigns.journal.undo import latest_by
from campaigns.models import Member
from campaigns.queries import compiled
from rules.messages import Text, from_json

COLUMNS = (
    *("id", "action_id", "action__actor_name", "action__at", "action__undo", "action__undone"),
    *("action__subjects", "message", "detail", "referee_detail", "secret"),
)


@dataclass(slots=True)
class Line:
    id: int
    action: int
    who: str
    at: datetime
    message: Text
    detail: Text
    secret: bool
    undone: bool
    can_undo: bool
    subjects: int  # of its whole action, all of which an undo reverses


def visible_to(member: Member) -> QuerySet[Event]:
    return _visible(member.campaign_id, member.id, referee=member.is_referee)


def _visible(campaign_id: str, member_id: str, *, referee: bool) -> QuerySet[Event]:
    events = Event.objects.filter(campaign=campaign_id)
    return events if referee else events.filter(Q(secret=False) | Q(reader=member_id))


def latest_lines(
    member: Member,
    limit: int,
    *,
    subject: str = "",
    topics: tuple[str, ...] = (),
    news: bool = False,
) -> list[Line]:
    """What `lines` gives for the commonest filters, at a fraction of its cost.

    `news` leaves out the member's own doings, and whatever was undone.
    """
    shape = {"referee": member.is_referee, "about": bool(subject), "topics": topics, "limit": limit}
    return _read(member, _latest(member.campaign_id, member.id, subject, news=news, **shape))


@compiled
def _latest(campaign_id: str, member_id: str, subject: str, **shape: Any) -> QuerySet[Event, Any]:
    events = _visible(campaign_id, member_id, referee=shape["referee"])
    events = events.filter(subject=subject) if shape["about"] else events
    events = events.filter(topic__in=shape["topics"]) if shape["topics"] else events
    if shape["news"]:
        events = events.exclude(action__actor=member_id).filter(action__undone=False)
    return _newest(events, member_id, shape["limit"])


def _newest(events: QuerySet[Event], member_id: str, limit: int) -> QuerySet[Event, Any]:
    return events.order_by(NEWEST_FIRST).values_list(*COLUMNS, Subquery(latest_by(member_id)))[
        :limit
    ]


def lines(member: Member, events: QuerySet[Event], limit: int) -> list[Line]:
    """The newest of some `visible_to` events. One line of an action offers its undo."""
    return _read(member, _newest(events, member.id, limit))


def _read(member: Member, rows: Iterable[tuple[Any, ...]]) -> list[Line]:
    found: list[Line] = []
    for number, action, who, at, undo, undone, subjects, *told, own_latest in rows:
        message, detail, for_referees, secret = told
        if member.is_referee:
            detail = for_referees or detail
            allowed = undo != Undo.NOBODY
        else:
            allowed = undo == Undo.OWN and action == own_latest and member.plays
        first = not found or found[-1].action != action
        line = Line(
            id=number,
            action=action,
            who=who,
            at=at,
            message=from_json(message),
            detail=from_json(detail),
            secret=secret,
            undone=undone,
            can_undo=allowed and first and not undone and not member.campaign.archived,
            subjects=subjects,
        )
        found.append(line)
    return found
