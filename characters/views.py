from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.forms import Form, posted
from campaigns.core.responses import back, page_view, show_page
from campaigns.models import Member
from characters import access
from characters.forms import StoryForm
from characters.models import Character, Status
from characters.panels import sheet_panels
from characters.selectors import kept_character
from characters.services import waivers
from characters.services.story import update_story


@page_view
def sheet(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    return show_sheet(request, member, kept_character(member.campaign, character_id))


def story(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    form = StoryForm(posted(request), character)
    if form.is_valid():
        with form.refusals():
            update_story(member, character.id, form.story(), form.cleaned_data["version"])
            return show_page(request, "sheet", campaign_id, character.id)
    return show_sheet(request, member, character, story_form=form)


def show_sheet(
    request: HttpRequest, member: Member, character: Character, **forms: Form
) -> HttpResponse:
    """Any of `forms` takes the place of the blank one that the sheet would show."""
    context = {
        "member": member,
        "character": character,
        "sheet": character.sheet,
        "mine": character.answers_to(member) and not member.campaign.archived,
        "story_form": SimpleLazyObject(lambda: StoryForm(None, character)),
        "story_typed": "story_form" in forms and forms["story_form"].is_bound,
        **sheet_panels(request, member, character),
        **forms,
    }
    template = f"{member.campaign.system_key}/sheet.html"
    status = max((form.status for form in forms.values()), default=200)
    return render(request, template, context, status=status)


def my_sheet(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Where the Sheet tab leads: the member's newest living character, or else their draft."""
    member = campaign_access.member(request, campaign_id)
    playing = member.characters.filter(status__in=[Status.ACTIVE, Status.DRAFT])
    return show_page(request, playing.order_by("status", "-created").first() or member.campaign)


@require_POST
def confirm_pick(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    entry, subject = request.POST.get("entry", ""), request.POST.get("subject", "")
    waivers.confirm_pick(member, character.id, entry, subject)
    return back(request, character)


@require_POST
def waive_problem(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    waivers.waive_problem(member, character.id, request.POST.get("code", ""))
    return back(request, character)
