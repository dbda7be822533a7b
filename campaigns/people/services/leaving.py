"""Leaving, removal and deletion. Whoever loses a seat keeps a copy of their characters."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet

from campaigns.journal.actions import Act, action
from campaigns.journal.erasing import erase_journal
from campaigns.journal.models import Undo
from campaigns.live.announcing import send
from campaigns.live.hub import Nudge
from campaigns.models import Campaign, Member
from campaigns.people.services.membership import (
    locked_seats,
    managed_seat,
    replace_invitations,
    vacate,
)
from campaigns.services import personal_seat
from characters.models import Character
from characters.selectors import characters_of
from characters.services.copying import copy_character
from rules.messages import Message, Refusal


@action(Undo.NOBODY, while_archived=True)
def leave(act: Act) -> None:
    if act.member.is_owner:
        raise Refusal(Message("Hand the campaign over before you leave, or delete it."))
    keep_copies(act, act.member)
    vacate(act, act.member)
    act.log_event("people", Message("{name} left the campaign", name=act.member.name))


@action(Undo.NOBODY, while_archived=True)
def remove(act: Act, seat_id: str) -> None:
    seat = managed_seat(act, seat_id)
    if seat.user_id:
        keep_copies(act, seat)
        vacate(act, seat)
        replace_invitations(act)  # or they could walk straight back in
        act.log_event("people", Message("{name} was removed from the campaign", name=seat.name))


def keep_copies(act: Act, seat: Member) -> None:
    campaign = act.campaign
    blank = campaign.system.build().to_json()
    made = [
        each for each in characters_of(campaign, player=seat) if each.name or each.build != blank
    ]
    if made and seat.user:
        _receive(personal_seat(seat.user, campaign.system, campaign.house_rules), made)


@action(Undo.NOBODY)
def _receive(act: Act, originals: list[Character]) -> None:
    for original in originals:
        copy = copy_character(act, original, act.member.id)
        message = Message(
            "{name} was copied from {campaign}", name=copy.title, campaign=original.campaign.name
        )
        act.log_event("build", message, subject=copy.id)


@action(Undo.NOBODY, while_archived=True)
def delete_campaign(act: Act) -> None:
    for seat in company(act.campaign):
        keep_copies(act, seat)
    send(Nudge(act.campaign.id, reauthorise=True))
    erase_journal(act.campaign)
    Campaign.objects.filter(id=act.campaign.id).delete()


def company(campaign: Campaign) -> QuerySet[Member]:
    """The people at the table besides its owner. A demo's cast has never signed in."""
    seats = campaign.members.filter(is_owner=False, user__last_login__isnull=False)
    return seats.order_by("user_id")


def give_up_seats(user: AbstractBaseUser) -> None:
    """Before a user is deleted, in the same transaction. What nobody else shares goes too."""
    for seat in locked_seats(user):
        campaign = seat.campaign
        if not seat.is_owner:
            _withdraw(seat)
        elif not company(campaign).exists():
            delete_campaign(seat)
        else:
            message = Message(
                "Other people play in {name}. Hand it over or delete it first.", name=campaign.name
            )
            raise Refusal(message)


@action(Undo.NOBODY, while_archived=True)
def _withdraw(act: Act) -> None:
    act.member.characters.update(private_notes="")  # off the record, which would keep them
    vacate(act, act.member)
    act.log_event("people", Message("{name} left the campaign", name=act.member.name))
