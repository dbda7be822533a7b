"""A kind of table that can be imported. A game's adapter may add its own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from campaigns.models import Member
from fenaria.transfer.plans import TablePlan
from fenaria.transfer.spreadsheets.reading import Layout, Reading
from rules.messages import Message


class Table(NamedTuple):
    title: Message
    layout: Layout
    rows: Callable[[Reading], list[dict[str, Any]]]  # as `--dry-run` prints them
    plan: Callable[[Member, Reading], TablePlan]
    page: str  # where what it brought can be seen
