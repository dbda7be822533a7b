"""Moving a seat to another user, and back again."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Q

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import only
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.library.services.storing import store_entries
from campaigns.models import Campaign, LostSeat, Member, Role, SeatLink, SeatMove
from campaigns.people.selectors import (
    open_seat_links,
    proposals_by,
    reversible_moves,
    started_characters,
)
from campaigns.people.services.invitations import WITHDRAWN
from campaigns.people.services.membership import (
    managed_seat,
    seat_user,
    tell_lost_seat,
    vacate,
    withdraw_seat_links,
)
from campaigns.people.services.merging import ask_to_merge, merge_seats, pass_belongings
from campaigns.sessions.seats import answers_of, changed_since, give_answers, pass_recap_notes
from campaigns.table.talk.seats import pass_messages, return_whispers, withhold_whispers
from campaigns.world.services.seats import known_by, pass_world, written_since
from characters.profile.models import ShareLink
from rules.messages import Message, Refusal
from rules.terms import fold

TAKEN = EventKind("people.seat_taken", "{name}'s seat was taken up through a seat link")
MERGE_AGREED = EventKind("people.merge_agreed", "{name}'s seat was joined to {seat}'s")
MERGE_DROPPED = EventKind("people.merge_dropped", "{name} keeps their own seat, and not {seat}'s")
MOVED_BACK = EventKind("people.seat_moved_back", "{name}'s seat was moved back")
DELETED = EventKind("people.seat_deleted", "{name}'s empty seat was removed")
SETTLED = Message("That seat has changed since, or was moved too long ago. Reload the page.")


@transaction.atomic
def take_seat(link: SeatLink, user: AbstractBaseUser) -> SeatMove | None:
    """A link moves one seat, and never signs anyone in as another user.

    Whoever has characters at the table already waits for a referee, and the link stays open in
    case it was meant for someone else. Returns the move, if one was made that can be reversed.
    """
    campaign = Campaign.objects.select_for_update().filter(id=link.seat.campaign_id).first()
    seat = campaign.members.filter(id=link.seat_id).first() if campaign else None
    if seat is None:
        raise Refusal(WITHDRAWN)
    if seat.user_id != user.pk:
        if not open_seat_links().filter(digest=link.digest).exists():
            raise Refusal(WITHDRAWN)
        own = seat.campaign.members.filter(user_id=user.pk).first()
        if own and own.is_referee:
            raise Refusal(Message("This link is for {name}. Send it to them.", name=seat.name))
        if own and started_characters(own):
            _ask(own, seat)
            return None
        _take(seat, user.pk)
    return reversible_moves(seat.campaign).get(seat.id)


@action(Who.MEMBER, Undo.NOBODY, while_read_only=True)
def _ask(act: Act, seat: Member) -> None:
    ask_to_merge(act, act.member, seat)


@action(Who.MEMBER, Undo.NOBODY, while_read_only=True)
def _take(act: Act, user_id: str) -> None:
    _move(act, act.member, user_id)
    act.log_event(TAKEN(name=act.member.name))


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def agree_to_merge(act: Act, seat_id: str, move_id: int) -> None:
    seat = managed_seat(act, seat_id)
    request = seat.moves.filter(id=move_id, waiting=True).first()
    asker = act.campaign.members.filter(user=request.taker_id).first() if request else None
    if not request or not asker:
        raise Refusal(SETTLED)
    _move(act, seat, request.taker_id)
    act.log_event(MERGE_AGREED(name=asker.name, seat=seat.name))


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def undo_move(act: Act, seat_id: str, move_id: int) -> None:
    """Reverse a move, or turn down one that waits."""
    move = managed_seat(act, seat_id).moves.filter(id=move_id).first()
    _cancel(act, move)


@action(Who.MEMBER, Undo.NOBODY, while_read_only=True)
def give_back(act: Act, move_id: int) -> None:
    """Reverse a move or withdraw a request, as the person who took the seat or asked."""
    own = SeatMove.objects.filter(seat__campaign=act.campaign, taker=act.member.user_id)
    if act.member.is_owner:
        raise Refusal(Message("The owner keeps their seat until they hand the campaign over."))
    _cancel(act, own.filter(id=move_id).first())


@action(Who.REFEREE, Undo.NOBODY)
def delete_empty_seat(act: Act, seat_id: str) -> None:
    """Remove a seat that has no user and no characters. History keeps its name.

    A character that was left without a seat could be claimed by anyone, with its notes.
    """
    seat = managed_seat(act, seat_id)
    if seat.user_id:
        raise Refusal(Message("{name} is in this seat.", name=seat.name))
    if started_characters(seat):
        raise Refusal(
            Message("This seat has characters. Use “Change the player” on their sheets first.")
        )
    for draft in seat.characters.all():
        act.delete(draft)
    store_entries(act, *(entry.replace(proposer="") for entry in proposals_by(seat)))
    act.campaign.events.replace_reader(seat.id, None)
    act.delete(seat)
    act.log_event(DELETED(name=seat.name))


def _move(act: Act, seat: Member, user_id: str) -> None:
    """Give a seat to a user. Its former holder keeps no copy: theirs may be the lost phone."""
    last = reversible_moves(act.campaign).get(seat.id)
    if last and last.taker_id != user_id and _was_a_mistake(last, seat, user_id):
        _move_back(act, seat, last)  # or the new holder would get what the last one brought
    withdraw_seat_links(seat)
    if seat.user_id == user_id:
        return
    move = SeatMove(
        seat=seat,
        taker_id=user_id,
        former_user_id=seat.user_id,
        former_role=seat.role,
        own_characters=[each.id for each in started_characters(seat)],
        own_proposals=[each.key for each in proposals_by(seat)],
        withheld_whispers=withhold_whispers(seat),
    )
    tell_lost_seat(seat, LostSeat.Reason.MOVED)
    ShareLink.objects.filter(maker=seat).delete()  # or its last holder could go on watching
    if spare := act.campaign.members.filter(user_id=user_id).first():
        move.merged_seat = {"id": spare.id, "name": spare.name, "role": spare.role}
        move.merged_seat |= {"world": known_by(spare), "world_here": known_by(seat)}
        move.merged_seat |= {"answers": answers_of(spare), "answers_here": answers_of(seat)}
        notes = act.campaign.recap_notes.filter(author=spare)
        move.merged_seat["recap_notes"] = list(notes.values_list("id", flat=True))
        move.merged_events, move.merged_seat["messages"] = merge_seats(act, spare, seat)
    seat_user(act, seat, user_id)
    move.save()


def _was_a_mistake(move: SeatMove, seat: Member, next_user_id: str) -> bool:
    """The seat's former holder wants it back, or its taker sat here under another name."""
    takers_name = move.merged_seat.get("name", seat.name)
    return move.former_user_id == next_user_id or fold(takers_name) != fold(seat.name)


def _cancel(act: Act, move: SeatMove | None) -> None:
    if move and move.waiting:
        asker = act.campaign.members.get(user=move.taker_id)
        move.delete()
        act.log_event(MERGE_DROPPED(name=asker.name, seat=move.seat.name), audience=only(asker.id))
    elif move and move == reversible_moves(act.campaign).get(move.seat_id):
        seat = act.campaign.members.get(id=move.seat_id)
        _move_back(act, seat, move)
        act.log_event(MOVED_BACK(name=seat.name))
    else:
        raise Refusal(SETTLED)


def _move_back(act: Act, seat: Member, move: SeatMove) -> None:
    """Reverse a move. The taker keeps what they brought or made, in a seat of their own."""
    characters = [each for each in started_characters(seat) if each.id not in move.own_characters]
    proposals = [each for each in proposals_by(seat) if each.key not in move.own_proposals]
    stays = move.merged_seat or characters or proposals
    if not stays:
        tell_lost_seat(seat, LostSeat.Reason.RETURNED)
    role = max(seat.role, move.former_role, key=Role.values.index)  # the lower of the two
    answered_here = move.merged_seat.get("answers_here", {})
    answered_since = changed_since(answered_here, answers_of(seat))
    vacate(act, seat)
    if move.former_user_id and not act.campaign.members.filter(user=move.former_user_id).exists():
        seat.role = role
        seat_user(act, seat, move.former_user_id)
        give_answers(act, seat, answered_here)
    if stays:
        own = _seat_for_taker(act, move, seat)
        pass_belongings(act, seat, own, characters, proposals)
        brought, here = (move.merged_seat.get(key, []) for key in ("world", "world_here"))
        written = written_since(seat, move.created)
        pass_world(act, seat, own, {*brought, *written}, shared=here)
        subjects = [*(each.id for each in characters), *(each.key for each in proposals)]
        news = act.campaign.events.filter(Q(id__in=move.merged_events) | Q(subject__in=subjects))
        news.replace_reader(seat.id, own.id)
        theirs = Q(id__in=move.merged_seat.get("messages", ())) | Q(at__gte=move.created)
        pass_messages(act.campaign.messages.filter(theirs), seat.id, own.id)
        theirs = Q(id__in=move.merged_seat.get("recap_notes", ())) | Q(created__gt=move.created)
        pass_recap_notes(act, act.campaign.recap_notes.filter(theirs, author=seat), own)
        if move.merged_seat:
            give_answers(act, own, move.merged_seat.get("answers", {}))
            give_answers(act, own, answered_since)
    return_whispers(seat, move.withheld_whispers)
    ShareLink.objects.filter(maker=seat).delete()
    move.delete()


def _seat_for_taker(act: Act, move: SeatMove, left: Member) -> Member:
    """Their earlier seat, unless that has been removed or filled."""
    was = move.merged_seat
    seat = act.campaign.members.filter(id=was.get("id"), user=None).first() or Member(
        campaign=act.campaign,
        name=was.get("name") or move.taker.name or left.name,
        role=was.get("role", left.role if not left.is_referee else Role.PLAYER),
    )
    seat_user(act, seat, move.taker_id)
    return seat
