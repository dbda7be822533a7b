"""The sheet and the party page gather a panel from each feature."""

from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from characters.advancement import panels as advancement
from characters.history import panels as history
from characters.homebrew import panels as homebrew
from characters.keeping import panels as keeping
from characters.models import Character
from characters.play import panels as play
from characters.play.imperial import panels as imperial

ON_SHEET = (
    advancement.on_sheet,
    history.on_sheet,
    homebrew.on_sheet,
    keeping.on_sheet,
    play.on_sheet,
    imperial.on_sheet,
)
ON_PARTY = (
    advancement.on_party,
    history.on_party,
    homebrew.on_party,
    play.on_party,
    imperial.on_party,
)


def sheet_panels(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    return {k: v for panel in ON_SHEET for k, v in panel(request, member, character).items()}


def party_panels(
    request: HttpRequest, member: Member, characters: list[Character]
) -> dict[str, Any]:
    return {k: v for panel in ON_PARTY for k, v in panel(request, member, characters).items()}
