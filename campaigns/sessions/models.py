from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.rows import Row
from rules.messages import Message

MOST_SESSIONS = 5000
LONGEST_TITLE = 120
LONGEST_RECAP = 20_000
LONGEST_RECAP_NOTE = 5000


class GameSession(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    date = models.DateField()
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    recap = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["date", "created"]
        indexes = [models.Index(fields=["campaign", "date", "created"])]

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.campaign_id, self.id])

    def earlier(self) -> "models.QuerySet[GameSession]":
        before = Q(date__lt=self.date) | Q(date=self.date, created__lt=self.created)
        return GameSession.objects.filter(before, campaign_id=self.campaign_id)

    @cached_property
    def number(self) -> int:
        """Its place by date, so a backdated session renumbers those after it."""
        return self.earlier().count() + 1

    @property
    def heading(self) -> Message:
        if self.title:
            return Message("Session {n}: {title}", n=self.number, title=self.title)
        return Message("Session {n}", n=self.number)


class RecapNote(Row):
    """What one player adds to a session's recap. Everyone reads it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="recap_notes")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="recap_notes")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=80)
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created", "id"]

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.campaign_id, self.session_id]) + f"#note-{self.id}"
