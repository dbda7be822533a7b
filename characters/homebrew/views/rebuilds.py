"""Asking to change a finished build, and the answers to that."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns.forms import posted
from campaigns.responses import flash
from characters import access
from characters.builder.systems import BUILD_FORMS
from characters.homebrew import rebuilds
from characters.homebrew.forms import NoteForm
from characters.homebrew.models import Rebuild
from characters.story import story_of
from rules.messages import Message


def ask_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """The builder, with a request at the end of it instead of a save."""
    member, character = access.played(request, campaign_id, character_id)
    if character.is_draft or member.is_referee:
        return redirect("builder", campaign_id, character.id)
    rebuild = Rebuild.objects.filter(character=character).first()
    basis = rebuilds.basis_of(character)
    if rebuild and rebuild.basis == basis:  # carry on from what was asked
        character.sheet = rebuilds.impact_of(rebuild, character).after
    form = BUILD_FORMS[member.campaign.system_key](posted(request), member, character)
    for name in story_of(character):
        del form.fields[name]
    form.fields["reason"] = forms.CharField(label=_("Why"), max_length=300, required=False)
    form.initial.update(version=basis, reason=rebuild.reason if rebuild else "")
    if form.confirmed():
        with form.refusals():
            typed = form.cleaned_data
            rebuilds.ask(member, character.id, form.build(), typed["reason"], typed["version"])
            return redirect("queue", campaign_id)
    sheet = character.sheet
    if form.is_bound:
        sheet = member.campaign.system.revise(sheet, build=form.build())
    context = {"member": member, "character": character, "sheet": sheet, "form": form}
    context |= {"rebuild": rebuild, **form.context(sheet)}
    return render(request, "homebrew/rebuild.html", context, status=form.status)


@require_POST
def grant_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.refereed(request, campaign_id, character_id)
    rebuilds.grant(member, character.id, request.POST.get("version", ""))
    flash(request, Message("{name}'s build is changed.", name=character.title))
    return redirect("queue", campaign_id)


@require_POST
def return_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.refereed(request, campaign_id, character_id)
    rebuilds.send_back(member, character.id, NoteForm(request.POST).require()["note"])
    return redirect("queue", campaign_id)


@require_POST
def withdraw_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.played(request, campaign_id, character_id)
    rebuilds.withdraw(member, character.id)
    return redirect("queue", campaign_id)
