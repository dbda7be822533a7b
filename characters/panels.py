"""The sheet gathers a panel from each feature."""

from typing import Any

from django.http import HttpRequest

from campaigns.journal import panels as journal
from campaigns.library import panels as library
from campaigns.models import Member
from characters.gear import panels as gear
from characters.models import Character
from characters.profile import panels as profile

PANELS = (journal.on_sheet, library.on_sheet, profile.on_sheet, gear.on_sheet)


def sheet_panels(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    panels = (*PANELS, *member.campaign.game.sheet_panels)
    return {k: v for panel in panels for k, v in panel(request, member, character).items()}
