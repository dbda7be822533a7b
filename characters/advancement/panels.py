from typing import Any

from django.db.models import IntegerField
from django.db.models.expressions import RawSQL
from django.http import HttpRequest

from campaigns.models import Member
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
    # A subquery, so that only the newest session's recap is read.
    sql = "SELECT COUNT(*) FROM game_sessions_gamesession WHERE campaign_id = %s"
    numbered = {"number": RawSQL(sql, [campaign.id], IntegerField())}
    has_levels = campaign.system.level(0) is not None and not campaign.archived
    return {
        "last_session": campaign.sessions.annotate(**numbered).last(),
        "ready_to_level": [
            character
            for character in characters
            if has_levels
            and character.is_active
            and character.player_id in (member.id, None)
            and character.answers_to(member)
            and character.sheet.can_advance
        ],
    }
