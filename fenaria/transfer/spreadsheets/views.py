import json
from typing import Any

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from campaigns import access
from campaigns.core.forms import Form, posted
from campaigns.core.responses import flash
from fenaria.transfer import uploads
from fenaria.transfer.downloads import download
from fenaria.transfer.plans import Plan
from fenaria.transfer.spreadsheets.cells import Tabs, tabs_in, tabs_of
from fenaria.transfer.spreadsheets.ledger_csv import ledger_as_csv
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.tables import TABLES, import_table
from rules.messages import Message, Plural, Refusal


class TableForm(Form):
    file = forms.FileField(label=_("A CSV, TSV, XLSX or ODS file"), required=False)
    # Leading tabs are empty cells, so the text is not stripped.
    cells = forms.CharField(
        label=_("Or paste the cells, with their headings"),
        required=False,
        strip=False,
        widget=forms.Textarea,
    )

    def read(self) -> tuple[str, Tabs]:
        if file := self.cleaned_data["file"]:
            return file.name, tabs_in(file)
        if not self.cleaned_data["cells"].strip():
            raise Refusal(Message("Choose a file, or paste some cells."), "file")
        return "", tabs_of(self.cleaned_data["cells"])


def upload_table(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if not TABLES[kind].suits(member.campaign):
        raise Http404
    form = TableForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            name, tabs = form.read()
            upload = uploads.hold(request, kind, name, [json.dumps(tabs).encode()])
            return redirect("review_table", campaign_id, upload.id)
    context = {"member": member, "form": form, "kind": kind, "table": TABLES[kind]}
    return render(request, "transfer/upload_table.html", context, status=form.status)


def review_table(request: HttpRequest, campaign_id: str, upload_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    upload = uploads.held(request, upload_id, *TABLES)
    if upload is None or not TABLES[upload.kind].suits(member.campaign):
        flash(request, uploads.EXPIRED)
        return redirect("files", campaign_id)
    table, tabs = TABLES[upload.kind], json.loads(b"".join(uploads.chunks_of(upload)))
    answers = request.GET.dict() | request.POST.dict()
    form = Form(posted(request))
    if form.confirmed():
        with form.refusals():
            n = import_table(member, upload.kind, tabs, answers)
            done = Plural("{n} row was imported.", "{n} rows were imported.", n)
            flash(request, done if n else Message("There was nothing new to import."))
            return redirect(table.page, campaign_id)

    reading = Reading(tabs, table.layout, answers)
    context: dict[str, Any] = {"plan": Plan(), "obstacle": ""}
    try:
        context["plan"] = table.plan(member, reading)
    except Refusal as refusal:
        context["obstacle"] = refusal.message
    context |= {"member": member, "form": form, "upload": upload}
    context |= {"table": table, "reading": reading}
    return render(request, "transfer/review_table.html", context, status=form.status)


def ledger_csv(request: HttpRequest, campaign_id: str) -> FileResponse:
    member = access.member(request, campaign_id)
    name = f"{member.campaign.name} xp"
    return download(ledger_as_csv(member), "text/csv; charset=utf-8", name, "csv")
