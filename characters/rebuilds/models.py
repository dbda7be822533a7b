from django.db import models

from campaigns.rows import Row
from characters.models import Character


class Rebuild(Row):
    """A player's request to change a finished build. It is deleted once it is granted."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    build = models.JSONField()
    basis = models.CharField(max_length=64)  # the version of the build that it would replace
    reason = models.CharField(max_length=300, blank=True)
    returned = models.BooleanField(default=False)
    note = models.CharField(max_length=300, blank=True)  # the referee's, on returning it
