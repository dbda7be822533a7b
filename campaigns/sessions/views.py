from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, page_view, show_page
from campaigns.models import Member
from campaigns.sessions import services
from campaigns.sessions.forms import EditSessionForm, EndSessionForm
from campaigns.sessions.ledger.forms import SpentLevelForm
from campaigns.sessions.ledger.selectors import preview_xp
from campaigns.sessions.ledger.snapshots import as_it_stood, ledger_xp_at, nearest_snapshot
from campaigns.sessions.models import GameSession
from campaigns.sessions.selectors import session_ids, session_of
from characters.access import get_character
from characters.selectors import sheets_of
from rules.messages import Message


def end_session(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    form = EndSessionForm(posted(request), member.campaign)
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


def show_session(
    request: HttpRequest, member: Member, found: GameSession, form: EditSessionForm
) -> HttpResponse:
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
    }
    return render(request, "sessions/session.html", context, status=form.status)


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
