import json
from typing import Any

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation

from campaigns import access
from campaigns.core.forms import Form, posted
from campaigns.core.responses import flash
from fenaria.transfer import uploads
from fenaria.transfer.downloads import download
from fenaria.transfer.plans import TablePlan
from fenaria.transfer.spreadsheets.forms import TableForm
from fenaria.transfer.spreadsheets.reading import read_table
from fenaria.transfer.spreadsheets.services import import_table, tables_for
from fenaria.transfer.spreadsheets.sources import Source
from fenaria.transfer.spreadsheets.xp.ledger_csv import ledger_as_csv
from rules.messages import Message, Plural, Refusal


def upload_table(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if not (table := tables_for(member.campaign.game).get(kind)):
        raise Http404
    form = TableForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.refusals():
            name, source = form.read()
            read_table(source, table.layout, {})  # refuses what is empty or too large
            upload = uploads.hold(request, kind, name, [json.dumps(vars(source)).encode()])
            return redirect("review_table", campaign_id, upload.id)
    context = {"member": member, "form": form, "kind": kind, "table": table}
    return render(request, "transfer/upload_table.html", context, status=form.status)


def review_table(request: HttpRequest, campaign_id: str, upload_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    tables = tables_for(member.campaign.game)
    answers = request.GET.dict() | request.POST.dict()
    try:
        if not (upload := uploads.held(request, upload_id, *tables)):
            raise Refusal(uploads.EXPIRED)
        table = tables[upload.kind]
        source = Source(**json.loads(b"".join(uploads.chunks_of(upload))))
        form = Form(posted(request))
        if form.confirmed():
            with form.refusals():
                n = import_table(member, table, source, answers)
                done = Plural("{n} row was imported.", "{n} rows were imported.", n)
                flash(request, done if n else Message("There was nothing new to import."))
                return redirect(table.page, campaign_id)
        reading = read_table(source, table.layout, answers)
    except Refusal as refusal:
        flash(request, refusal.message)
        return redirect("files", campaign_id)

    context: dict[str, Any] = {"plan": TablePlan(), "obstacle": ""}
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
    # The link names its page's language, which a download manager's own request may not.
    language = request.GET.get("language", "")
    is_known = language in dict(settings.LANGUAGES)
    with translation.override(language if is_known else translation.get_language()):
        return download(ledger_as_csv(member), "text/csv; charset=utf-8", name, "csv")
