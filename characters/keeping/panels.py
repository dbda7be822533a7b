from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from characters.keeping.notes import PRIVATE, REFEREE
from characters.models import Character


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    return {"notebooks": [each for each in (PRIVATE, REFEREE) if each.open_to(member, character)]}
