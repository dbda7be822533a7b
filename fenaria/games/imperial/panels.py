from typing import Any

from django.http import HttpRequest

from campaigns.core.responses import page_query
from campaigns.models import Member
from campaigns.table.selectors import table_status
from characters.builder.shortlists import shortlist
from characters.models import Character
from fenaria.games.imperial.services.checks import last_check
from rules.imperial.creation import offer
from rules.imperial.entries import Spell
from rules.imperial.sheet import Sheet


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    sheet = character.sheet_as(Sheet)
    offered = sheet.library.offered(Spell) if character.answers_to(member) else []
    known = sheet.uses()
    unknown = [each for each in offered if each.key not in known]
    spells = shortlist("spell", unknown, page_query(request), ())
    return {
        "imperial_attempt": None,
        "imperial_last_check": last_check(member, character),
        "imperial_to_learn": [offer(sheet, spell) for spell in spells.entries],
        "imperial_spells": spells,
    }


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    return {} if member.campaign.archived else {"play_fighting": table_status(member).fighting}
