"""When one person turns out to have two seats, or two sign-ins."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.library.cache import library_of
from campaigns.library.services.storing import store_entries
from campaigns.models import Campaign, Member, Role, SeatLink
from campaigns.people.services.invitations import WITHDRAWN, open_seat_links
from campaigns.people.services.leaving import keep_copies
from campaigns.people.services.membership import locked_seats, vacate
from characters.profile.models import ShareLink
from rules.messages import Message, Refusal


@transaction.atomic
def move_seats(guest: AbstractBaseUser, user: AbstractBaseUser) -> None:
    """Give the user everything that they had as a guest."""
    for seat in locked_seats(guest):
        _move_seat(seat, user)


@action(Undo.NOBODY, while_archived=True)
def _move_seat(act: Act, user: AbstractBaseUser) -> None:
    seat = act.member
    if kept := act.campaign.members.filter(user_id=user.pk).first():
        merge_seats(act, seat, kept)
        act.log_event("people", Message("{name}'s two seats became one", name=kept.name))
    else:
        seat.user_id = user.pk
        act.save(seat)


@transaction.atomic
def take_seat(link: SeatLink, user: AbstractBaseUser) -> None:
    """Use a seat link up. It moves one seat, and never signs anyone in as another user."""
    Campaign.objects.select_for_update().filter(id=link.seat.campaign_id).first()
    unused = open_seat_links().filter(digest=link.digest).select_related("seat").first()
    if unused:
        _reseat(unused.seat, user)
    elif not Member.objects.filter(id=link.seat_id, user_id=user.pk).exists():
        raise Refusal(WITHDRAWN)


@action(Undo.NOBODY, while_archived=True)
def _reseat(act: Act, user: AbstractBaseUser) -> None:
    seat = act.member
    if seat.user_id == user.pk:
        return
    spare = act.campaign.members.filter(user_id=user.pk).first()
    if spare and spare.is_referee:
        raise Refusal(Message("This link is for {name}. Send it to them.", name=seat.name))
    keep_copies(act, seat)
    ShareLink.objects.filter(maker=seat).delete()  # or its last holder could go on watching
    if spare:
        merge_seats(act, spare, seat)
    seat.user_id = user.pk
    act.save(seat)
    SeatLink.objects.filter(seat=seat).delete()
    act.log_event(
        "people", Message("{name}'s seat was taken up through a seat link", name=seat.name)
    )


def merge_seats(act: Act, spare: Member, kept: Member) -> None:
    """`kept` takes the other's characters, proposals and private news, and the higher role."""
    with act.batch():
        for character in spare.characters.all():
            character.player = kept
            act.save(character)
    proposed = (each for each in library_of(act.campaign).values() if each.proposer == spare.id)
    store_entries(act, *(entry.replace(proposer=kept.id) for entry in proposed))
    act.campaign.events.filter(reader=spare).update(reader=kept)
    ShareLink.objects.filter(maker=spare).update(maker=kept)
    kept.role = min(kept.role, spare.role, key=Role.values.index)
    kept.is_owner |= spare.is_owner
    vacate(act, spare)
    act.save(kept)
