from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models.expressions import RawSQL
from django.utils import timezone

from campaigns.models import FIGHT, ROLLS, WAITING, Campaign, Member
from campaigns.rows import Amendment, Columns, Row
from characters.models import Character

MOST_NPCS = 40  # from the bestiary, in one fight or encounter
MOST_BEASTS = 200
MOST_ENCOUNTERS = 100


class Stage(models.TextChoices):
    CALLED = "called"
    TIED = "tied"
    ROLLED = "rolled"


# Written out, because Django takes ten times as long to compile a filtered window as this takes
# to run, and every roll and every table's page needs one.
AGED_ROLLS = """
    SELECT id FROM (
        SELECT id, stage, ROW_NUMBER() OVER (
            PARTITION BY character_id, companion, npc, secret, stage = 'called' ORDER BY at DESC
        ) AS age
        FROM play_roll WHERE campaign_id = %s AND ({among})
    ) AS aged WHERE {wanted}
"""


class RollQuerySet(models.QuerySet["Roll"]):
    """A roll's age is 1 if it is its roller's latest. Secret rolls and calls are counted apart."""

    def still_open(self, campaign_id: str) -> Self:
        """All that wait, and everyone's latest. Only its group shows an extra's finished roll."""
        among, wanted = "extra IS NULL OR stage <> 'rolled'", "age = 1 OR stage <> 'rolled'"
        return self._aged(among, wanted, campaign_id)

    def latest_public(self, campaign_id: str) -> Self:
        return self._aged("NOT secret AND stage <> 'called'", "age = 1", campaign_id)

    def finished_beyond(self, campaign_id: str, age: int) -> Self:
        return self._aged("stage = 'rolled'", "age > %s", campaign_id, age)

    def _aged(self, among: str, wanted: str, *params: str | int) -> Self:
        return self.filter(id__in=RawSQL(AGED_ROLLS.format(among=among, wanted=wanted), params))


class Roll(Row):
    """A roll that waits, or a recent one. Each has its own row, so that any can be undone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="rolls")
    companion = models.CharField(max_length=80, blank=True, default="")  # of that character
    npc = models.CharField(max_length=16, blank=True)  # its id in the fight, or as an extra
    extra = models.JSONField(null=True)  # `npc` and `number`, of one who came for this test alone
    group = models.CharField(
        max_length=16, blank=True, default=""
    )  # shared by those tested at once
    opposing = models.BooleanField(default=False)  # on the second side of an opposed test
    first_wins_ties = models.BooleanField(null=True)  # the referee's ruling on that test
    stage = models.CharField(max_length=10, choices=Stage)
    secret = models.BooleanField(default=False)
    definition = models.JSONField()
    at = models.DateTimeField(default=timezone.now)

    objects = RollQuerySet.as_manager()
    stamp_names = {ROLLS, WAITING}

    def changes_texts(self, campaign: Any, before: Columns | None, after: Columns | None) -> bool:
        return False

    def spares(self, campaign: Any, before: Columns | None, after: Columns | None) -> set[str]:
        stages = {each["stage"] for each in (before, after) if each}
        return {WAITING} if stages == {Stage.ROLLED} else set()

    def amendment(
        self, campaign: Any, before: Columns | None, after: Columns | None
    ) -> Amendment | None:
        """Among those `still_open`, a new roll that is over takes the place of the last such."""
        if before or self.stage != Stage.ROLLED or self.extra is not None:
            return None
        new, replaced = self.as_loaded(), (self.who, self.secret, Stage.ROLLED)
        return lambda rows: [*(e for e in rows if (e.who, e.secret, e.stage) != replaced), new]

    @property
    def who(self) -> str:
        return self.companion or self.character_id or self.npc

    def visible_to(self, member: Member) -> bool:
        return member.is_referee or not (self.secret or self.npc)

    def topics(self, columns: Collection[str]) -> set[str] | None:
        """A roll that waits, or that was waited for, is the whole table's business."""
        is_over_at_once = self.loaded is None and self.stage == Stage.ROLLED
        return {self.character_id} if self.character_id and is_over_at_once else None


class StoredReplay(Row):
    """How to put back a roll and make it again. Only a roller's latest counts, and it is secret."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="replays")
    who = models.CharField(max_length=80)
    definition = models.JSONField()  # empty once there is no roll to make again
    at = models.DateTimeField(default=timezone.now)

    edited = False

    def changes_texts(self, campaign: Any, before: Columns | None, after: Columns | None) -> bool:
        return False


class StoredFight(Row):
    """The fight under way, as one record of its game, so that every move is one change."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="fight")
    state = models.JSONField()

    stamp_names = {FIGHT, WAITING}
    amendable = {"state"}
    undone_whole = ("state.turn", "state.places.*.acted")

    def spares(self, campaign: Any, before: Columns | None, after: Columns | None) -> set[str]:
        return {WAITING} if before and after else set()


class Beast(Row):
    """An NPC in the bestiary. A fight takes copies, so editing it changes no fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="beasts")
    definition = models.JSONField()
    created = models.DateTimeField(default=timezone.now)

    @cached_property
    def npc(self) -> Any:
        return self.campaign.system.npc.model_validate(self.definition)


Lineup = Sequence[tuple[Any, int]]  # each NPC, and how many of it


class Encounter(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    counts = models.JSONField()  # a beast's id → how many; a deleted beast is passed over
    hidden = models.BooleanField(default=False)

    @property
    def plan(self) -> dict[str, Any]:
        return {"name": self.name, "counts": self.counts, "hidden": self.hidden}
