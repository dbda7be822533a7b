from typing import Any

from django.db import models
from django.utils import timezone

from campaigns.models import AWARDS
from campaigns.rows import Amendment, Columns, Row
from campaigns.sessions.models import GameSession
from characters.models import LONGEST_NAME, Character, Status

MOST_XP = 50_000
LONGEST_NOTE = 300


class Award(Row):
    """A line of the XP ledger: a session's award or, without a session, an adjustment.

    An award's note is for referees and the character's player. An adjustment's is public.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="awards", db_index=False)
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="awards")
    xp = models.IntegerField()
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    brought_in = models.BooleanField(default=False)  # earned before the character came here
    created = models.DateTimeField(default=timezone.now)

    stamp_names = {AWARDS}

    class Meta:
        indexes = [models.Index(fields=["character", "xp"])]
        constraints = [
            models.UniqueConstraint(fields=["character", "session"], name="one_award_a_session")
        ]

    def changes_texts(self, campaign: Any, before: Columns | None, after: Columns | None) -> bool:
        """Only search keeps its note, and that follows `AWARDS`."""
        return False

    def amendment(
        self, campaign: Any, before: Columns | None, after: Columns | None
    ) -> Amendment | None:
        """A new award adds to the total that its character was read with."""
        if before or not after:
            return None
        whose, gain = after["character_id"], after["xp"]
        return lambda rows: [
            e.amended(campaign, xp=e.xp + gain) if e.id == whose else e for e in rows
        ]


class Correction(Row):
    """Who changed an award, and why. No XP, before or after, means absent."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="corrections")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="corrections")
    old = models.IntegerField(null=True)
    new = models.IntegerField(null=True)
    reason = models.CharField(max_length=LONGEST_NOTE, blank=True)
    by = models.CharField(max_length=80, blank=True)
    created = models.DateTimeField(default=timezone.now)


class Snapshot(Row):
    """All that a character's sheet was derived from when a session ended."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="snapshots", db_index=False
    )
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="snapshots")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    status = models.CharField(max_length=10, choices=Status)
    xp = models.IntegerField()
    build = models.JSONField()
    state = models.JSONField()
    house = models.JSONField()
    entries = models.JSONField()  # a [kind, definition] pair for each entry that the sheet used

    edited = False

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "session"], name="one_snapshot_a_session")
        ]
