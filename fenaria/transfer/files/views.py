from pathlib import Path
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.core.forms import Form, posted
from campaigns.core.responses import flash
from campaigns.core.wording import render_message
from campaigns.games import GAMES
from campaigns.models import Member
from campaigns.people.selectors import players
from campaigns.quota import check_quota, forget_usage
from characters.access import get_character
from fenaria.accounts.guests import check_may_start_campaigns, signed_in
from fenaria.transfer import uploads
from fenaria.transfer.downloads import download
from fenaria.transfer.files import campaign_import, importers, records
from fenaria.transfer.files.exporting.campaign import campaign_file
from fenaria.transfer.files.exporting.character import character_file
from fenaria.transfer.files.exporting.pack import pack_file
from fenaria.transfer.files.forms import CampaignImportForm, FileForm
from fenaria.transfer.files.merging import CHOICES, merge
from fenaria.transfer.files.parsing import parse
from fenaria.transfer.files.records import AnyFile
from fenaria.transfer.plans import Plan
from rules.messages import Message, Refusal
from rules.terms import fold

JSON, SCHEMA, ZIP = "application/json", "application/schema+json", "application/zip"


def files(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return render(request, "transfer/files.html", {"member": access.member(request, campaign_id)})


@login_not_required
@require_safe
def file_schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(records.schema(), content_type=SCHEMA)


@login_not_required
@require_safe
def first_file_schema(request: HttpRequest) -> HttpResponse:
    """Version 1 files still import, and no record describes them any more."""
    schema = Path(__file__).with_name("schema-1.json")
    return HttpResponse(schema.read_bytes(), content_type=SCHEMA)


def export_character(request: HttpRequest, campaign_id: str, character_id: str) -> FileResponse:
    member, character = get_character(request, campaign_id, character_id)
    file = character_file(member, character)
    return download([file], JSON, render_message(character.title), "character.json")


def export_pack(request: HttpRequest, campaign_id: str) -> FileResponse:
    member = access.member(request, campaign_id)
    file = pack_file(member, request.GET.getlist("kind"), hidden="hidden" in request.GET)
    return download([file], JSON, member.campaign.name, "pack.json")


def export_campaign(request: HttpRequest, campaign_id: str) -> FileResponse:
    member = access.member(request, campaign_id)
    return download(campaign_file(member), ZIP, member.campaign.name, "campaign.zip")


def import_file(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            file = form.read()
            importers.check_fits(file, member.campaign)
            return redirect("review_file", campaign_id, form.hold(request, file).id)
    context = {"member": member, "form": form}
    return render(request, "transfer/upload_file.html", context, status=form.status)


def review_file(request: HttpRequest, campaign_id: str, upload_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    upload = uploads.held(request, upload_id, "character", "pack")
    if upload is None:
        flash(request, uploads.EXPIRED)
        return redirect("import_file", campaign_id)
    file, answers = parse(uploads.chunks_of(upload)), request.POST.dict()
    importers.check_fits(file, member.campaign)
    form = Form(posted(request))
    if form.confirmed():
        with form.refusals():
            check_quota(member.campaign)
            character_id = importers.import_file(member, file, answers)
            forget_usage(member.campaign)
            flash(request, Message("{name} was imported", name=file.name))
            if character_id:
                return redirect("sheet", campaign_id, character_id)
            return redirect("library", campaign_id)

    context = {"member": member, "form": form, "upload": upload, "file": file}
    context |= _preview(member, file, answers)
    return render(request, "transfer/review_file.html", context, status=form.status)


def _preview(member: Member, file: AnyFile, answers: dict[str, str]) -> dict[str, Any]:
    merged = merge(member, file, answers)
    context = {"plan": Plan(merged.lines), "merged": merged, "choices": CHOICES}
    if file.kind == "pack":
        return context
    sheet = importers.sheet_as_merged(file, member, merged)
    names = member.campaign.characters.values_list("name", flat=True)
    return context | {
        "sheet": sheet,
        "changes": sheet.changes_since(importers.sheet_as_exported(file)),
        "namesake": fold(file.character.name) in set(map(fold, names)) - {""},
        "players": dict(players(member.campaign).values_list("id", "name")),
    }


def import_campaign(request: HttpRequest) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            file = form.read()
            if file.kind == "pack":
                message = Message("That is a content pack. Import it from within a campaign.")
                raise Refusal(message, "file")
            return redirect("review_campaign", form.hold(request, file).id)
    context = {"member": None, "form": form}
    return render(request, "transfer/upload_file.html", context, status=form.status)


def review_campaign(request: HttpRequest, upload_id: str) -> HttpResponse:
    upload = uploads.held(request, upload_id, "character", "campaign")
    if upload is None:
        flash(request, uploads.EXPIRED)
        return redirect("import_campaign")
    file, user = parse(uploads.chunks_of(upload)), signed_in(request)
    form = Form(posted(request))
    if file.kind == "campaign":
        check_may_start_campaigns(request)
        form = CampaignImportForm(posted(request), file, user.name)
    if form.is_valid():
        with form.refusals():  # the upload's id makes a double tap land once
            if isinstance(form, CampaignImportForm):
                name, seat = form.cleaned_data["name"], form.seat_choice()
                return redirect(campaign_import.import_campaign(file, user, name, seat, upload.id))
            check_quota(user)
            return redirect(importers.import_own_character(user, file, upload.id))
    context = {"form": form, "upload": upload, "file": file, "system": GAMES[file.system].system}
    return render(request, "transfer/review_campaign.html", context, status=form.status)
