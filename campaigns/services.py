"""Starting a campaign."""

from collections.abc import Sequence

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import QuerySet

from campaigns.library.cache import library_of
from campaigns.library.services.storing import fill_library
from campaigns.models import Campaign, Member, Role
from rules.library import Entry
from rules.messages import Message, Refusal
from rules.records import Record
from rules.system import AnySystem

MOST_CAMPAIGNS = 100


@transaction.atomic
def create_campaign(
    campaign: Campaign,
    owner: AbstractBaseUser,
    name: str,
    *,
    starter_pack: bool = True,
    entries: Sequence[Entry] = (),
) -> Member:
    """Save a new campaign with its own copy of the samples, and seat its owner as referee.

    `entries` join the samples, and replace those with the same keys.
    """
    campaign.save()
    system = campaign.system
    samples = (*system.samples, *(system.starter_pack if starter_pack else ()))
    fill_library(campaign, {each.key: each for each in (*samples, *entries)}.values())
    return Member.objects.create(
        campaign=campaign, user_id=owner.pk, name=name, role=Role.REFEREE, is_owner=True
    )


@transaction.atomic
def start_campaign(
    campaign: Campaign, owner: AbstractBaseUser, name: str, *, starter_pack: bool
) -> Member:
    """Create a campaign that is ready for players. Given the same id twice, it creates one."""
    seats = _locked_seats(owner)
    if seat := seats.filter(campaign_id=campaign.id).first():
        return seat
    if Campaign.objects.filter(id=campaign.id).exists():
        raise Refusal(Message("That campaign was made already, and you have left it."))
    if seats.filter(is_owner=True, campaign__personal=False).count() >= MOST_CAMPAIGNS:
        raise Refusal(Message("One person can own at most {n} campaigns.", n=MOST_CAMPAIGNS))
    seat = create_campaign(campaign, owner, name, starter_pack=starter_pack)
    campaign.invitations.create(role=Role.PLAYER)
    return seat


@transaction.atomic
def personal_seat(
    user: AbstractBaseUser,
    system: AnySystem,
    house_rules: Record | None = None,
    entries: Sequence[Entry] = (),
) -> Member:
    """The user's seat in the campaign that keeps their unattached characters of this system.

    There is one for each set of house rules, so that a character who left a table keeps its sums.
    `entries` are those that the house rules depend on, and must be the same there too.
    """
    house_rules = house_rules or system.house_rules()
    seats = _locked_seats(user).filter(campaign__personal=True, campaign__system_key=system.key)
    for seat in seats.order_by("joined"):
        has_entries = (library_of(seat.campaign).get(each.key) == each for each in entries)
        if seat.campaign.house_rules == house_rules and all(has_entries):
            return seat
    campaign = Campaign(system_key=system.key, personal=True, house=house_rules.to_json())
    return create_campaign(campaign, user, "", entries=entries)


def _locked_seats(user: AbstractBaseUser) -> QuerySet[Member]:
    get_user_model().objects.select_for_update().get(pk=user.pk)  # or a double tap creates two
    return Member.objects.select_related("campaign").filter(user_id=user.pk)
