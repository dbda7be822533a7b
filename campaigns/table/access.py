"""A game's own routes are not found in another game's campaigns."""

from collections.abc import Callable

from django.http import Http404, HttpRequest

from campaigns.models import Member
from rules.system import AnySystem

MemberLoader = Callable[[HttpRequest, str], Member]  # such as `campaigns.access.player`


def only_in(system: AnySystem, load: MemberLoader) -> MemberLoader:
    def load_in_game(request: HttpRequest, campaign_id: str) -> Member:
        member = load(request, campaign_id)
        if member.campaign.system is not system:
            raise Http404
        return member

    return load_in_game
