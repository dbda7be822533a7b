from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from campaigns import access
from campaigns.forms import Form, posted
from campaigns.models import Member
from campaigns.responses import flash
from characters.access import viewed
from characters.party.claiming import players
from fenaria.accounts.guests import check_founder, signed_in
from fenaria.transfer import limits, uploads
from fenaria.transfer.downloads import download
from fenaria.transfer.files import bringing, exporting, records
from fenaria.transfer.files.merging import CHOICES, merge
from fenaria.transfer.files.parsing import parse
from fenaria.transfer.files.records import AnyFile
from fenaria.transfer.files.restoring import restore
from fenaria.transfer.plans import Plan
from rules.messages import Message, Refusal
from rules.registry import SYSTEMS
from rules.terms import fold


class FileForm(Form):
    file = forms.FileField(label=_("A file that Fenária exported"))

    def read(self) -> tuple[str, bytes, AnyFile]:
        sent = self.cleaned_data["file"]
        content = limits.read_at_most(sent, limits.FILE_SIZE)
        return sent.name, content, parse(content)


class NamingForm(Form):
    name = forms.CharField(label=_("Name of the campaign"), max_length=80)
    owner = forms.CharField(
        label=_("Your name at the table"),
        help_text=_("If you were in this campaign, the same name gives you your old seat."),
        max_length=80,
    )


def files(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return render(request, "transfer/files.html", {"member": access.member(request, campaign_id)})


@login_not_required
@require_safe
def file_schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(records.schema(), content_type="application/schema+json")


def export_character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    return _download(exporting.character_file(*viewed(request, campaign_id, character_id)), 1)


def export_pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    kinds, hidden = request.GET.getlist("kind"), "hidden" in request.GET
    return _download(exporting.pack_file(member, kinds, hidden=hidden), 1)


def export_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _download(exporting.campaign_file(access.member(request, campaign_id)), None)


def _download(file: dict[str, Any], indent: int | None) -> HttpResponse:
    content = to_json(file, indent=indent)
    return download(content, "application/json", file["name"], f"{file['kind']}.json")


def import_file(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            name, content, file = form.read()
            bringing.refuse_misfit(file, member.campaign)
            upload = uploads.hold(request, file.kind, name, content)
            return redirect("review_file", campaign_id, upload.id)
    context = {"member": member, "form": form}
    return render(request, "transfer/upload_file.html", context, status=form.status)


def review_file(request: HttpRequest, campaign_id: str, upload_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    upload = uploads.held(request, upload_id, "character", "pack")
    if upload is None:
        flash(request, uploads.EXPIRED)
        return redirect("import_file", campaign_id)
    file, answers = parse(uploads.content_of(upload)), request.POST.dict()
    bringing.refuse_misfit(file, member.campaign)
    form = Form(posted(request))
    if form.confirmed():
        with form.refusals():
            character_id = bringing.import_file(member, file, answers)
            flash(request, Message("{name} was imported", name=file.name))
            if character_id:
                return redirect("sheet", campaign_id, character_id)
            return redirect("library", campaign_id)

    context = {"member": member, "form": form, "upload": upload, "file": file}
    context |= _preview(member, file, answers)
    return render(request, "transfer/review_file.html", context, status=form.status)


def _preview(member: Member, file: AnyFile, answers: dict[str, str]) -> dict[str, Any]:
    merged = merge(member, file.definitions, answers)
    context = {"plan": Plan(merged.lines), "merged": merged, "choices": CHOICES}
    if file.kind == "pack":
        return context
    sheet = bringing.sheet_as_merged(file, member, merged)
    names = member.campaign.characters.values_list("name", flat=True)
    return context | {
        "sheet": sheet,
        "changes": sheet.changes_since(bringing.sheet_as_filed(file)),
        "namesake": fold(file.characters[0].name) in set(map(fold, names)) - {""},
        "players": dict(players(member.campaign).values_list("id", "name")),
    }


def import_campaign(request: HttpRequest) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            name, content, file = form.read()
            if file.kind == "pack":
                message = Message("That is a content pack. Import it from within a campaign.")
                raise Refusal(message, "file")
            return redirect("review_campaign", uploads.hold(request, file.kind, name, content).id)
    context = {"member": None, "form": form}
    return render(request, "transfer/upload_file.html", context, status=form.status)


def review_campaign(request: HttpRequest, upload_id: str) -> HttpResponse:
    upload = uploads.held(request, upload_id, "character", "campaign")
    if upload is None:
        flash(request, uploads.EXPIRED)
        return redirect("import_campaign")
    file, user = parse(uploads.content_of(upload)), signed_in(request)
    form = Form(posted(request))
    if file.kind == "campaign":
        check_founder(request)
        form = NamingForm(posted(request), initial={"name": file.name, "owner": user.name})
    if form.is_valid():
        with form.refusals():  # the upload's id makes a double tap land once
            if file.kind == "character":
                return redirect(bringing.import_own_character(user, file, upload.id))
            names = form.cleaned_data
            return redirect(restore(file, user, names["name"], names["owner"], upload.id))
    context = {"form": form, "upload": upload, "file": file, "system": SYSTEMS[file.system]}
    return render(request, "transfer/review_campaign.html", context, status=form.status)
