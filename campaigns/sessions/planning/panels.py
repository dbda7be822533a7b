"""What planning adds to the table."""

from typing import Any

from campaigns.models import Member
from campaigns.sessions.planning.lines import show_lines
from campaigns.sessions.planning.selectors import agenda_for, open_lines


def on_table(member: Member) -> dict[str, Any]:
    """For a referee."""
    campaign = member.campaign
    return {"plan": show_lines(member, open_lines(campaign)), "planned": agenda_for(campaign).next}
