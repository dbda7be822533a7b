from django.db import models

from campaigns.rows import Row
from campaigns.sessions.models import GameSession
from characters.models import Character


class Award(Row):
    """A line of the XP ledger: a session's award or, without a session, an adjustment."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="awards", db_index=False)
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="awards")
    xp = models.IntegerField()
    note = models.CharField(max_length=300, blank=True)
    brought_in = models.BooleanField(default=False)  # earned before the character came here
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["character", "xp"])]
        constraints = [
            models.UniqueConstraint(fields=["character", "session"], name="one_award_a_session")
        ]
