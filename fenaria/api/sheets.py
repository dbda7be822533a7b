"""A character's sheet as the API gives it: all that its reader may know, and nothing more."""

from typing import Any

from ninja import Schema
from pydantic import Field

from campaigns.core.wording import render_message
from campaigns.library.selectors.entries import may_read
from campaigns.models import Member
from fenaria.api.schemas import Problem, problems_of
from rules.bearers import Bearer
from rules.library import Library
from rules.rekeying import rekeyed
from rules.system import AnySheet
from rules.vitals import Timer

UNREVEALED = "unrevealed"


class Part(Schema):
    amount: int
    source: str


class Held(Schema):
    key: str
    name: str
    subject: str
    free: bool
    waiting: bool


class Resource(Schema):
    left: int
    maximum: int


class Condition(Schema):
    key: str
    name: str
    stacks: int
    turns: int | None = Field(description="Left, if it counts turns")
    seconds: int | None = Field(description="Of game time left, if it counts that")


class Action(Schema):
    key: str
    name: str
    rule: str
    trigger: bool = Field(description="Whether it is set off, in place of being used")


class Figures(Schema):
    values: dict[str, int] = Field(description="A resource's is its maximum")
    names: dict[str, str] = Field(description="Of each value, since a referee's own has an id")
    breakdowns: dict[str, list[Part]]
    resources: dict[str, Resource]
    conditions: list[Condition]
    actions: list[Action]


class Companion(Figures):
    id: str
    name: str
    ridden: bool


class Sheet(Figures):
    holdings: list[Held]
    companions: list[Companion]
    problems: list[Problem]
    state: dict[str, Any] = Field(description="Damage and gear, or pools and drains")


def sheet_for(member: Member, sheet: AnySheet) -> dict[str, Any]:
    library = sheet.library.revealed if member.is_referee else sheet.library
    companions = [
        _figures(member, found[1], library)
        | {"id": owned.id, "name": found[0].name, "ridden": owned.ridden}
        for owned in sheet.state.companions
        if (found := member.campaign.system.companion(sheet, owned))
        and may_read(member, library[owned.entry])
    ]
    holdings = [
        {
            "key": held.entry.key,
            "name": render_message(held.entry.title),
            "subject": held.subject,
            "free": held.given or held.giver is not None,
            "waiting": held.waiting,
        }
        for held in sheet.holdings
        if not held.given or may_read(member, held.entry)
    ]
    return _figures(member, sheet.bearer, library) | {
        "holdings": holdings,
        "companions": companions,
        "problems": problems_of(sheet),
        "state": _state(member, sheet),
    }


def _figures(member: Member, bearer: Bearer, library: Library) -> dict[str, Any]:
    own = (*bearer.custom_values, *(gauge.entry for gauge in bearer.resources.values()))
    values = {e.key: bearer.value(e.key) for e in own if may_read(member, e)} | bearer.values
    timers = bearer.vitals.timers
    return {
        "values": {key: value.total for key, value in values.items()},
        "names": {key: render_message(library.label(key)) for key in values},
        "breakdowns": {
            key: [{"amount": n, "source": render_message(source)} for n, source in value.parts]
            for key, value in values.items()
        },
        "resources": {
            key: {"left": gauge.left, "maximum": gauge.most}
            for key, gauge in bearer.resources.items()
            if key in values
        },
        "conditions": [
            {"key": each.key, "name": render_message(each.title)}
            | timers.get(each.key, Timer()).model_dump(include={"stacks", "turns", "seconds"})
            for each in bearer.conditions
            if may_read(member, each)
        ],
        "actions": [
            {
                "key": each.key,
                "name": render_message(each.title),
                "rule": render_message(each.action.describe(library)),
                "trigger": each.action.trigger is not None,
            }
            for each in bearer.actions()
            if may_read(member, each.held.entry)
        ],
    }


def _state(member: Member, sheet: AnySheet) -> dict[str, Any]:
    """A hidden condition or resource is left out. A hidden item stays, but is not named."""
    entries = sheet.library.with_dependencies(sheet.state.uses())
    hidden = {entry.key: UNREVEALED for entry in entries if not may_read(member, entry)}
    state: dict[str, Any] = _public(rekeyed(sheet.state, hidden).to_json())
    return state


def _public(part: Any) -> Any:
    """Timers hold their casters' numbers, and uses can tell what a hidden entry does."""
    if isinstance(part, dict):
        private = (UNREVEALED, "timers", "used")
        return {key: _public(value) for key, value in part.items() if key not in private}
    return (
        [_public(each) for each in part if each != UNREVEALED] if isinstance(part, list) else part
    )
