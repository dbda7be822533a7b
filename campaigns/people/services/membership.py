"""Roles, names and hand-over: what happens to seats without touching a character."""

from collections.abc import Sequence

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.links import new_key
from campaigns.models import Campaign, LostSeat, Member, Role, SeatLink, SeatMove
from campaigns.people.selectors import manages
from campaigns.quota import campaign_sizes, has_room
from campaigns.sessions.planning.services.answers import forget_answers
from rules.messages import Message, Refusal

OWNER_ONLY = Message("Only the campaign's owner appoints and dismisses referees.")

ROLE_GIVEN = {
    "referee": EventKind("people.made_referee", "{name} is now a referee"),
    "player": EventKind("people.made_player", "{name} is now a player"),
    "spectator": EventKind("people.made_spectator", "{name} is now a spectator"),
}
HANDED_OVER = EventKind("people.handed_over", "{name} handed the campaign to {heir}")
SEAT_RENAMED = EventKind("people.seat_renamed", "{was} now goes by {name}")


def managed_seat(act: Act, seat_id: str) -> Member:
    seat = get_object_or_404(act.campaign.members, id=seat_id)
    if seat.is_owner:
        raise Refusal(Message("The owner keeps their seat until they hand the campaign over."))
    if not manages(act.member, seat):
        raise PermissionDenied(OWNER_ONLY)
    return seat


@action(Who.REFEREE, Undo.NOBODY)
def change_role(act: Act, seat_id: str, role: str) -> None:
    seat = managed_seat(act, seat_id)
    if role not in ROLE_GIVEN:
        raise Refusal(Message("Choose a role."), "role")
    if role == Role.REFEREE and not act.member.is_owner:
        raise PermissionDenied(OWNER_ONLY)
    if role != seat.role:
        withdraw_seat_links(seat)
        if role == Role.SPECTATOR:
            forget_answers(act, seat)
        seat.role = role
        act.save(seat)
        act.log_event(ROLE_GIVEN[role](name=seat.name))


def check_room_for_campaign(campaign: Campaign, seat_id: str) -> None:
    """Refuse a hand-over that would put the new owner over their quota, which would stop their
    other campaigns too.
    """
    heir = get_object_or_404(campaign.members, id=seat_id)
    size = campaign_sizes(Campaign.objects.filter(id=campaign.id))[campaign.id]
    if heir.user_id and not heir.is_owner and not has_room(heir.user_id, size):
        raise Refusal(Message("{name} has no room to store this campaign.", name=heir.name))


@action(Who.OWNER, Undo.NOBODY, while_read_only=True)
def hand_over(act: Act, seat_id: str) -> None:
    """Make somebody else the owner. The former owner stays on as a referee."""
    heir = managed_seat(act, seat_id)
    if heir.user_id is None:
        raise Refusal(Message("{name} is no longer in this campaign.", name=heir.name))
    withdraw_seat_links(heir)
    act.member.is_owner = False
    act.save(act.member)
    heir.is_owner, heir.role = True, Role.REFEREE
    act.save(heir)
    act.log_event(HANDED_OVER(name=act.member.name, heir=heir.name))


def seat_user(act: Act, seat: Member, user_id: str) -> None:
    seat.user_id = user_id
    act.save(seat)
    LostSeat.objects.filter(user=user_id, campaign_id=act.campaign.id).delete()


def tell_lost_seat(
    seat: Member, reason: LostSeat.Reason, copies: Sequence[str] = (), *, seen: bool = False
) -> None:
    """Leave word for the seat's user, who is about to lose it. If `seen`, for their browsers."""
    if seat.user_id:
        word = {"campaign_name": seat.campaign.name, "reason": reason, "copies": list(copies)}
        LostSeat.objects.update_or_create(
            user_id=seat.user_id,
            campaign_id=seat.campaign_id,
            defaults=word | {"seen": seen, "created": timezone.now()},
        )


def vacate(act: Act, seat: Member) -> None:
    """Take the user out of a seat. It keeps its name and characters, for a seat link."""
    withdraw_seat_links(seat)
    forget_answers(act, seat)
    seat.user, seat.is_owner = None, False
    seat.role = Role.PLAYER if seat.is_referee else seat.role
    act.save(seat)


def withdraw_seat_links(seat: Member) -> None:
    """Drop the links and merge requests for a seat that is about to change.

    They would give more than was meant. If it is a referee's, every seat link goes, since they may
    have kept some.
    """
    links = SeatLink.objects.filter(seat__campaign_id=seat.campaign_id)
    (links if seat.is_referee else links.filter(seat=seat)).delete()
    requests = SeatMove.objects.filter(seat__campaign_id=seat.campaign_id, waiting=True)
    requests.filter(Q(seat=seat) | Q(taker=seat.user_id or "")).delete()


def locked_seats(user: AbstractBaseUser) -> list[Member]:
    """Locks tables before personal campaigns, in the order that leaving does."""
    campaigns = Campaign.objects.filter(members__user_id=user.pk).order_by("personal", "id")
    locked = list(campaigns.select_for_update(of=["self"]).values_list("id", flat=True))
    return list(Member.objects.filter(user_id=user.pk, campaign__in=locked))


def replace_invitations(act: Act) -> None:
    for invitation in act.campaign.invitations.all():
        invitation.key = new_key()
        invitation.save()


@action(Who.MEMBER, Undo.NOBODY)
def rename_seat(act: Act, name: str) -> None:
    seat, was = act.member, act.member.name
    if name != was:
        seat.name = name
        act.save(seat)
        act.log_event(SEAT_RENAMED(was=was, name=name))
