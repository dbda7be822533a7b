"""When one person turns out to have two seats, or two sign-ins."""

from collections.abc import Sequence

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import only
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.library.services.storing import store_entries
from campaigns.models import LostSeat, Member, Role, SeatMove
from campaigns.people.selectors import proposals_by, started_characters
from campaigns.people.services.membership import locked_seats, seat_user, vacate
from campaigns.sessions.seats import answers_of, give_answers, pass_recap_notes
from campaigns.table.talk.seats import pass_messages
from campaigns.world.services.seats import pass_world
from characters.models import Character
from characters.profile.models import ShareLink
from rules.library import Entry

MERGED = EventKind("people.seats_merged", "{name}'s two seats became one")
MERGE_ASKED = EventKind("people.merge_asked", "{name} asked to take {seat}'s seat as well")


@transaction.atomic
def move_seats(guest: AbstractBaseUser, user: AbstractBaseUser) -> None:
    """Give the user everything that they had as a guest."""
    for seat in locked_seats(guest):
        _move_seat(seat, user)
    SeatMove.objects.filter(taker=guest.pk).update(taker=user.pk)
    SeatMove.objects.filter(former_user=guest.pk).update(former_user=user.pk)
    told = LostSeat.objects.filter(user=user.pk).values("campaign_id")
    seated = Member.objects.filter(user=user.pk).values("campaign_id")
    news = LostSeat.objects.filter(user=guest.pk).exclude(campaign_id__in=told)
    news.exclude(campaign_id__in=seated).update(user=user.pk)


@action(Who.MEMBER, Undo.NOBODY, while_read_only=True)
def _move_seat(act: Act, user: AbstractBaseUser) -> None:
    """Give one of a guest's seats to a user, joining it to any that they have here.

    The account may be a friend's, signed in on this phone, so only a referee joins two seats that
    both have characters.
    """
    seat = act.member
    other = act.campaign.members.filter(user_id=user.pk).first()
    if other is None:
        seat_user(act, seat, user.pk)
    elif seat.is_referee or other.is_referee or not started_characters(seat):
        merge_seats(act, seat, other)
        act.log_event(MERGED(name=other.name))
    elif not started_characters(other):
        merge_seats(act, other, seat)
        seat_user(act, seat, user.pk)
        act.log_event(MERGED(name=seat.name))
    else:
        vacate(act, seat)
        ask_to_merge(act, other, seat)


def ask_to_merge(act: Act, asker: Member, seat: Member) -> None:
    _, new = SeatMove.objects.get_or_create(seat=seat, taker_id=asker.user_id, waiting=True)
    if new:
        act.log_event(MERGE_ASKED(name=asker.name, seat=seat.name), audience=only(asker.id))


def merge_seats(act: Act, spare: Member, kept: Member) -> tuple[list[int], list[str]]:
    """`kept` takes the other's characters, writing, answers and news, and the higher role.

    Returns the ids of the private news, and of the private messages.
    """
    pass_belongings(act, spare, kept, list(spare.characters.all()), proposals_by(spare))
    pass_world(act, spare, kept)
    pass_recap_notes(act, act.campaign.recap_notes.filter(author=spare), kept)
    give_answers(act, kept, answers_of(spare))
    news = act.campaign.events.replace_reader(spare.id, kept.id)
    messages = pass_messages(act.campaign.messages.all(), spare.id, kept.id)
    kept.role = min(kept.role, spare.role, key=Role.values.index)
    kept.is_owner |= spare.is_owner
    vacate(act, spare)
    act.save(kept)
    return news, messages


def pass_belongings(
    act: Act, giver: Member, taker: Member, characters: Sequence[Character], proposals: list[Entry]
) -> None:
    with act.batch():
        for character in characters:
            character.player = taker
            act.save(character)
    store_entries(act, *(entry.replace(proposer=taker.id) for entry in proposals))
    ShareLink.objects.filter(maker=giver, character__in=characters).update(maker=taker)
