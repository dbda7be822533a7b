"""The journal as one member may read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from itertools import islice
from typing import Any, NamedTuple, cast

from django.db.models import IntegerField, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.journal.audiences import only
from campaigns.journal.events import sentence_of, tells_of_import
from campaigns.journal.models import NEWEST_FIRST, Action, Event, Undo
from campaigns.models import Campaign, Member
from campaigns.shared_reads import shared
from rules.messages import Text, from_json

EVENT_COLUMNS = (
    *("id", "topic", "kind", "data", "subject", "detail", "referee_detail", "secret", "readers"),
    "action_id",
)
ACTION_COLUMNS = ("actor", "actor_name", "at", "undo", "undone", "subjects", "reverts")
COLUMNS = (*EVENT_COLUMNS, *(f"action__{name}" for name in (*ACTION_COLUMNS, "reverts__undone")))
# `latest_action_by` each row's actor. As a `Subquery`, it takes longer to compile than to run.
LATEST = RawSQL(
    "SELECT own.id FROM journal_action own WHERE own.actor_id = journal_action.actor_id"
    " AND NOT own.undone ORDER BY ABS(own.id) DESC LIMIT 1",
    (),
    IntegerField(),
)
SPARE_LINES = 6  # in case some are secret

LineRow = dict[str, Any]  # by those columns


@dataclass
class Line:
    """Its sentences are made when they are read, since a page shows few of them afresh."""

    id: int
    action: int
    topic: str
    kind: str
    data: dict[str, Any]  # its sentence's values, and any others, as they are stored
    subject: str
    who: str
    own: bool  # the reader did it
    at: datetime
    stored_detail: Any  # the one that is for this reader
    secret: bool
    undone: bool
    subjects: int  # of its whole action, all of which an undo reverses
    # What its button would undo or redo: its own action or, for an undo or a redo, the original.
    target: int
    can_undo: bool
    can_redo: bool

    @property
    def is_reversal(self) -> bool:
        return self.target != self.action

    @property
    def is_import(self) -> bool:
        return tells_of_import(self.kind, self.data)

    @cached_property
    def message(self) -> Text:
        return sentence_of(self.kind, self.data)

    @cached_property
    def detail(self) -> Text:
        return cast(Text, from_json(self.stored_detail))

    @property
    def what(self) -> Text:
        """What its button would undo or redo."""
        return from_json(self.data.get("what", "")) if self.is_reversal else self.message


def latest_action_by(member: Member) -> QuerySet[Action, int]:
    """The id of the one action that a player could undo."""
    own = Action.objects.filter(actor=member.id, undone=False).order_by(NEWEST_FIRST)
    return own.values_list("id", flat=True)[:1]


class Wanted(NamedTuple):
    """Which events a list holds. What is left empty narrows nothing."""

    subject: str = ""
    topics: tuple[str, ...] = ()
    kinds_left_out: tuple[str, ...] = ()

    def rows(self) -> Any:
        rows = _rows_of(self.topics, self.kinds_left_out)
        return rows.filter(subject=self.subject) if self.subject else rows

    def includes(self, row: LineRow) -> bool:
        return (
            self.subject in ("", row["subject"])
            and (not self.topics or row["topic"] in self.topics)
            and row["kind"] not in self.kinds_left_out
        )


def latest_lines(member: Member, limit: int, **narrowed: Any) -> list[Line]:
    """As for `Wanted`. Most members find theirs among a few more that are read for everyone."""
    wanted = Wanted(**narrowed)
    latest = _latest_rows(member.campaign, limit + SPARE_LINES, wanted)
    visible = (e for e in latest if not e["secret"] or only(*e["readers"]).visible_to(member))
    found = _lines(member, islice(visible, limit))
    if len(found) < limit and len(latest) == limit + SPARE_LINES:
        return _lines(member, wanted.rows().visible_to(member)[:limit])
    return found


@shared
def _latest_rows(campaign: Campaign, limit: int, wanted: Wanted) -> list[LineRow]:
    return list(wanted.rows().filter(campaign=campaign.id)[:limit])


def carry_lines_over(before: Campaign, after: Campaign, events: list[Event]) -> None:
    """Put a new action's events at the head of the lists that are kept. It must undo nothing."""
    new = [_row_of_new(event) for event in reversed(events)]

    def followed(row: LineRow) -> LineRow:
        is_actors = new and row["action__actor"] == new[0]["action__actor"]
        return row | {"latest": new[0]["action_id"]} if is_actors else row

    def amend(rows: list[LineRow], limit: int, wanted: Wanted) -> list[LineRow]:
        return [*filter(wanted.includes, new), *map(followed, rows)][:limit]

    _latest_rows.carry_over(before, after, amend)


def _row_of_new(event: Event) -> LineRow:
    row = {name: event.serializable_value(name) for name in EVENT_COLUMNS}
    row |= {f"action__{name}": event.action.serializable_value(name) for name in ACTION_COLUMNS}
    return row | {"action__reverts__undone": None, "latest": event.action_id}


def others_doings(member: Member, limit: int, **narrowed: Any) -> list[Line]:
    """The latest lines, without the member's own or whatever was undone."""
    return _lines(member, _others_rows(member.campaign, member, limit, Wanted(**narrowed)))


@shared
def _others_rows(campaign: Campaign, member: Member, limit: int, wanted: Wanted) -> list[LineRow]:
    standing = wanted.rows().visible_to(member).filter(action__undone=False)
    return list(standing.exclude(action__actor=member.id)[:limit])


def lines(member: Member, events: QuerySet[Event], limit: int) -> list[Line]:
    """The newest of some events that the member may see. One line of an action has its button."""
    return _lines(member, _rows(events)[:limit])


def _rows(events: QuerySet[Event]) -> Any:
    return events.order_by(NEWEST_FIRST).values(*COLUMNS, latest=LATEST)


@cache
def _rows_of(topics: tuple[str, ...], kinds_left_out: tuple[str, ...]) -> Any:
    """Most pages filter one of these, and building it takes longer than running it."""
    events = Event.objects.filter(topic__in=topics) if topics else Event.objects.all()
    return _rows(events.exclude(kind__in=kinds_left_out))


def _lines(member: Member, rows: Iterable[LineRow]) -> list[Line]:
    found: list[Line] = []
    for row in rows:
        own = row["action__actor"] == member.id
        action, undo, original = row["action_id"], row["action__undo"], row["action__reverts"]
        if member.is_referee:
            allowed = undo != Undo.NOBODY
        else:
            allowed = undo == Undo.OWN and own and action == row["latest"] and member.plays
        first = not found or found[-1].action != action
        offered = allowed and first and not row["action__undone"] and not member.campaign.archived
        line = Line(
            id=row["id"],
            action=action,
            topic=row["topic"],
            kind=row["kind"],
            data=row["data"],
            subject=row["subject"],
            who=row["action__actor_name"],
            own=own,
            at=row["action__at"],
            stored_detail=(member.is_referee and row["referee_detail"]) or row["detail"],
            secret=row["secret"],
            undone=row["action__undone"],
            subjects=row["action__subjects"],
            target=original or action,
            can_undo=offered and not row["action__reverts__undone"],
            can_redo=offered and bool(row["action__reverts__undone"]),
        )
        found.append(line)
    return found


def was_numbered_openly(event_id: int) -> bool:
    """Whether it is from version 0.1.0. Trying any later number would find out the gaps."""
    from_there = Event.objects.filter(id__gte=event_id).order_by("id")
    return from_there.values_list("action__version", flat=True).first() == 1


def headline(member: Member, action_id: int) -> Text:
    """The one sentence that best names an action, or nothing if the member may see none."""
    events = Event.objects.visible_to(member).filter(action=action_id).select_related("action")
    events = events.only("kind", "data", "action__subjects")
    if not (first := events.order_by("id").first()):
        return ""
    about_all = events.filter(subject="").last() if first.action.subjects > 1 else None
    return (about_all or first).sentence
