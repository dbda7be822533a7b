from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.responses import page_view
from campaigns.core.wording import by_name
from campaigns.journal.selectors import latest_lines
from characters import access
from characters.companions.selectors import companion_rows
from rules.kinds import BaseCompanion

RECENT = 6


@page_view
def companions(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    sheet = character.sheet
    kinds = sheet.library.of(BaseCompanion) if member.is_referee else []
    context = {
        "member": member,
        "character": character,
        "rows": companion_rows(sheet),
        "to_give": by_name(entry for entry in kinds if entry.status == "active"),
        "lines": latest_lines(member, RECENT, subject=character.id, topics=("gear",)),
    }
    return render(request, "companions/companions.html", context)
