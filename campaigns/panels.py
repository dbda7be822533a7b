"""The campaign's home gathers a panel from each feature."""

from typing import Any

from django.http import HttpRequest

from campaigns.journal import panels as journal
from campaigns.library import panels as library
from campaigns.models import Member
from campaigns.people import panels as people
from campaigns.sessions import panels as sessions
from campaigns.world import panels as world
from characters.models import Character

PANELS = (people.on_party, sessions.on_party, journal.on_party, library.on_party, world.on_party)


def party_panels(
    request: HttpRequest, member: Member, characters: list[Character]
) -> dict[str, Any]:
    panels = (*PANELS, *member.campaign.game.party_panels)
    return {k: v for panel in panels for k, v in panel(request, member, characters).items()}
