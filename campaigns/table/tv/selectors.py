"""Finding a TV link, and the seat from which a TV reads the table."""

from django.utils import timezone

from campaigns.models import Member, Role
from campaigns.table.tv.models import TvLink

SEAT = "tv"  # no real seat has this id, so no audience names it


def tv_seat(key: str) -> Member | None:
    """A spectator who is never saved. Whatever it may see, every player may."""
    link = TvLink.objects.select_related("campaign").filter(key=key).first()
    return Member(id=SEAT, campaign=link.campaign, role=Role.SPECTATOR) if link else None


def link_with_code(code: str) -> TvLink | None:
    return TvLink.objects.filter(code=code, code_expires__gt=timezone.now()).first()
