from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from campaigns.wording import by_name
from characters.models import Character
from characters.play.imperial.checks import last_check
from rules.imperial.creation import offer
from rules.imperial.entries import Spell
from rules.imperial.sheet import Sheet


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    sheet = character.sheet
    if not isinstance(sheet, Sheet):
        return {}
    spells = by_name(sheet.library.offered(Spell)) if character.answers_to(member) else []
    offers = (offer(sheet, spell) for spell in spells)
    return {
        "imperial_attempt": None,
        "imperial_last_check": last_check(character),
        "imperial_to_learn": [each for each in offers if not (each.picked or each.gift)],
    }
