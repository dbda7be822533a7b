from typing import Any

from django.http import HttpRequest

from campaigns.journal.reading import lines, visible_to
from campaigns.models import Member
from characters.models import Character

ON_SHEET = 5
ON_PARTY = 8


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    events = visible_to(member).filter(subject=character.id)
    return {"history_lines": lines(member, events, ON_SHEET)}


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    return {"history_lines": lines(member, visible_to(member), ON_PARTY)}
