"""Asking to change a finished build, and the answers to that."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns.core.forms import posted
from campaigns.core.responses import flash, show_page
from campaigns.library.forms.notes import NoteForm
from characters import access
from characters.rebuilds import selectors, services
from characters.rebuilds.models import Rebuild
from characters.story import story_of
from rules.messages import Message


def ask_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """The builder, with a request at the end of it instead of a save."""
    member, character = access.get_editable_character(request, campaign_id, character_id)
    if character.is_draft or member.is_referee:
        return redirect("builder", campaign_id, character.id)
    rebuild = Rebuild.objects.filter(character=character).first()
    basis = selectors.build_version(character)
    sheet, system = character.sheet, member.campaign.system
    # Carry on from what was asked, and show proposals as they would work once it is granted.
    asked = selectors.RebuildRequest(character, rebuild) if rebuild else None
    build = asked.build if asked and not asked.stale else None
    character.sheet = sheet = system.revise(sheet, build=build, library=sheet.library.whole)
    form = member.campaign.game.build_form(posted(request), member, character)
    for name in story_of(character):
        del form.fields[name]
    form.fields["reason"] = forms.CharField(label=_("Why"), max_length=300, required=False)
    form.initial.update(version=basis, reason=rebuild.reason if rebuild else "")
    if form.confirmed():
        with form.refusals():
            typed = form.cleaned_data
            services.request_rebuild(
                member, character.id, form.build(), typed["reason"], typed["version"]
            )
            return show_page(request, "queue", campaign_id)
    if form.is_bound:
        sheet = system.revise(sheet, build=form.build())
    context = {"member": member, "character": character, "sheet": sheet, "form": form}
    context |= {"rebuild": rebuild, **form.context(sheet)}
    return render(request, "rebuilds/rebuild.html", context, status=form.status)


@require_POST
def grant_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    services.grant(member, character.id, request.POST.get("version", ""))
    flash(request, Message("{name}'s build is changed.", name=character.title))
    return show_page(request, "queue", campaign_id)


@require_POST
def return_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    services.send_back(member, character.id, NoteForm(request.POST).require()["note"])
    return show_page(request, "queue", campaign_id)


@require_POST
def withdraw_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    services.withdraw(member, character.id)
    return show_page(request, "queue", campaign_id)
