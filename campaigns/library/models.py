from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.rows import Row


class LibraryEntry(Row):
    """One stored `rules.library.Entry`. Characters name it by key, so an edit reaches them all."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    key = models.CharField(max_length=60)
    kind = models.CharField(max_length=20)
    definition = models.JSONField()
    note = models.CharField(max_length=300, blank=True)  # why a proposal was last returned

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_entry_a_key")]

    @classmethod
    def changed_in(cls, campaign: Campaign) -> None:
        campaign.restamp_library()


class Revision(Row):
    """An entry as it read until somebody edited it."""

    entry = models.ForeignKey(LibraryEntry, models.CASCADE, related_name="revisions")
    definition = models.JSONField()
    replaced = models.DateTimeField(default=timezone.now)
    replaced_by = models.CharField(max_length=80)
