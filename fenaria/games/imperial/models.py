from django.db import models

from campaigns.models import Campaign
from campaigns.queries import compiled
from campaigns.rows import Row


class TurnOrder(Row):
    """The fight under way in an Imperial campaign, as a `rules.imperial.order.Order`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="turn_order")
    order = models.JSONField()


def turn_order_of(campaign: Campaign) -> TurnOrder | None:
    return next(iter(_turn_orders(campaign.id)), None)


@compiled
def _turn_orders(campaign_id: str) -> models.QuerySet[TurnOrder]:
    return TurnOrder.objects.filter(campaign=campaign_id)
