from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.forms import posted
from campaigns.core.responses import move_on
from campaigns.models import Member
from characters import access
from characters.builder import services
from characters.builder.forms import BuildForm
from characters.models import Character
from characters.story import write_story


@require_POST
def new_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.player(request, campaign_id)
    return redirect("builder", campaign_id, services.start_draft(member))


def builder(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """A draft is saved by every post. A finished build is previewed until its referee saves it."""
    member, character = access.get_editable_character(request, campaign_id, character_id)
    if not character.is_draft and (not member.is_referee or "finish" in request.POST):
        return redirect(character)
    form = member.campaign.game.build_form(posted(request), member, character)
    if form.is_bound:
        confirmed = form.confirmed()
        with form.refusals():
            if character.is_draft or confirmed:
                version = form.cleaned_data.get("version", "")
                version = services.save_build(
                    member, character.id, form.build(), form.story(), version
                )
                form.data = form.query.copy()
                form.data["version"] = version
            if "surprise" in request.POST:
                services.surprise(member, character.id)
                return redirect(character)
            if confirmed and ("finish" in request.POST or not character.is_draft):
                services.finish(member, character.id)
                return move_on("sheet", campaign_id, character.id)
    return show_builder(request, member, character, form)


def show_builder(
    request: HttpRequest, member: Member, character: Character, form: BuildForm
) -> HttpResponse:
    sheet, system = character.sheet, member.campaign.system
    if form.is_bound:
        sheet = system.revise(sheet, build=form.build())
        write_story(character, form.story())
    context = {"member": member, "character": character, "sheet": sheet, "form": form}
    template = f"{system.key}/builder.html"
    return render(request, template, context | form.context(sheet), status=form.status)


@require_POST
def discard(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    services.discard(member, character.id)
    return move_on(member.campaign.get_absolute_url())
