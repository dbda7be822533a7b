from functools import cache
from typing import Any, cast

from django.db.models import Count, Window
from django.http import HttpRequest

from campaigns.models import Campaign, Member
from campaigns.sessions.models import GameSession
from campaigns.sessions.planning.selectors import upcoming
from campaigns.shared_reads import shared_until_changed
from characters.models import Character


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    campaign = member.campaign
    last = _last_session(campaign)
    return {
        "last_session": last,
        "agenda": upcoming(campaign, last),
        "ready_to_advance": [
            character
            for character in characters
            if not campaign.archived
            and character.is_active
            and character.player_id in (member.id, None)
            and character.answers_to(member)
            and character.sheet.can_advance
        ],
    }


@shared_until_changed(GameSession)
def _last_session(campaign: Campaign) -> GameSession | None:
    for last in _latest_first().filter(campaign=campaign.id)[:1]:
        last.campaign, last.number = campaign, last.played
        return cast(GameSession, last)
    return None


@cache
def _latest_first() -> Any:
    return GameSession.objects.annotate(played=Window(Count("*"))).reverse()
