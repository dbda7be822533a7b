"""What a page's screen shows beside the page itself."""

from functools import partial
from typing import NamedTuple

from django.utils.translation import get_language

from campaigns.core.wording import by_name
from campaigns.models import Campaign, Member, Role
from campaigns.shared_reads import shared_until_changed
from campaigns.world.index import index_of
from campaigns.world.mentions.backlinks import Backlink, backlinks
from campaigns.world.models import Page
from rules.memo import Memo


class Surroundings(NamedTuple):
    parent: Page | None
    children: list[Page]
    backlinks: list[Backlink]
    players: dict[str, str]  # each player's name, by seat


_kept = Memo[Surroundings](256)


def surroundings_of(member: Member, page_id: str, parent_id: str | None) -> Surroundings:
    """Never call it in an action, which writes texts before it renews their stamp."""
    key = member.eyes, member.role, get_language(), page_id, parent_id
    read = partial(_surroundings, member, page_id, parent_id)
    return _kept.get(key, read, member.campaign.text_stamp)


def _surroundings(member: Member, page_id: str, parent_id: str | None) -> Surroundings:
    pages = index_of(member.campaign).pages.values()
    near = (page for page in pages if page.parent_id == page_id or page.id == parent_id)
    family = [page for page in near if page.audience.visible_to(member)]
    return Surroundings(
        parent=next((page for page in family if page.id == parent_id), None),
        children=[page for page in family if page.parent_id == page_id],
        backlinks=backlinks(member, page_id),
        players=_players(member.campaign),
    )


@shared_until_changed(Member)
def _players(campaign: Campaign) -> dict[str, str]:
    seats = campaign.members.filter(role=Role.PLAYER).order_by("id")
    return {seat.id: seat.name for seat in by_name(seats.only("campaign", "name"), "name")}
