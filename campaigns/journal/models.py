from django.db import models
from django.db.models import Q
from django.db.models.functions import Abs
from django.utils import timezone

from campaigns.models import Campaign, Member

# The journal is read newest first, by this and not by the bare id. Ordered by the id, PostgreSQL
# walks the primary key back through every other campaign's newer rows to find a quiet one's.
PLACE = Abs("id")
NEWEST_FIRST = PLACE.desc()


class Undo(models.TextChoices):
    """Who may take an action back."""

    OWN = "own"  # whoever did it, while it is their latest; and any referee
    REFEREE = "referee"
    NOBODY = "nobody"


class Action(models.Model):
    """One thing that somebody did, with the before and after of every row that it changed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="actions")
    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+", db_index=False)
    actor_name = models.CharField(max_length=80)
    at = models.DateTimeField(default=timezone.now)
    changes = models.JSONField(default=list)
    undo = models.CharField(max_length=10, choices=Undo, default=Undo.NOBODY)
    subjects = models.PositiveIntegerField(default=0)  # how many characters or entries it tells of
    undone = models.BooleanField(default=False)
    # A repeat of the request with this token changes nothing, and is given the same result.
    token = models.CharField(max_length=64, blank=True)
    result = models.JSONField(null=True)

    class Meta:
        indexes = [models.Index("actor", NEWEST_FIRST, name="actions_by_actor")]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "token"], condition=~Q(token=""), name="token_used_once"
            )
        ]


class Event(models.Model):
    """A sentence of history, with the names and numbers of its moment."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    action = models.ForeignKey(Action, models.CASCADE, related_name="events")
    topic = models.CharField(max_length=20)
    subject = models.CharField(max_length=60, blank=True)  # a character's id, or an entry's key
    message = models.JSONField()
    detail = models.JSONField(default=str)
    referee_detail = models.JSONField(default=str)
    # A secret event is read by referees, and by `reader` if there is one.
    secret = models.BooleanField(default=False)
    reader = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index("campaign", NEWEST_FIRST, name="events_by_campaign"),
            models.Index("campaign", "subject", NEWEST_FIRST, name="events_by_subject"),
            models.Index(fields=["campaign", "topic", "-id"]),
        ]
