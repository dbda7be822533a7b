"""Starting a campaign."""

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction

from campaigns.library.store import stock
from campaigns.models import Campaign, Member, Role
from rules.system import AnySystem


@transaction.atomic
def found(
    campaign: Campaign, owner: AbstractBaseUser, name: str, *, starter_pack: bool = True
) -> Member:
    """Save a new campaign with its own copy of the samples, and seat its owner as referee."""
    campaign.save()
    system = campaign.system
    stock(campaign, (*system.samples, *(system.starter_pack if starter_pack else ())))
    return Member.objects.create(
        campaign=campaign, user_id=owner.pk, name=name, role=Role.REFEREE, is_owner=True
    )


@transaction.atomic
def personal_seat(user: AbstractBaseUser, system: AnySystem) -> Member:
    """The user's seat in the campaign that keeps their unattached characters of this system."""
    get_user_model().objects.select_for_update().get(pk=user.pk)  # or a double tap founds two
    seats = Member.objects.select_related("campaign").filter(user_id=user.pk)
    seat = seats.filter(campaign__personal=True, campaign__system_key=system.key).first()
    return seat or found(Campaign(system_key=system.key, personal=True), user, "")
