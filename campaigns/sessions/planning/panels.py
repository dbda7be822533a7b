"""What planning adds to the table."""

from collections.abc import Iterable
from typing import Any

from django.utils.functional import SimpleLazyObject

from campaigns.models import Campaign, Member
from campaigns.sessions.planning.lines import Kind, Target, show_lines
from campaigns.sessions.planning.models import PlanLine
from campaigns.sessions.planning.selectors import next_with_absences, open_lines
from campaigns.shared_reads import shared_until_changed
from campaigns.table.models import Encounter


def on_table(member: Member, encounters: Iterable[Encounter]) -> dict[str, Any]:
    """For a referee. The plan is worded only if its markup is not kept."""
    campaign, lines = member.campaign, _open_lines(member.campaign)
    loaded = {Kind.ENCOUNTER.value: [Target(each.id, each.name) for each in encounters]}
    return {
        "plan": SimpleLazyObject(lambda: show_lines(member, lines, loaded)),
        "has_plan": any(each.kind != Kind.NOTE for each in lines),
        "planned": next_with_absences(campaign),
    }


@shared_until_changed(PlanLine)
def _open_lines(campaign: Campaign) -> list[PlanLine]:
    return list(open_lines(campaign))
