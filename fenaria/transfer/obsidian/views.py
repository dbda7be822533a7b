from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import flash
from fenaria.transfer import limits, uploads
from fenaria.transfer.downloads import download
from fenaria.transfer.obsidian.exporting import vault_file
from fenaria.transfer.obsidian.forms import ReviewForm, VaultForm
from fenaria.transfer.obsidian.plan import VaultPlan
from fenaria.transfer.obsidian.services import import_vault
from fenaria.transfer.obsidian.vault import open_vault
from rules.messages import Message


def export_notes(request: HttpRequest, campaign_id: str) -> FileResponse:
    member = access.member(request, campaign_id)
    return download(vault_file(member), "application/zip", member.campaign.name, "notes.zip")


def import_notes(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = VaultForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            sent = form.cleaned_data["file"]
            limits.refuse_larger(sent.size, limits.VAULT_SIZE)
            with open_vault(sent.chunks()):  # refuses what is no vault
                upload = uploads.hold(request, "notes", sent.name, sent.chunks())
            return redirect("review_notes", campaign_id, upload.id)
    context = {"member": member, "form": form}
    return render(request, "transfer/upload_notes.html", context, status=form.status)


def review_notes(request: HttpRequest, campaign_id: str, upload_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    upload = uploads.held(request, upload_id, "notes")
    if upload is None:
        flash(request, uploads.EXPIRED)
        return redirect("import_notes", campaign_id)
    form = ReviewForm(posted(request))
    with open_vault(uploads.chunks_of(upload)) as vault:
        plan = VaultPlan(member, vault, again=form.is_valid() and form.cleaned_data["again"])
        if form.confirmed():
            with form.refusals():
                flash(request, _outcome(plan, unreadable=import_vault(member, plan)))
                return redirect("world", campaign_id)
    context = {"member": member, "form": form, "upload": upload, "plan": plan}
    return render(request, "transfer/review_notes.html", context, status=form.status)


def _outcome(plan: VaultPlan, unreadable: list[str]) -> Message:
    if unreadable:
        return Message(
            "The notes were imported, all hidden. These pictures could not be read: {names}",
            names=(*(path[-60:] for path in unreadable[:10]), *["…"] * (len(unreadable) > 10)),
        )
    if plan.changes:
        return Message("The notes were imported, all hidden.")
    return Message("There was nothing new to import.")
