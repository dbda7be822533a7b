"""What planning adds to the table."""

from collections.abc import Iterable
from typing import Any

from campaigns.models import Member
from campaigns.sessions.planning.lines import Kind, Target, show_lines
from campaigns.sessions.planning.selectors import next_with_absences, open_lines
from campaigns.table.models import Encounter


def on_table(member: Member, encounters: Iterable[Encounter]) -> dict[str, Any]:
    """For a referee."""
    campaign = member.campaign
    loaded = {Kind.ENCOUNTER.value: [Target(each.id, each.name) for each in encounters]}
    plan = show_lines(member, open_lines(campaign), loaded)
    return {"plan": plan, "planned": next_with_absences(campaign)}
