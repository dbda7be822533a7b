from functools import cached_property

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.queries import compiled
from campaigns.rows import Row
from characters.models import Character
from rules.fenaria.attempts import Attempt
from rules.fenaria.fighters import Npc


class Stage(models.TextChoices):
    CALLED = "called"
    TIED = "tied"
    ROLLED = "rolled"


class Roll(Row):
    """A test that can still be acted on: one that waits, or someone's latest."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="rolls")
    npc = models.CharField(max_length=16, blank=True)  # its id in the fight
    stage = models.CharField(max_length=10, choices=Stage)
    secret = models.BooleanField(default=False)
    definition = models.JSONField()
    at = models.DateTimeField(default=timezone.now)

    @property
    def who(self) -> str:
        return self.character_id or self.npc

    @property
    def attempt(self) -> Attempt:
        return Attempt.model_validate(self.definition)


@compiled
def rolls_in(campaign_id: str) -> models.QuerySet[Roll]:
    return Roll.objects.filter(campaign=campaign_id).order_by("at")


class StoredFight(Row):
    """The fight under way, as one `scene.FightState`, so that every move is one change."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="fight")
    state = models.JSONField()


class Beast(Row):
    """An NPC in the bestiary. A fight takes copies, so editing it changes no fight."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="beasts")
    definition = models.JSONField()
    created = models.DateTimeField(default=timezone.now)

    @cached_property
    def npc(self) -> Npc:
        return Npc.model_validate(self.definition)


class Encounter(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    counts = models.JSONField()  # a beast's id → how many; a deleted beast is passed over
    hidden = models.BooleanField(default=False)
