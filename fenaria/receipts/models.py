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
    # The session that a visitor's write began. If its answer was lost, so was its cookie.
    session_key = models.CharField(max_length=40, blank=True)
