from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from characters.companions.selectors import companion_rows
from characters.gear.rows import stack_rows
from characters.models import Character

STACKS_ON_A_SHEET = 30


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    sheet = character.sheet
    belongings = sheet.state.inventory
    shown = belongings.items[:STACKS_ON_A_SHEET]
    rows = stack_rows(shown, belongings, sheet.library, sheet.bearer)
    return {
        "gear_rows": rows,
        "gear_uses": tuple((row.action, *row.supplies) for row in rows),  # which play changes
        "gear_left_out": len(belongings.items) - len(shown),
        "companion_rows": companion_rows(sheet),
    }
