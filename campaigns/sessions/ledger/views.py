"""The ledger, and each character's own lines of it."""

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.forms import posted
from campaigns.core.responses import back, flash, open_page, page_query, page_view, show_page
from campaigns.models import Member
from campaigns.sessions.ledger import services
from campaigns.sessions.ledger.forms import AdjustmentForm, CellForm, CorrectionForm, GrantForm
from campaigns.sessions.ledger.selectors import Ledger
from campaigns.sessions.selectors import session_ids, session_of
from characters import access
from characters.models import Character
from characters.selectors import character_of
from rules.messages import Message

LINES_A_PAGE = 30


@page_view
def ledger(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    campaign = member.campaign
    if campaign.personal:
        return redirect(campaign)
    form = None
    if member.is_referee and (cell := CellForm(page_query(request)).ids()):
        session_id, character_id = cell
        session = session_of(campaign, session_id)
        form = CorrectionForm(None, session, character_of(campaign, character_id))
    return show_ledger(request, member, form)


def correct_award(
    request: HttpRequest, campaign_id: str, character_id: str, session_id: str
) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    session = session_of(member.campaign, session_id)
    form = CorrectionForm(posted(request), session, character)
    if form.confirmed():
        typed = form.cleaned_data
        with form.refusals():
            services.correct_award(
                member,
                session.id,
                character.id,
                typed["xp"],
                typed["reason"],
                note=typed["note"],
                spent=form.decision,
                version=typed["version"],
            )
            flash(request, Message("The ledger is corrected."))
            return show_page(
                request, reverse("ledger", args=[campaign_id], query=page_query(request))
            )
    return show_ledger(request, member, form)


def show_ledger(request: HttpRequest, member: Member, form: CorrectionForm | None) -> HttpResponse:
    page = Ledger(member.campaign, page_query(request).get("page"))
    # A tapped cell's form takes the focus. A live refresh, of the same address, does not.
    arriving = form and not form.is_bound and open_page(request) != request.get_full_path()
    context = {"member": member, "ledger": page, "form": form, "arriving": arriving}
    return render(request, "sessions/ledger.html", context, status=form.status if form else 200)


@page_view
def xp(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character(request, campaign_id, character_id)
    return show_xp(request, member, character, AdjustmentForm(None, character))


def adjust_xp(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    form = AdjustmentForm(posted(request), character)
    if form.confirmed():
        reason = form.cleaned_data["reason"]
        with form.refusals():
            services.adjust_xp(member, character.id, form.gain(), reason, spent=form.decision)
            return show_page(request, "xp", campaign_id, character.id)
    return show_xp(request, member, character, form)


def show_xp(
    request: HttpRequest, member: Member, character: Character, form: AdjustmentForm
) -> HttpResponse:
    lines = character.awards.select_related("session").defer("session__recap")
    lines = lines.order_by(
        F("session__date").desc(nulls_first=True), "-session__created", "-created"
    )
    page = Paginator(lines, LINES_A_PAGE).get_page(page_query(request).get("page"))
    sessions = session_ids(member.campaign_id)
    corrections = character.corrections.order_by("-created")
    reads_notes = character.private_audience.visible_to(member)
    context = {
        "member": member,
        "character": character,
        "page": page,
        "numbers": {id: number for number, id in enumerate(sessions, 1)},
        "notes": {a.id: a.note for a in page if not a.session_id or reads_notes},
        "corrections": list(corrections.filter(session__in=[a.session_id for a in page])),
        "form": form,
    }
    return render(request, "sessions/xp.html", context, status=form.status)


@require_POST
def add_xp(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    typed = GrantForm(request.POST).require()
    services.adjust_xp(member, character.id, typed["xp"], typed["reason"])
    flash(request, Message("{n} XP added.", n=typed["xp"]))
    return back(request, character)


@require_POST
def settle_claim(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    services.settle_claim(member, character.id, GrantForm(request.POST).require()["xp"])
    return back(request, character)
