from django.db import models

from campaigns.models import Campaign
from campaigns.rows import Row


class Stash(Row):
    """What the party owns in common. A campaign has no row until something is first put in."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    belongings = models.JSONField()  # a stored `rules.belongings.Belongings`
