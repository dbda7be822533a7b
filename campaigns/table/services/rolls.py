"""Storing rolls. What a roll holds, and what it means, is each game's own."""

from collections.abc import Iterable

from django.utils import timezone

from campaigns.journal.actions import Act
from campaigns.table.models import Roll, Stage
from campaigns.table.scene import Participant
from rules.messages import Message, Refusal
from rules.records import Record

KEPT = 50  # of each roller's finished rolls; older ones are history alone


def new_rolls(act: Act, rollers: Iterable[Participant], *, secret: bool = False) -> list[Roll]:
    """An unsaved row for each roller, with room made for it."""
    if secret and not act.member.is_referee:
        raise Refusal(Message("Only the referee rolls in secret."))
    finished = Roll.objects.filter(campaign=act.campaign, stage=Stage.ROLLED)
    Roll.objects.filter(id__in=finished.with_age().filter(age__gt=KEPT).values("id")).delete()
    return [
        Roll(
            campaign=act.campaign,
            character_id=None if roller.is_npc else roller.id,
            npc=roller.id if roller.is_npc else "",
            secret=secret,
        )
        for roller in rollers
    ]


def store_roll(act: Act, row: Roll, roll: Record, stage: Stage = Stage.ROLLED) -> None:
    """It becomes its roller's latest."""
    row.definition, row.stage, row.at = roll.to_json(), stage, timezone.now()
    act.save(row)


def delete_rolls(act: Act, rows: Iterable[Roll]) -> None:
    with act.batch():
        for row in rows:
            act.delete(row)


def make_public(act: Act, row: Roll) -> None:
    """Its roller's earlier secret rolls go, or the last of them would take its Reveal button."""
    same_roller = act.campaign.rolls.filter(character=row.character_id, npc=row.npc)
    delete_rolls(act, same_roller.filter(secret=True, stage=Stage.ROLLED).exclude(id=row.id))
    row.secret = False
