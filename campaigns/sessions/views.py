from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, page_view, show_page
from campaigns.models import Member
from campaigns.sessions import recap_notes, services
from campaigns.sessions.forms import EditSessionForm, EndSessionForm, RecapNoteForm
from campaigns.sessions.ledger.forms import SpentLevelForm
from campaigns.sessions.ledger.selectors import preview_xp
from campaigns.sessions.ledger.snapshots import as_it_stood, ledger_xp_at, nearest_snapshot
from campaigns.sessions.models import GameSession
from campaigns.sessions.planning.lines import show_lines
from campaigns.sessions.selectors import own_note, session_ids, session_of
from characters.access import get_character
from characters.selectors import sheets_of
from rules.messages import Message


def end_session(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    form = EndSessionForm(posted(request), member)
    if form.confirmed():
        typed, rival = (form.details(), form.awards(), form.notes()), form.rival_id
        with form.refusals():
            if rival and member.campaign.sessions.filter(id=rival).exists():
                services.merge_into(member, rival, *typed)
            else:
                services.end_session(member, *typed, since=form.since)
            flash(request, Message("{n} XP awarded.", n=form.total))
            return show_page(request, "party", campaign_id)
    context = {"member": member, "form": form}
    return render(request, "sessions/end_session.html", context, status=form.status)


@page_view
def session(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    found = session_of(member.campaign, session_id)
    return show_session(request, member, found, EditSessionForm(None, found))


def edit_session(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    found = session_of(member.campaign, session_id)
    form = EditSessionForm(posted(request), found)
    if form.is_valid():
        with form.refusals():
            services.edit_session(member, found.id, form.details(), form.cleaned_data["version"])
            return show_page(request, found)
    return show_session(request, member, found, form)


@require_POST
def write_recap_note(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    found = session_of(member.campaign, session_id)
    form = RecapNoteForm(request.POST, "")
    if form.is_valid():
        with form.refusals():
            recap_notes.write_recap_note(member, found.id, **form.cleaned_data)
            return show_page(request, found)
    return show_session(request, member, found, EditSessionForm(None, found), form)


@require_POST
def remove_recap_note(
    request: HttpRequest, campaign_id: str, session_id: str, note_id: str
) -> HttpResponse:
    recap_notes.remove_recap_note(access.player(request, campaign_id), session_id, note_id)
    return show_page(request, "session", campaign_id, session_id)


def show_session(
    request: HttpRequest,
    member: Member,
    found: GameSession,
    form: EditSessionForm,
    note_form: RecapNoteForm | None = None,
) -> HttpResponse:
    added = list(found.recap_notes.all())
    mine = own_note(added, member)
    note_form = note_form or RecapNoteForm(None, mine.text if mine else "")
    awards = {award.character_id: award for award in found.awards.all()}
    kept = set(found.snapshots.values_list("character", flat=True))
    there = [each for each in sheets_of(member.campaign) if each.id in awards or each.id in kept]
    awarded = [(each, awards[each.id]) for each in there if each.id in awards]
    ids = session_ids(member.campaign_id)
    place = ids.index(found.id)
    found.number = place + 1
    context = {
        "member": member,
        "session": found,
        "characters": there,
        "earned": {id: award.xp for id, award in awards.items()},
        "notes": {
            c.id: award.note for c, award in awarded if c.private_audience.visible_to(member)
        },
        "losses": [preview_xp(c, -a.xp) for c, a in awarded if a.xp and member.is_referee],
        "previous": ids[place - 1] if place else None,
        "following": ids[place + 1] if place + 1 < len(ids) else None,
        "form": form,
        "recap_notes": added,
        "own_note": mine,
        "note_form": note_form,
        "plan": member.is_referee and show_lines(member, found.plan_lines.all()),
    }
    status = max(form.status, note_form.status)
    return render(request, "sessions/session.html", context, status=status)


@require_POST
def delete_session(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    services.delete_session(member, session_id, spent=SpentLevelForm(request.POST).decision)
    flash(request, Message("The session is deleted. You can undo that from the history."))
    return show_page(request, "ledger", campaign_id)


def past_sheet(
    request: HttpRequest, campaign_id: str, character_id: str, session_id: str
) -> HttpResponse:
    member, character = get_character(request, campaign_id, character_id)
    session = session_of(member.campaign, session_id)
    snapshot = nearest_snapshot(character, session)
    then = snapshot and as_it_stood(snapshot, member.campaign)
    context = {
        "member": member,
        "session": session,
        "kept_at": snapshot and snapshot.session,
        "ledger_xp": snapshot and ledger_xp_at(snapshot),
        "title": character.title,
        "character": then,
        "sheet": then and then.sheet,
        "back": session.get_absolute_url(),
    }
    return render(request, "sessions/past_sheet.html", context)
