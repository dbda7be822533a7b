from django.db import models

from campaigns.models import Campaign
from campaigns.rows import Row


class TurnOrder(Row):
    """The fight under way in an Imperial campaign, as a `rules.imperial.order.Order`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="turn_order")
    order = models.JSONField()
