"""Leaving, removal and deletion. Whoever goes keeps a copy of their characters."""

from django.contrib.auth.base_user import AbstractBaseUser

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.erasing import erase_journal
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.live.announcing import send
from campaigns.live.hub import Nudge
from campaigns.models import Campaign, LostSeat, Member
from campaigns.people.selectors import other_people, started_characters
from campaigns.people.services.membership import (
    locked_seats,
    managed_seat,
    replace_invitations,
    tell_lost_seat,
    vacate,
)
from campaigns.table.tv.services import revoke_tv
from characters.models import Character
from characters.services.copying import copy_character, seat_at_home
from rules.messages import Message, Refusal

LEFT = EventKind("people.left", "{name} left the campaign")
REMOVED = EventKind("people.removed", "{name} was removed from the campaign")
COPIED = EventKind("build.copied_from_campaign", "{name} was copied from {campaign}")


@action(Who.MEMBER, Undo.NOBODY, while_read_only=True)
def leave(act: Act) -> None:
    if act.member.is_owner:
        raise Refusal(Message("Hand the campaign over before you leave, or delete it."))
    tell_lost_seat(act.member, LostSeat.Reason.LEFT, keep_copies(act.member), seen=True)
    vacate(act, act.member)
    act.log_event(LEFT(name=act.member.name))


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def remove(act: Act, seat_id: str) -> None:
    seat = managed_seat(act, seat_id)
    if seat.user_id:
        tell_lost_seat(seat, LostSeat.Reason.REMOVED, keep_copies(seat))
        vacate(act, seat)
        replace_invitations(act)  # or they could walk straight back in
        revoke_tv(act)  # or go on watching
        act.log_event(REMOVED(name=seat.name))


def keep_copies(seat: Member) -> list[str]:
    """Copy the seat's characters to its user's home page, and return their names."""
    campaign, originals = seat.campaign, started_characters(seat)
    if originals and seat.user:
        _receive(seat_at_home(seat.user, campaign), originals)
    return [each.name for each in originals]


# The quota must keep nobody from leaving a table.
@action(Who.OWNER, Undo.NOBODY, while_read_only=True)
def _receive(act: Act, originals: list[Character]) -> None:
    for original in originals:
        copy = copy_character(act, original, act.member.id)
        act.log_event(COPIED(name=copy.title, campaign=original.campaign.name), subject=copy.id)


@action(Who.OWNER, Undo.NOBODY, while_read_only=True)
def delete_campaign(act: Act) -> None:
    for seat in other_people(act.campaign):
        tell_lost_seat(seat, LostSeat.Reason.DELETED, keep_copies(seat))
    tell_lost_seat(act.member, LostSeat.Reason.DELETED, seen=True)
    send(Nudge(act.campaign.id, reauthorise=True))
    erase_journal(act.campaign)
    Campaign.objects.filter(id=act.campaign.id).delete()


def give_up_seats(user: AbstractBaseUser) -> None:
    """Leave every campaign, in the transaction that deletes the user.

    Campaigns that nobody else is in are deleted.
    """
    for seat in locked_seats(user):
        campaign = seat.campaign
        if not seat.is_owner:
            _withdraw(seat)
        elif not other_people(campaign).exists():
            delete_campaign(seat)
        else:
            message = Message(
                "Other people play in {name}. Hand it over or delete it first.", name=campaign.name
            )
            raise Refusal(message)


@action(Who.MEMBER, Undo.NOBODY, while_read_only=True)
def _withdraw(act: Act) -> None:
    act.member.characters.update(private_notes="")  # off the record, which would keep them
    act.member.messages.filter(whisper=True).delete()
    act.member.page_drafts.all().delete()
    vacate(act, act.member)
    act.log_event(LEFT(name=act.member.name))
