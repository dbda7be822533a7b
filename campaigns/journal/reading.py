"""The journal as one member may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.journal.models import Event, Undo
from campaigns.journal.undo import latest_by
from campaigns.models import Member
from campaigns.queries import compiled
from rules.messages import Text, from_json

COLUMNS = (
    *("id", "action_id", "action__actor_id", "action__actor_name", "action__at"),
    *("action__undo", "action__undone", "message", "detail", "referee_detail", "secret"),
    "action__subjects",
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
    member: Member, limit: int, *, subject: str = "", topics: tuple[str, ...] = ()
) -> list[Line]:
    """What `lines` gives for the commonest filters, at a fraction of its cost."""
    shape = {"referee": member.is_referee, "about": bool(subject), "topics": topics, "limit": limit}
    return _read(member, _latest(member.campaign_id, member.id, subject, **shape))


@compiled
def _latest(campaign_id: str, member_id: str, subject: str, **shape: Any) -> QuerySet[Event, Any]:
    events = _visible(campaign_id, member_id, referee=shape["referee"])
    events = events.filter(subject=subject) if shape["about"] else events
    events = events.filter(topic__in=shape["topics"]) if shape["topics"] else events
    return _newest(events, shape["limit"])


def _newest(events: QuerySet[Event], limit: int) -> QuerySet[Event, Any]:
    return events.order_by("-id").values_list(*COLUMNS)[:limit]


def lines(member: Member, events: QuerySet[Event], limit: int) -> list[Line]:
    """The newest of some `visible_to` events. One line of an action offers its undo."""
    return _read(member, _newest(events, limit))


def _read(member: Member, rows: Iterable[tuple[Any, ...]]) -> list[Line]:
    found: list[Line] = []
    own: Line | None = None
    for row in rows:
        number, action, actor, who, at, undo, undone, message, detail, for_referees, secret, n = row
        detail = (for_referees or detail) if member.is_referee else detail
        open_to_undo = undo != Undo.NOBODY and not undone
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
            can_undo=member.is_referee and open_to_undo and first,
            subjects=n,
        )
        if own is None and actor == member.id and undo == Undo.OWN and not undone:
            own = line
        found.append(line)
    if own and member.plays and not member.is_referee:
        own.can_undo = latest_by(member) == own.action
    return found
