from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from characters.builder.shortlists import shortlist
from characters.models import Character
from fenaria.games.imperial.checks import last_check
from fenaria.games.imperial.models import turn_order_of
from rules.imperial.creation import offer
from rules.imperial.entries import Spell
from rules.imperial.sheet import Sheet
from rules.imperial.system import IMPERIAL


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    sheet = character.sheet
    if not isinstance(sheet, Sheet):
        return {}
    offered = sheet.library.offered(Spell) if character.answers_to(member) else []
    known = sheet.uses()
    unknown = [each for each in offered if each.key not in known]
    spells = shortlist("spell", unknown, request.GET, ())
    return {
        "imperial_attempt": None,
        "imperial_last_check": last_check(character),
        "imperial_to_learn": [offer(sheet, spell) for spell in spells.entries],
        "imperial_spells": spells,
    }


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    campaign = member.campaign
    if campaign.system is not IMPERIAL or campaign.archived:
        return {}
    fighting = turn_order_of(campaign) is not None
    return {"play_fighting": fighting, "play_waiting": [], "play_bereft": False}
