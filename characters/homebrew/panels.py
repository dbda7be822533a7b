from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from characters.models import Character


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    return {}


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    return {}
