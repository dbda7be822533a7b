"""The one queue, and the answers to what is in it."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from campaigns import access
from campaigns.forms import Form, posted
from campaigns.library.store import library_for
from campaigns.responses import back, flash
from characters import access as character_access
from characters.builder.systems import BUILD_FORMS
from characters.homebrew import proposals, rebuilds
from characters.homebrew.models import Rebuild
from characters.homebrew.queue import queue_for
from characters.roster import sheets_of
from characters.story import story_of
from rules.messages import Message

PAGE = 20


class NoteForm(Form):
    note = forms.CharField(label=_("Note"), max_length=300, required=False)


@require_GET
def queue(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    campaign, names = member.campaign, library_for(member)
    waiting = queue_for(member, sheets_of(campaign))
    page = Paginator(waiting.proposals, PAGE).get_page(request.GET.get("page"))
    rows = campaign.entries.filter(key__in=[entry.key for entry in page])
    notes = dict(rows.values_list("key", "note"))
    context = {
        "member": member,
        "names": names,
        "queue": waiting,
        "page": page,
        "people": dict(campaign.members.values_list("id", "name")),
        "reviews": [proposals.review(member, entry, notes.get(entry.key, "")) for entry in page],
    }
    return render(request, "homebrew/queue.html", context)


@require_POST
def approve_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    proposals.approve(member, key, request.POST.get("version", ""))
    flash(request, Message("{name} was approved", name=library_for(member).name(key)))
    return back(request, member.campaign)


@require_POST
def return_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    proposals.send_back(member, key, NoteForm(request.POST).require()["note"])
    flash(
        request, Message("{name} was returned to its proposer", name=library_for(member).name(key))
    )
    return back(request, member.campaign)


@require_POST
def discard_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    proposals.discard(access.player(request, campaign_id), key)
    return redirect("library", campaign_id)


def ask_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """The builder, with a request at the end of it instead of a save."""
    member, character = character_access.played(request, campaign_id, character_id)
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
    member, character = character_access.refereed(request, campaign_id, character_id)
    rebuilds.grant(member, character.id, request.POST.get("version", ""))
    flash(request, Message("{name}'s build is changed.", name=character.title))
    return redirect("queue", campaign_id)


@require_POST
def return_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = character_access.refereed(request, campaign_id, character_id)
    rebuilds.send_back(member, character.id, NoteForm(request.POST).require()["note"])
    return redirect("queue", campaign_id)


@require_POST
def withdraw_rebuild(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = character_access.played(request, campaign_id, character_id)
    rebuilds.withdraw(member, character.id)
    return redirect("queue", campaign_id)
