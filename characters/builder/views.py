from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, page_view, show_page
from campaigns.models import Member
from characters import access
from characters.builder import services
from characters.builder.forms import BuildForm
from characters.builder.picks import unticked_subjects
from characters.models import Character
from characters.story import write_story
from rules.messages import Message

READY = Message("Ready to play. Tap a score to roll it. The shop is under Gear.")


@require_POST
def new_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.player(request, campaign_id)
    return redirect("builder", campaign_id, services.start_draft(member))


@page_view
def builder(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """A draft is saved by every post. A finished build is previewed until its referee saves it."""
    member, character = access.get_editable_character(request, campaign_id, character_id)
    data = posted(request)
    if not character.is_draft and (not member.is_referee or "finish" in (data or ())):
        return redirect(character)
    form = member.campaign.game.build_form(data, member, character)
    if form.is_bound:
        with form.refusals():
            was_draft = character.is_draft
            if next_page := submit(member, character, form):
                if was_draft and next_page == "sheet":
                    flash(request, READY)
                return show_page(request, next_page, campaign_id, character.id)
    return show_builder(request, member, character, form)


def submit(member: Member, character: Character, form: BuildForm) -> str | None:
    """Save the form, do what its button asks, and name the page that follows, if any."""
    confirmed, sent = form.confirmed(), form.query
    if character.is_draft or confirmed:
        typed = form.build(), form.story(), form.cleaned_data.get("version", "")
        subjects = unticked_subjects(sent, character.sheet.library)
        form.mark_saved(services.save_build(member, character.id, *typed, subjects))
    # These buttons show the stored draft, which would drop any text that could not be stored.
    if "surprise" in sent and not form.has_unsaved_text:
        services.surprise(member, character.id)
        return "builder"
    if "ready_made" in sent and not form.has_unsaved_text:
        services.start_from(member, character.id, form.chosen_ready_made())
        return "builder"
    if "restore" in sent and not form.has_unsaved_text:
        services.restore_choices(member, character.id, str(sent["restore"]))
        return "builder"
    if confirmed and ("finish" in sent or not character.is_draft):
        services.finish(member, character.id)
        return "sheet"
    return None


def show_builder(
    request: HttpRequest, member: Member, character: Character, form: BuildForm
) -> HttpResponse:
    sheet, system = character.sheet, member.campaign.system
    if form.is_bound:
        sheet = system.revise(sheet, build=form.build())
        character.build = sheet.build.to_json()  # for its face; this row is not saved
        write_story(character, form.story())
    context = {"member": member, "character": character, "sheet": sheet, "form": form}
    template = f"{system.key}/builder.html"
    return render(request, template, context | form.context(sheet), status=form.status)


@require_POST
def discard(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    services.discard(member, character.id)
    return show_page(request, member.campaign)
