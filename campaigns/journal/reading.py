"""The journal as one member may read it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from campaigns.journal.models import Event, Undo
from campaigns.journal.undo import latest_by
from campaigns.models import Member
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
    events = Event.objects.filter(campaign_id=member.campaign_id)
    return events if member.is_referee else events.filter(Q(secret=False) | Q(reader=member))


def lines(member: Member, events: QuerySet[Event], limit: int) -> list[Line]:
    """The newest of some `visible_to` events. One line of an action offers its undo."""
    found: list[Line] = []
    own: Line | None = None
    for row in events.order_by("-id").values_list(*COLUMNS)[:limit]:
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
