from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import back, flash, page_view, show_page
from campaigns.sessions.planning.forms.plan import DoneForm, LineForm, MoveForm, NoteForm
from campaigns.sessions.planning.lines import Kind, show_lines
from campaigns.sessions.planning.selectors import open_lines
from campaigns.sessions.planning.services import plan as services
from rules.messages import Message


@page_view
def plan(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.referee(request, campaign_id))
    form = LineForm(posted(request), member, None)
    if form.is_valid():
        with form.refusals():
            services.add_line(member, *form.typed())
            return show_page(request, "plan", campaign_id)
    lines = show_lines(member, open_lines(member.campaign))
    context = {"member": member, "form": form, "plan": lines}
    return render(request, "sessions/plan.html", context, status=form.status)


def edit_line(request: HttpRequest, campaign_id: str, line_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    line = open_lines(member.campaign).filter(id=line_id).first()
    if line is None and request.method != "POST":
        flash(request, services.GONE)
        return redirect("plan", campaign_id)
    form = LineForm(posted(request), member, line)
    if form.is_valid():
        with form.refusals():
            services.edit_line(member, line_id, *form.typed(), form.cleaned_data["version"])
            return show_page(request, "plan", campaign_id)
    context = {"member": member, "form": form, "line": line}
    return render(request, "sessions/plan_line.html", context, status=form.status)


@require_POST
def jot(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.referee(request, campaign_id))
    services.add_line(member, NoteForm(request.POST).require()["text"], Kind.NOTE)
    return _back(request, campaign_id)


@require_POST
def set_done(request: HttpRequest, campaign_id: str, line_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    services.set_done(member, line_id, **DoneForm(request.POST).require())
    return _back(request, campaign_id)


@require_POST
def move_line(request: HttpRequest, campaign_id: str, line_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    services.move_line(member, line_id, **MoveForm(request.POST).require())
    return _back(request, campaign_id)


@require_POST
def remove_line(request: HttpRequest, campaign_id: str, line_id: str) -> HttpResponse:
    services.remove_line(access.referee(request, campaign_id), line_id)
    flash(request, Message("The line is removed. You can undo that from the history."))
    return show_page(request, "plan", campaign_id)


@require_POST
def run_line(request: HttpRequest, campaign_id: str, line_id: str) -> HttpResponse:
    services.run_line(access.referee(request, campaign_id), line_id)
    return show_page(request, "table", campaign_id)


def _back(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return back(request, reverse("plan", args=[campaign_id]))
