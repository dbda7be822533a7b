"""The referees' plan as it is shown, with what its lines lead to. Nobody else may be given it."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from django.urls import reverse
from markupsafe import Markup

from campaigns.core.wording import by_name
from campaigns.models import Member
from campaigns.sessions.planning.models import PlanLine
from campaigns.table.talk.selectors import drawable_tables
from campaigns.world.mentions.reading import Reader
from campaigns.world.models import Kind as PageKind
from rules.messages import Message, Text

Kind = PlanLine.Kind
LINKED = (Kind.ENCOUNTER, Kind.PAGE, Kind.TABLE)
VERBS: dict[str, Message] = {
    Kind.ENCOUNTER: Message("Run"),
    Kind.PAGE: Message("Show"),
    Kind.TABLE: Message("Roll"),
}
ROUTES: dict[str, str] = {Kind.ENCOUNTER: "edit_encounter", Kind.PAGE: "page", Kind.TABLE: "entry"}
DELETED = Message("something deleted")


class Target(NamedTuple):
    id: str
    title: Text


class ShownLine(NamedTuple):
    row: PlanLine
    text: Markup
    words: Text  # the line as plain text, to name its buttons
    target: Text  # the title of what it runs
    address: str  # of the same, while that exists
    verb: Text


class Plan(NamedTuple):
    steps: list[ShownLine]
    notes: list[ShownLine]


def targets_of(member: Member, kind: str, ids: Collection[str] | None = None) -> list[Target]:
    """What a line of this kind can lead to, or those of them that have these ids."""
    campaign, some = member.campaign, {} if ids is None else {"id__in": ids}
    if kind == Kind.TABLE:
        tables = (Target(table.key, table.title) for table in drawable_tables(member))
        return by_name(each for each in tables if ids is None or each.id in ids)
    if kind == Kind.ENCOUNTER:
        encounters = campaign.encounters.filter(**some).order_by("id")
        return by_name(map(Target._make, encounters.values_list("id", "name")))
    pages = list(campaign.pages.filter(**some).order_by("id").values_list("id", "title", "kind"))
    handouts = by_name(Target(id, title) for id, title, sort in pages if sort == PageKind.HANDOUT)
    others = by_name(Target(id, title) for id, title, sort in pages if sort != PageKind.HANDOUT)
    return [*handouts, *others]


def show_lines(
    member: Member, lines: Iterable[PlanLine], loaded: Mapping[str, list[Target]] = {}
) -> Plan:
    """A query for each kind of thing that they name, unless all of that kind are `loaded`."""
    rows = list(lines)
    reader, plan = Reader(member, [row.text for row in rows]), Plan([], [])
    titles: dict[tuple[str, str], Text] = {
        (kind, target.id): target.title
        for kind in LINKED
        if (ids := {row.target for row in rows if row.kind == kind})
        for target in (loaded[kind] if kind in loaded else targets_of(member, kind, ids))
    }
    for row in rows:
        title = titles.get((row.kind, row.target))
        target = title or (DELETED if row.kind in LINKED else "")
        line = ShownLine(
            row=row,
            text=reader.inline(row.text),
            words=reader.plain(row.text) or target,
            target=target,
            address=reverse(ROUTES[row.kind], args=[row.campaign_id, row.target]) if title else "",
            verb=VERBS[row.kind] if title else "",
        )
        (plan.notes if row.kind == Kind.NOTE else plan.steps).append(line)
    return plan
