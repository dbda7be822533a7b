from dataclasses import asdict

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import back, flash, page_query, page_view, show_page
from campaigns.core.versions import version_of
from campaigns.models import Member
from campaigns.sessions.planning.clocks import reader_zone
from campaigns.sessions.planning.details import PlannedDetails
from campaigns.sessions.planning.forms.dates import (
    AnswerForm,
    AnyDateForm,
    DateForm,
    PlannedSessionForm,
)
from campaigns.sessions.planning.ical import calendar_response
from campaigns.sessions.planning.occurrences import Occurrence
from campaigns.sessions.planning.selectors import agenda_for, last_played, upcoming
from campaigns.sessions.planning.services import answers, dates
from characters.selectors import sheets_of
from rules.messages import Message

RECAPS_A_PAGE = 10


@page_view
def sessions(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    campaign = member.campaign
    if campaign.personal:
        return redirect(campaign)
    pages = Paginator(campaign.sessions.reverse(), RECAPS_A_PAGE)
    page = pages.get_page(page_query(request).get("page"))
    played = list(page)
    for place, session in enumerate(played):
        session.number = pages.count - page.start_index() + 1 - place
    last = played[0] if played and page.number == 1 else last_played(campaign_id)
    context = {
        "member": member,
        "agenda": upcoming(campaign, last),
        "characters": sheets_of(campaign),
        "players": dict(campaign.members.values_list("id", "name")),
        "page": page,
        "played": played,
    }
    return render(request, "sessions/sessions.html", context)


@require_safe
def download(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    return calendar_response(request, member.campaign.name, [campaign_id])


def plan_session(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.referee(request, campaign_id))
    form = PlannedSessionForm(posted(request), _as_last_time(request, member))
    if form.is_valid():
        with form.refusals():
            dates.plan_session(member, form.details())
            return show_page(request, "sessions", campaign_id)
    return _show_form(request, member, form)


def _as_last_time(request: HttpRequest, member: Member) -> PlannedDetails:
    last = member.campaign.planned_sessions.order_by("changed").last()
    zone = reader_zone(request) or "UTC"
    if last is None:
        return PlannedDetails([], zone)
    no_day = last.times[0][len("YYYY-MM-DD") :]
    zone = zone if last.zone == "UTC" else last.zone
    return PlannedDetails([no_day], zone, place=last.place, hours=last.hours)


def change_planned(request: HttpRequest, campaign_id: str, planned_id: str) -> HttpResponse:
    """With a `time` in its address, it changes only that date of a series."""
    member = access.referee(request, campaign_id)
    time = AnyDateForm(request.GET).require()["time"]
    to_come = agenda_for(member.campaign).dates_of(planned_id)
    date = next((each for each in to_come if time in ("", each.time)), None)
    if date is None and request.method != "POST":
        flash(request, answers.GONE)
        return redirect("sessions", campaign_id)
    if date is None:  # the form comes back with the reason, and with what was typed
        form = PlannedSessionForm(request.POST, _as_last_time(request, member))
    else:
        shown = dates.details_of_one(date) if time else dates.details_to_edit(to_come)
        version = version_of(asdict(PlannedDetails.of(date.planned)))
        form = PlannedSessionForm(posted(request), shown, version)
    if form.is_valid():
        details = form.details()
        with form.refusals():
            if time:
                dates.change_one_date(member, planned_id, time, details)
            else:
                dates.change_planned(member, planned_id, details, form.cleaned_data["version"])
            return show_page(request, "sessions", campaign_id)
    return _show_form(request, member, form, date, one=bool(time))


def _show_form(
    request: HttpRequest,
    member: Member,
    form: PlannedSessionForm,
    date: Occurrence | None = None,
    *,
    one: bool = False,
) -> HttpResponse:
    context = {"member": member, "form": form, "date": date, "one": one}
    return render(request, "sessions/plan_session.html", context, status=form.status)


@require_POST
def answer(request: HttpRequest, campaign_id: str, planned_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    answers.answer(member, planned_id, **AnswerForm(request.POST).require())
    return back(request, reverse("sessions", args=[campaign_id]))


@require_POST
def choose_date(request: HttpRequest, campaign_id: str, planned_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    dates.choose_date(member, planned_id, **DateForm(request.POST).require())
    return back(request, reverse("sessions", args=[campaign_id]))


@require_POST
def call_off(request: HttpRequest, campaign_id: str, planned_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    dates.call_off(member, planned_id, **AnyDateForm(request.POST).require())
    flash(request, Message("It is called off. You can undo that from the history."))
    return show_page(request, "sessions", campaign_id)


@require_POST
def take_up_answers(request: HttpRequest, campaign_id: str) -> HttpResponse:
    answers.take_up_answers(access.referee(request, campaign_id))
    return back(request, reverse("table", args=[campaign_id]))
