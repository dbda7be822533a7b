from django.db import models

from campaigns.models import Campaign
from campaigns.rows import Row


class GameSession(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    date = models.DateField()
    title = models.CharField(max_length=120, blank=True)
    recap = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["date", "created"]
        indexes = [models.Index(fields=["campaign", "date", "created"])]
