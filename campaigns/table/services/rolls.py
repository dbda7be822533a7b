"""Storing rolls. What a roll holds, and what it means, is each game's own."""

from collections.abc import Iterable

from django.utils import timezone

from campaigns.journal.actions import Act
from campaigns.table.models import Roll, Stage, StoredReplay
from campaigns.table.scene import AnyScene
from rules.messages import Message, Refusal
from rules.records import Record
from rules.table.actors import Actor

KEPT = 50  # of each roller's finished rolls; older ones are history alone
CLEARED_EVERY = 7  # changes, so that few rolls wait for it
KEPT_REPLAYS = 200  # in a campaign


def new_rolls(act: Act, rollers: Iterable[Actor], *, secret: bool = False) -> list[Roll]:
    """An unsaved row for each roller, with room made for it."""
    if secret and not act.member.is_referee:
        raise Refusal(Message("Only the referee rolls in secret."))
    if act.member.changes_seen % CLEARED_EVERY == 0:
        Roll.objects.finished_beyond(act.campaign.id, KEPT).delete()
    return [
        Roll(
            campaign=act.campaign,
            character_id=None if roller.is_npc else (roller.owner or roller).id,
            companion=roller.id if roller.owner else "",
            npc=roller.id if roller.is_npc else "",
            secret=secret,
        )
        for roller in rollers
    ]


def store_roll(act: Act, row: Roll, roll: Record, stage: Stage = Stage.ROLLED) -> None:
    """It becomes its roller's latest."""
    row.definition, row.stage, row.at = roll.to_json(), stage, timezone.now()
    act.save(row)


def keep_rolls(act: Act, scene: AnyScene, replaced: Roll | None = None) -> list[Roll]:
    """Store the tests and checks that the party has made in this move.

    One that was made again takes the place of the `replaced` in its group.
    """
    kept = []
    for happening in scene.table.happened:
        roller = scene.fighters.get(happening.who)
        is_again = replaced is not None and replaced.who == happening.who
        if happening.roll and roller and (is_again or not roller.is_npc):
            (row,) = new_rolls(act, [roller])
            if replaced and is_again:
                row.group, row.opposing = replaced.group, replaced.opposing
            stage = Stage.TIED if happening.outcome == "tie" else Stage.ROLLED
            store_roll(act, row, happening.roll, stage)
            kept.append(row)
    return kept


def delete_rolls(act: Act, rows: Iterable[Roll]) -> None:
    with act.batch():
        for row in rows:
            act.delete(row)


def store_replays(act: Act, scene: AnyScene) -> None:
    """What it takes to make this move's rolls again. A roll in secret is never made again."""
    replays = {} if scene.in_secret else scene.table.replays()
    used = {each.who for each in scene.table.happened if each.kind == "roll.again"}
    if rollers := used | replays.keys():
        newest_first = act.campaign.replays.order_by("-at").values_list("id", flat=True)
        StoredReplay.objects.filter(id__in=list(newest_first[KEPT_REPLAYS:])).delete()
    for who in sorted(rollers):
        definition = replays[who].to_json() if who in replays else {}
        act.save(StoredReplay(campaign=act.campaign, who=who, definition=definition))


def make_public(act: Act, row: Roll) -> None:
    """Its roller's earlier secret rolls go, or the last of them would take its Reveal button."""
    same_roller = act.campaign.rolls.filter(
        character=row.character_id, companion=row.companion, npc=row.npc, group=""
    )
    delete_rolls(act, same_roller.filter(secret=True, stage=Stage.ROLLED).exclude(id=row.id))
    row.secret = False
