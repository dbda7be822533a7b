"""Who plays in a campaign, and which characters could be theirs."""

from django.db.models import QuerySet

from campaigns.models import Campaign, Member, Role
from characters.models import Character, Status

PLAYABLE = (Status.ACTIVE, Status.DRAFT)


def players(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.exclude(user=None).exclude(role=Role.SPECTATOR).order_by("joined")


def unclaimed_characters(campaign: Campaign) -> QuerySet[Character]:
    """The sheets that the referee keeps for someone to claim."""
    return campaign.characters.filter(player=None, status__in=PLAYABLE).order_by("created")


def unattached_characters(user_id: str | None, campaign: Campaign) -> QuerySet[Character]:
    """The user's characters that are in no campaign, and could come into this one."""
    return Character.objects.filter(
        player__user_id=user_id or "",
        campaign__personal=True,
        campaign__system_key=campaign.system_key,
        status__in=PLAYABLE,
    ).order_by("created")
