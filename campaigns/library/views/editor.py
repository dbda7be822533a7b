"""Writing an entry or the house rules, beside a preview of what that would do."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, page_view, show_page
from campaigns.library.forms.editor import EntryForm, HouseRulesForm, with_keys
from campaigns.library.forms.trials import TrialForm
from campaigns.library.selectors.entries import entry_differences, entry_for, library_for, may_edit
from campaigns.library.selectors.holders import others_holding
from campaigns.library.selectors.impact import (
    impact_of_adding,
    impact_of_entries,
    impact_of_house_rules,
)
from campaigns.library.selectors.proposals import as_approved, linked_proposals, versions_of
from campaigns.library.selectors.revisions import entry_at_revision
from campaigns.library.selectors.starts import as_homebrew, recipe_for, variant_of
from campaigns.library.services import editing, proposals
from campaigns.library.services.entries import as_written_by, check_library_change
from campaigns.library.services.house_rules import set_house_rules
from campaigns.library.services.remedies import Remedies
from campaigns.models import Member
from characters import access as character_access
from characters.models import Character
from characters.selectors import sheets_of
from rules.library import Entry
from rules.messages import Message
from rules.review import cautions, comparison
from rules.soundness import check_house_rules


def new_entry(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    return add(request, member, EntryForm(posted(request), member, kind_of(member, kind)))


def from_recipe(request: HttpRequest, campaign_id: str, recipe_key: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    recipe = recipe_for(member, recipe_key)
    form = EntryForm(posted(request), member, type(recipe.entry), recipe.entry, recipe=recipe)
    return add(request, member, form)


def propose(request: HttpRequest, campaign_id: str, character_id: str, kind: str) -> HttpResponse:
    """A new entry from inside the builder, to which its writer then returns."""
    member, character = character_access.get_editable_character(request, campaign_id, character_id)
    form = EntryForm(posted(request), member, kind_of(member, kind))
    return add(request, member, form, character)


def copy_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    start = variant_of(member, entry_for(member, key))
    return add(request, member, EntryForm(posted(request), member, type(start), start))


def kind_of(member: Member, kind: str) -> type[Entry]:
    if kind not in member.campaign.system.kinds:
        raise Http404
    return member.campaign.system.kinds[kind]


def add(
    request: HttpRequest, member: Member, form: EntryForm, character: Character | None = None
) -> HttpResponse:
    if form.confirmed() and form.entry:
        with form.refusals():
            entry, alongside = with_keys(form.entry, form.alongside)
            key = editing.add_entry(member, entry, alongside, remedies(request))
            if character is None:
                return show_page(request, "entry", member.campaign_id, key)
            if entry.role == "gear":
                flash(
                    request,
                    Message("{name} is written. Gear comes from the shop.", name=entry.title),
                )
            else:
                flash(request, Message("You can choose {name} now.", name=entry.title))
            return redirect(f"{character.get_absolute_url()}#propose-{entry.kind}")
    return show_editor(request, member, form, character)


def edit_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    saved = entry_for(member, key)
    if not may_edit(member, saved):
        raise PermissionDenied(Message("Only a referee can change an approved entry."))
    return edit(request, member, EntryForm(posted(request), member, type(saved), saved, saved))


def restore_entry(
    request: HttpRequest, campaign_id: str, key: str, revision_id: str
) -> HttpResponse:
    """An earlier version opens in the editor, so it gets the same preview as any other edit."""
    member = access.referee(request, campaign_id)
    saved = entry_for(member, key)
    start = entry_at_revision(member, saved, revision_id)
    return edit(request, member, EntryForm(posted(request), member, type(saved), start, saved))


def edit(request: HttpRequest, member: Member, form: EntryForm) -> HttpResponse:
    if form.confirmed() and form.entry:
        with form.refusals():
            as_new = "as_new" in request.POST
            entry, alongside = with_keys(form.entry, form.alongside, as_new=as_new)
            key, typed = entry.key, form.cleaned_data
            if as_new:
                key = editing.add_entry(member, as_homebrew(entry), alongside)
            elif "approve" in request.POST and member.is_referee:
                proposals.amend_and_approve(
                    member, entry, alongside, typed["version"], remedies(request), typed["seen"]
                )
            else:
                editing.edit_entry(member, entry, alongside, typed["version"], remedies(request))
            return show_page(request, "entry", member.campaign_id, key)
    return show_editor(request, member, form, None)


def remedies(request: HttpRequest) -> Remedies:
    sent = request.POST.dict()
    return {n.removeprefix("remedy-"): str(v) for n, v in sent.items() if n.startswith("remedy-")}


def show_editor(
    request: HttpRequest, member: Member, form: EntryForm, character: Character | None
) -> HttpResponse:
    context: dict[str, Any] = {"member": member, "form": form, "character": character}
    if form.previewing and form.entry and form.can_be_tried:
        with form.refusals():
            written = (form.entry, *form.alongside)
            check_library_change(member, [as_written_by(member, each) for each in written])
    trial = context["trial"] = TrialForm(form.data, member)
    bench = context["bench"] = trial.bench([form.entry, *form.alongside] if form.entry else [])
    if form.entry:
        context |= preview(member, form, form.entry)
    if form.entry and trial.dice and form.can_be_tried:
        context["trials"] = bench.trials(trial.dice)
    return render(request, "library/editor.html", context, status=form.status)


def preview(member: Member, form: EntryForm, entry: Entry) -> dict[str, Any]:
    campaign, saved = member.campaign, form.saved
    names = library_for(member).including(entry, *form.alongside)
    context: dict[str, Any] = {
        "names": names,
        "comparison": comparison(entry, campaign.system),
        "differences": entry_differences(saved, entry, names)
        if saved and form.rows_complete
        else [],
    }
    if member.is_referee:  # cautions would give hidden entries away
        context["cautions"] = cautions(entry, names, campaign.system, campaign.house_rules)
        linked = linked_proposals(entry, names) if saved and not saved.approved else []
        context["linked"], context["seen"] = linked, versions_of(linked)
        if saved and form.rows_complete:
            outcome = [entry] if saved.approved else as_approved([entry, *linked])
            context["impacts"] = impact_of_entries(sheets_of(campaign), [*outcome, *form.alongside])
            context["other_holders"] = others_holding(member, entry.key)
        elif impacts := not saved and impact_of_adding(member, [entry, *form.alongside]):
            context["impacts"], context["other_holders"] = impacts, []
    return context


@page_view
def house_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = HouseRulesForm(posted(request), member)
    if form.confirmed():
        with form.refusals():
            version = form.cleaned_data["version"]
            set_house_rules(member, form.house_rules, version, remedies(request))
            flash(request, Message("The house rules are saved."))
            return show_page(request, "house_rules", campaign_id)
    elif form.previewing and form.complete:
        with form.refusals():
            check_house_rules(form.house_rules, library_for(member), member.campaign.system)
    impacts = impact_of_house_rules(member.campaign, form.house_rules)
    bench = TrialForm(form.data, member).bench([])
    context = {"member": member, "form": form, "impacts": impacts, "bench": bench}
    return render(request, "library/house_rules.html", context, status=form.status)
