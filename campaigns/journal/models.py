from typing import Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Abs
from django.utils import timezone

from campaigns.journal.audiences import EVERYONE, Audience, only, read_by
from campaigns.journal.events import sentence_of
from campaigns.models import Campaign, Member
from rules.messages import Text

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
    version = models.PositiveSmallIntegerField(default=1)  # of the documents in `changes`
    undo = models.CharField(max_length=10, choices=Undo, default=Undo.NOBODY)
    subjects = models.PositiveIntegerField(default=0)  # how many characters or entries it tells of
    undone = models.BooleanField(default=False)
    # Of an undo or a redo, the original action. Each is marked undone when the next one follows.
    reverts = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="reversals")
    refreshes_pages = models.BooleanField(default=False)  # see `Act.refresh_pages`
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


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, member: Member) -> Self:
        """`Audience.visible_to`, as a query of the member's campaign."""
        events = self.filter(campaign=member.campaign_id)
        return events if member.is_referee else events.filter(Q(secret=False) | read_by(member.id))

    def public(self) -> Self:
        return self.filter(secret=False)

    def replace_reader(self, old_id: str, new_id: str | None) -> list[int]:
        """Pass one seat's private events to another, or to nobody, and return their ids."""
        events = list(self.filter(read_by(old_id)).only("campaign", "readers"))
        for event in events:
            event.readers = sorted(only(*{*event.readers} - {old_id}, new_id).readers)
        Event.objects.bulk_update(events, ["readers"], batch_size=200)
        return [event.id for event in events]


class Event(models.Model):
    """A line of history: its kind, and the names and numbers of its moment."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    action = models.ForeignKey(Action, models.CASCADE, related_name="events")
    topic = models.CharField(max_length=20)
    kind = models.CharField(max_length=60)
    data = models.JSONField(default=dict)
    subject = models.CharField(max_length=60, blank=True)  # a character's id, or an entry's key
    detail = models.JSONField(default=str)
    referee_detail = models.JSONField(default=str)
    secret = models.BooleanField(default=False)
    readers = models.JSONField(default=list)

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index("campaign", NEWEST_FIRST, name="events_by_campaign"),
            models.Index("campaign", "subject", NEWEST_FIRST, name="events_by_subject"),
            models.Index(fields=["campaign", "topic", "-id"]),
        ]

    @property
    def sentence(self) -> Text:
        return sentence_of(self.kind, self.data)

    @property
    def audience(self) -> Audience:
        return only(*self.readers) if self.secret else EVERYONE
