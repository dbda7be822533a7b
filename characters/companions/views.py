from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.core.forms import Form
from campaigns.core.responses import back, page_view
from campaigns.core.wording import by_name
from campaigns.journal.selectors import latest_lines
from campaigns.models import Member
from characters import access
from characters.companions.selectors import companion_rows
from characters.models import Character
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


@require_POST
def change(
    request: HttpRequest,
    campaign_id: str,
    character_id: str,
    load: Callable[[HttpRequest, str, str], tuple[Member, Character]],
    form: type[Form],
    service: Callable[..., object],
) -> HttpResponse:
    member, character = load(request, campaign_id, character_id)
    service(member, character.id, **form(request.POST).require())
    return back(request, reverse("companions", args=[campaign_id, character.id]))
