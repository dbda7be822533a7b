from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """Where a write led, and what it said. It has no address while the write is under way."""

    token = models.CharField(primary_key=True, max_length=32)  # see `request_token`
    created = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    address = models.TextField(blank=True)
    in_place = models.BooleanField(default=False)  # shown by `show_page`, and not visited
    flashes = models.JSONField(default=list)
    # The session that the write began, if any. If its answer was lost, so was that cookie.
    session_key = models.CharField(max_length=40, blank=True)
