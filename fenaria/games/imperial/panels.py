from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from campaigns.table.selectors import table_status
from characters.models import Character
from fenaria.games.imperial.services.checks import last_check


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    return {"imperial_attempt": None, "imperial_last_check": last_check(member, character)}


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    return {} if member.campaign.archived else {"play_fighting": table_status(member).fighting}
