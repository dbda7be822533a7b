"""The end of the journal that a table shows, in any system."""

from campaigns.journal.selectors import Line, latest_lines
from campaigns.models import Member

LOG_LINES = 20


def table_log(member: Member) -> list[Line]:
    return latest_lines(member, LOG_LINES, topics=("play", "roll"))
