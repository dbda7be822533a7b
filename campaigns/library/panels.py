from typing import Any

from django.http import HttpRequest

from campaigns.library.selectors.entries import may_edit
from campaigns.library.selectors.queue import queue_for
from campaigns.models import Member
from characters.models import Character


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    sheet = character.sheet
    used = (sheet.library.get(key) for key in sorted(sheet.uses())) if sheet.broken_rules else ()
    return {"proposals_used": [e for e in used if e and not e.approved and may_edit(member, e)]}


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    return {"queue": queue_for(member, characters) if member.plays else None}
