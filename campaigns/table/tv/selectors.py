"""Finding a TV link, and the seat from which a TV reads the table."""

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from campaigns.models import SHOWN_FOR, Member, Role
from campaigns.sessions.models import GameSession
from campaigns.table.tv.models import TvLink

SEAT = "tv"  # no real seat has this id, so no audience names it


def tv_seat(key: str) -> Member | None:
    """A spectator who is never saved. Whatever it may see, every player may.

    It joined as this evening began: when the last session was ended, or else some hours ago.
    """
    latest_first = GameSession.objects.filter(campaign=OuterRef("campaign")).reverse()
    links = TvLink.objects.annotate(ended=Subquery(latest_first.values("created")[:1]))
    if not (link := links.select_related("campaign").filter(key=key).first()):
        return None
    joined = max(filter(None, (link.ended, timezone.now() - SHOWN_FOR)))
    return Member(id=SEAT, campaign=link.campaign, role=Role.SPECTATOR, joined=joined)


def link_with_code(code: str) -> TvLink | None:
    return TvLink.objects.filter(code=code, code_expires__gt=timezone.now()).first()
