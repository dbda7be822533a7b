"""The kinds of table that can be imported, and the one action that imports any of them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.models import Campaign, Member
from fenaria.transfer.plans import Plan
from fenaria.transfer.spreadsheets import weapons, xp
from fenaria.transfer.spreadsheets.cells import Tabs
from fenaria.transfer.spreadsheets.reading import Layout, Reading
from fenaria.transfer.spreadsheets.weapon_plan import plan_weapons
from fenaria.transfer.spreadsheets.xp_plan import plan_xp
from rules.messages import Message, Refusal


class Table(NamedTuple):
    title: Message
    layout: Layout
    rows: Callable[[Reading], list[dict[str, Any]]]
    plan: Callable[[Member, Reading], Plan]
    page: str  # where what it brought can be seen
    needs: str = ""  # a kind of entry, which not every system has

    def suits(self, campaign: Campaign) -> bool:
        return not self.needs or self.needs in campaign.system.kinds


TABLES = {
    "weapons": Table(
        Message("Import weapons"), weapons.LAYOUT, weapons.rows, plan_weapons, "library", "weapon"
    ),
    "xp": Table(Message("Import XP"), xp.LAYOUT, xp.rows, plan_xp, "ledger"),
}


@action(Undo.REFEREE)
def import_table(act: Act, kind: str, tabs: Tabs, answers: Mapping[str, str]) -> int:
    """All or nothing. Returns how many rows changed something."""
    table = TABLES[kind]
    if not table.suits(act.campaign):
        raise Refusal(Message("This campaign's game has no weapons."))
    reading = Reading(tabs, table.layout, answers)
    plan = table.plan(act.member, reading)
    if reading.open_questions:
        raise Refusal(Message("Answer the questions first. Nothing was imported."))
    if plan.changes:
        plan.apply(act)
    return plan.changes
