"""Load the viewer's seat and authorise it in one step: 404 for outsiders, 403 for a wrong role."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from campaigns.core.responses import page_shown, request_token
from campaigns.models import LostSeat, Member, Role
from rules.messages import Message

WATCHING = "watching"  # in the session: the seat that a referee is viewing as, by campaign
SEAT_TAKEN = "seat_taken"  # in the session: a move whose taker has not said that it was right
NEWCOMER = "newcomer"  # stands in for a seat: a player who has only just joined
READ_ONLY = Message("You are viewing as a player. Choose “Back to refereeing” first.")


class SeatLost(Http404):
    """The one word on which a browser forgets what it keeps of a campaign."""

    def __init__(self, lost: LostSeat) -> None:
        super().__init__(lost.explanation)
        self.campaign_id = lost.campaign_id


def member(request: HttpRequest, campaign_id: str) -> Member:
    """The viewer's seat or, under "View as player", the one that they are looking from."""
    seat = own_seat(request, campaign_id)
    watched_id = seat.is_referee and request.session.get(WATCHING, {}).get(campaign_id)
    if not watched_id:
        return seat
    if request.method not in ("GET", "HEAD") and not page_shown(request):
        raise PermissionDenied(READ_ONLY)
    watched = seat.campaign.members.exclude(role=Role.REFEREE).filter(id=watched_id).first()
    watched = watched or Member(id=NEWCOMER, campaign=seat.campaign, role=Role.PLAYER)
    watched.watched, watched.watcher_id = True, seat.id
    return watched


def own_seat(request: HttpRequest, campaign_id: str) -> Member:
    acted: Member | None = getattr(request, "seat", None)
    if acted and acted.afterwards and acted.campaign_id == campaign_id:
        return acted.afterwards
    theirs = {"campaign_id": campaign_id, "user_id": request.user.pk or ""}
    try:
        seat = Member.objects.select_related("campaign").get(**theirs)
    except Member.DoesNotExist:
        lost = LostSeat.objects.filter(**theirs).first()
        raise (SeatLost(lost) if lost else Http404()) from None
    seat.token, seat.is_fresh = request_token(request), True
    request.seat = seat  # type: ignore[attr-defined]
    return seat


def player(request: HttpRequest, campaign_id: str) -> Member:
    """A player or a referee."""
    seat = member(request, campaign_id)
    if not seat.plays:
        raise PermissionDenied(Message("Spectators can watch, but change nothing."))
    return seat


def referee(request: HttpRequest, campaign_id: str) -> Member:
    seat = member(request, campaign_id)
    if not seat.is_referee:
        raise PermissionDenied(
            READ_ONLY if seat.watched else Message("Only a referee can do that.")
        )
    return seat


def owner(request: HttpRequest, campaign_id: str) -> Member:
    seat = referee(request, campaign_id)
    if not seat.is_owner:
        raise PermissionDenied(Message("Only the campaign's owner can do that."))
    return seat


def at_table(seat: Member) -> Member:
    """For pages about a campaign's people, of whom a personal campaign has none."""
    if seat.campaign.personal:
        raise Http404
    return seat
