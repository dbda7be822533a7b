from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.forms import posted
from campaigns.core.image_uploads import IMMUTABLE, MOST_MEGABYTES, uploaded_picture
from campaigns.core.responses import back, flash, page_view, show_page
from campaigns.links import Link
from campaigns.models import Member
from campaigns.quota import check_quota
from characters import access
from characters.models import Character
from characters.profile import forms, selectors
from characters.profile.forms import NotesForm
from characters.profile.notebooks import Notebook
from characters.profile.services import overrides, portraits, status
from characters.profile.services.notes import write_notes
from characters.profile.views import sharing
from characters.services.copying import seat_at_home
from characters.views import show_sheet
from rules.messages import Message
from rules.waivers import dormant


@page_view
def manage(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    return show_manage(request, member, character, forms.OverrideForm(None, character.sheet))


def show_manage(
    request: HttpRequest, member: Member, character: Character, form: forms.OverrideForm
) -> HttpResponse:
    link = selectors.link_to(character)
    context = {
        "member": member,
        "character": character,
        "sheet": character.sheet,
        "look_form": forms.LookForm(initial={"emblem": character.emblem}),
        "crop_form": forms.CropForm(None),
        "giveable": selectors.giveable(character.sheet) if member.is_referee else [],
        "override_form": form,
        "dormant_waivers": dormant(character.sheet, member.campaign.system.rule_names),
        "most_megabytes": MOST_MEGABYTES,
        "link": link and Link.to(request, reverse("shared_sheet", args=[link.token])),
    }
    return render(request, "profile/manage.html", context, status=form.status)


def notes(
    request: HttpRequest, campaign_id: str, character_id: str, notebook: Notebook
) -> HttpResponse:
    authorised = (
        access.get_character_as_referee if notebook.referees_only else access.get_editable_character
    )
    member, character = authorised(request, campaign_id, character_id)
    form = NotesForm(posted(request), notebook)
    if form.is_valid():
        with form.refusals():
            text, version = form.cleaned_data["text"], form.cleaned_data["version"]
            write_notes(member, character.id, notebook, text, version)
            return show_page(request, "sheet", campaign_id, character.id)
    return show_sheet(request, member, character, notes_form=form)


@require_safe
def portrait(
    request: HttpRequest, campaign_id: str, character_id: str, portrait_id: str
) -> HttpResponse:
    _, character = access.get_character(request, campaign_id, character_id)
    if portrait_id != character.portrait:
        raise Http404
    return sharing.portrait_response(character, IMMUTABLE)


@require_POST
def set_portrait(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    upload = uploaded_picture(request)
    image = portraits.thumbnail_of_upload(upload, forms.CropForm(request.POST).crop())
    check_quota(member.campaign, len(image))
    portraits.set_portrait(member, character.id, image)
    return back(request, reverse("manage", args=[campaign_id, character.id]))


def override(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    form = forms.OverrideForm(posted(request), character.sheet)
    if form.is_valid():
        overrides.override(member, character.id, **form.cleaned_data)
        return show_page(request, "manage", campaign_id, character.id)
    return show_manage(request, member, character, form)


@require_POST
def copy_here(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """For referees alone, since a copy brings its own money, gear and XP into the campaign."""
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    copy_id = status.make_copy(member, character)
    flash(request, Message("This is the copy."))
    return redirect("sheet", campaign_id, copy_id)


@require_POST
def copy_home(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    assert member.user is not None
    home = seat_at_home(member.user, member.campaign)
    home.token = member.token
    copy_id = status.make_copy(home, character)
    flash(request, Message("This copy is yours, outside any campaign."))
    return redirect("sheet", home.campaign_id, copy_id)


def delete(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    if request.method == "POST":
        status.delete_character(member, character.id)
        flash(request, Message("{name} was deleted", name=character.title))
        return redirect(member.campaign)
    allowed = status.may_delete(member, character)
    context = {"member": member, "character": character, "allowed": allowed}
    return render(request, "profile/delete.html", context)
