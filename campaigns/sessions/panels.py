from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpRequest

from campaigns.models import Member
from campaigns.queries import compiled
from campaigns.sessions.models import GameSession
from characters.models import Character
from rules.fenaria.advancement import lost_steps
from rules.fenaria.sheet import Sheet


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    sheet = character.sheet
    if not isinstance(sheet, Sheet):
        return {"has_levels": False}
    return {"has_levels": True, "lost_level_ups": lost_steps(sheet)}


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    campaign = member.campaign
    return {
        "last_session": next(iter(_last_session(campaign.id)), None),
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


@compiled
def _last_session(campaign_id: str) -> QuerySet[GameSession]:
    sessions = GameSession.objects.filter(campaign=campaign_id)
    numbered = {"number": sessions.order_by().values("campaign").annotate(n=Count("*")).values("n")}
    return sessions.annotate(**numbered).reverse()[:1]
