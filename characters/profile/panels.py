from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from characters.models import Character
from characters.profile.notebooks import PRIVATE, REFEREE
from characters.profile.selectors import needs_replacement


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    notebooks = [each for each in (PRIVATE, REFEREE) if each.open_to(member, character)]
    return {
        "notebooks": notebooks,
        "needs_replacement": needs_replacement(member, character),
    }
