"""Who sits in a campaign, what each seat holds, and which characters could be theirs."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.library.cache import library_of
from campaigns.models import Campaign, Member, Role, SeatLink, SeatMove
from campaigns.shared_reads import shared_until_changed
from characters.models import Character, Status
from characters.selectors import characters_of
from rules.library import Entry

PLAYABLE = (Status.ACTIVE, Status.DRAFT)
WRITTEN = ("name", "age", "appearance", "biography", "portrait", "private_notes", "referee_notes")
REVERSIBLE_DAYS = 30


def players(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.exclude(user=None).exclude(role=Role.SPECTATOR).order_by("joined")


def unclaimed_characters(campaign: Campaign) -> QuerySet[Character]:
    """The sheets that the referee keeps for someone to claim."""
    return campaign.characters.filter(player=None, status__in=PLAYABLE).order_by("created")


def unattached_characters(user_id: str | None, campaign: Campaign) -> QuerySet[Character]:
    """The user's characters that are in no campaign, and could come into this one."""
    return (
        Character.objects.filter(
            player__user_id=user_id or "",
            campaign__personal=True,
            campaign__system_key=campaign.system_key,
            status__in=PLAYABLE,
        )
        .select_related("campaign")
        .order_by("created")
    )


def is_started(character: Character) -> bool:
    """False for a draft that was opened and never touched."""
    blank = character.campaign.system.build().to_json()
    written = any(getattr(character, field) for field in WRITTEN)
    return written or not character.is_draft or character.build != blank


def started_characters(seat: Member) -> list[Character]:
    return [each for each in characters_of(seat.campaign, player=seat) if is_started(each)]


def proposals_by(seat: Member) -> list[Entry]:
    return [each for each in library_of(seat.campaign).values() if each.proposer == seat.id]


def other_people(campaign: Campaign) -> QuerySet[Member]:
    """The people at the table besides its owner. A demo's cast has never signed in."""
    seats = campaign.members.filter(is_owner=False, user__last_login__isnull=False)
    return seats.order_by("user_id")


def manages(member: Member, seat: Member) -> bool:
    """Referees look after players and spectators, and the owner after everyone else."""
    return member.is_referee and not seat.is_owner and (member.is_owner or not seat.is_referee)


def open_seat_links() -> QuerySet[SeatLink]:
    return SeatLink.objects.filter(expires__gt=timezone.now())


def reversible_moves(campaign: Campaign) -> dict[str, SeatMove]:
    """By seat: the recent move that brought its present holder."""
    moves = SeatMove.objects.filter(
        seat__campaign=campaign,
        waiting=False,
        taker=F("seat__user"),
        created__gt=timezone.now() - timedelta(days=REVERSIBLE_DAYS),
    )
    return {move.seat_id: move for move in moves.order_by("id")}


class MergeRequest(NamedTuple):
    id: int
    asker: Member
    seat: Member


def merge_requests(member: Member) -> list[MergeRequest]:
    """The waiting requests to join two seats that the member made, or may answer."""
    waiting = _waiting_moves(member.campaign)
    seats = {seat.user_id: seat for seat in member.campaign.members.all()} if waiting else {}
    return [
        MergeRequest(move.id, seats[move.taker_id], move.seat)
        for move in waiting
        if move.taker_id in seats
        and (move.taker_id == member.user_id or manages(member, move.seat))
    ]


@shared_until_changed(Member, SeatMove)
def _waiting_moves(campaign: Campaign) -> list[SeatMove]:
    moves = SeatMove.objects.filter(seat__campaign=campaign, waiting=True)
    return list(moves.select_related("seat").order_by("id"))


def seat_names(campaign: Campaign) -> dict[str, str]:
    return {seat: name for seat, name, _user in _seats(campaign)}


def has_only_empty_seats(member: Member) -> bool:
    """Whether there are other seats and nobody holds any of them, as after an import."""
    others = [user for seat, _name, user in _seats(member.campaign) if seat != member.id]
    return bool(others) and not any(others)


@shared_until_changed(Member)
def _seats(campaign: Campaign) -> list[tuple[str, str, object]]:
    return list(campaign.members.values_list("id", "name", "user_id"))
