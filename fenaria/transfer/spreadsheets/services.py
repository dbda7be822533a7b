"""Importing a table: all or nothing, with the reading and planning done outside the lock."""

from collections.abc import Mapping

from django.utils.module_loading import import_string

from campaigns.games import Game
from campaigns.journal.actions import Act, Who, action
from campaigns.models import Member
from campaigns.quota import check_quota
from fenaria.transfer.plans import TablePlan
from fenaria.transfer.spreadsheets.reading import read_table
from fenaria.transfer.spreadsheets.sources import Source
from fenaria.transfer.spreadsheets.tables import Table
from fenaria.transfer.spreadsheets.xp.plan import XP
from rules.messages import Message, Refusal

ATTEMPTS = 3
BYTES_A_ROW = 500  # roughly, with its line in the journal


class OutOfDate(Exception):
    """The campaign changed between the planning and the lock."""


def tables_for(game: Game) -> dict[str, Table]:
    return {**{kind: import_string(path) for kind, path in game.spreadsheets.items()}, "xp": XP}


def import_table(member: Member, table: Table, source: Source, answers: Mapping[str, str]) -> int:
    """Returns how many rows changed something."""
    for _ in range(ATTEMPTS):
        reading = read_table(source, table.layout, answers)
        plan = table.plan(member, reading)
        if reading.questions.any_open:
            raise Refusal(Message("Answer the questions first. Nothing was imported."))
        check_quota(member.campaign, adding=plan.changes * BYTES_A_ROW)
        plan.prepare()
        try:
            return apply_plan(member, plan)
        except OutOfDate:
            member.campaign.refresh_from_db()
    raise Refusal(Message("The campaign kept changing, so nothing was imported. Try again."))


@action(Who.REFEREE)
def apply_plan(act: Act, plan: TablePlan) -> int:
    if not plan.is_current(act.campaign):
        raise OutOfDate
    if changes := plan.changes:
        plan.apply(act)
    return changes
