from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.core.forms import posted
from campaigns.core.responses import back, flash, page_shown, page_view, show_page
from campaigns.models import Member
from characters import access
from characters.models import Character
from fenaria.games.fenaria.levels import services
from fenaria.games.fenaria.levels.forms import LevelUpForm
from rules.fenaria.advancement import has_a_step, lost_steps
from rules.fenaria.sheet import Sheet
from rules.messages import Message


@page_view
def level_up(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    sheet = character.sheet_as(Sheet)
    if not (character.is_active and has_a_step(sheet)):
        flash(request, Message("{name} has nothing left to spend.", name=character.title))
        return redirect(character)
    form = LevelUpForm(posted(request), sheet)
    if form.confirmed():
        spent, version = form.step.spent, form.cleaned_data["version"]
        with form.refusals():
            services.level_up(member, character.id, spent.points, spent.picks, version)
            flash(request, Message("{name} is at level {n}.", name=character.title, n=spent.level))
            return show_page(
                request,
                "level_up" if spent.level < sheet.level else "sheet",
                campaign_id,
                character.id,
            )
    context = {
        "member": member,
        "character": character,
        "form": form,
        "follows_a_level": page_shown(request),
    }
    return render(request, "fenaria/level_up.html", context | form.context(), status=form.status)


@require_POST
def undo_level_up(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    services.undo_lost_levels(member, character.id)
    return back(request, character)


def levels_panel(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    return {"lost_level_ups": lost_steps(character.sheet)}
