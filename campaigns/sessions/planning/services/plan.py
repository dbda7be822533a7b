"""Preparing the evening, running it, and jotting notes in play. All of it is secret."""

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.events import EventKind
from campaigns.sessions.planning.lines import LINKED, Kind, show_lines, targets_of
from campaigns.sessions.planning.models import LONGEST_LINE, MOST_LINES, PlanLine
from campaigns.sessions.planning.selectors import open_lines
from campaigns.table.services.bestiary import run_encounter
from campaigns.table.talk.services import draw_from_table
from campaigns.world.mentions.reading import editable
from campaigns.world.pictures.services.showing import show_page
from campaigns.world.services.mentions import store_mentions
from rules.field_specs import Difference
from rules.messages import Message, Refusal

ADDED = EventKind("sessions.line_added", "A line was added to the plan")
JOTTED = EventKind("sessions.jotted", "A note was jotted")
EDITED = EventKind("sessions.line_edited", "The plan was changed")
DONE = EventKind("sessions.line_done", "A line of the plan is done")
REMOVED = EventKind("sessions.line_removed", "A line was taken out of the plan")
GONE = Message("That line is no longer in the plan.")


@action(Who.REFEREE)
def add_line(act: Act, text: str, kind: str = Kind.STEP, target: str = "") -> str:
    positions = list(open_lines(act.campaign).values_list("position", flat=True))
    if len(positions) >= MOST_LINES:
        message = Message("A plan holds at most {n} lines and notes.", n=MOST_LINES)
        raise Refusal(message, "text")
    line = PlanLine(campaign=act.campaign, position=max(positions, default=0) + 1)
    line.text = _stored(act, text)
    _link(act, line, kind, target)
    act.save(line)
    _log(act, JOTTED if kind == Kind.NOTE else ADDED, line)
    return line.id


@action(Who.REFEREE)
def edit_line(act: Act, line_id: str, text: str, kind: str, target: str, version: str) -> None:
    line = _found(act, line_id)
    saved, before = line.version, line.text
    line.text = _stored(act, text, before)
    _link(act, line, Kind.NOTE if line.kind == Kind.NOTE else kind, target)

    def differences() -> list[Difference]:
        return [(Message("Text"), editable(before, act.member), text)]

    check_version(version, saved, line.version, differences)
    if line.version != saved:
        act.save(line)
        _log(act, EDITED, line)


@action(Who.REFEREE)
def set_done(act: Act, line_id: str, *, done: bool) -> None:
    line = _found(act, line_id)
    if line.done != done:
        line.done = done
        act.save(line)
        _log(act, DONE if done else EDITED, line)


@action(Who.REFEREE)
def move_line(act: Act, line_id: str, before: str) -> None:
    """Swap a line with an earlier one. A second tap moves nothing."""
    line, other = _found(act, line_id), _found(act, before)
    if line.position > other.position:
        line.position, other.position = other.position, line.position
        act.save(line)
        act.save(other)
        _log(act, EDITED, line)


@action(Who.REFEREE)
def remove_line(act: Act, line_id: str) -> None:
    if line := act.campaign.plan_lines.filter(id=line_id).first():
        _log(act, REMOVED, line)
        act.delete(line)


@action(Who.REFEREE)
def run_line(act: Act, line_id: str) -> None:
    """Send in its encounter, show its page, or draw in secret from its table, and tick it."""
    line = _found(act, line_id)
    if line.kind not in LINKED or not targets_of(act.member, line.kind, [line.target]):
        raise Refusal(Message("What that line leads to has been deleted."))
    if line.kind == Kind.PAGE:
        show_page(act, line.target)
    elif line.kind == Kind.TABLE:
        draw_from_table(act, line.target, secret=True)
    elif line.done:
        raise Refusal(Message("That encounter has been run. Untick its line to run it again."))
    else:
        run_encounter(act, line.target)
    set_done(act, line.id, done=True)


def _found(act: Act, line_id: str) -> PlanLine:
    if line := open_lines(act.campaign).filter(id=line_id).first():
        return line
    raise Refusal(GONE)


def _stored(act: Act, typed: str, before: str = "") -> str:
    return store_mentions(act, typed, before, audience=REFEREES, longest=LONGEST_LINE)


def _link(act: Act, line: PlanLine, kind: str, target: str) -> None:
    if kind in LINKED and not targets_of(act.member, kind, [target]):
        raise Refusal(Message("That has been deleted. Choose something else."), "link")
    line.kind, line.target = kind, target if kind in LINKED else ""
    if not line.text and not line.target:
        raise Refusal(Message("Write something first."), "text")


def _log(act: Act, kind: EventKind, line: PlanLine) -> None:
    steps, notes = show_lines(act.member, [line])
    act.log_event(kind(), detail=(steps or notes)[0].words, audience=REFEREES)
