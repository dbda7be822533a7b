from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, move_on
from campaigns.models import Member
from campaigns.sessions import services
from campaigns.sessions.forms import EditSessionForm, EndSessionForm
from campaigns.sessions.ledger.snapshots import as_it_stood, nearest_snapshot
from campaigns.sessions.models import GameSession
from campaigns.sessions.selectors import session_ids, session_of
from characters.access import get_character
from rules.messages import Message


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
        "title": character.title,
        "character": then,
        "sheet": then and then.sheet,
        "back": session.get_absolute_url(),
    }
    return render(request, "sessions/past_sheet.html", context)


def end_session(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    form = EndSessionForm(posted(request), member.campaign)
    if form.confirmed():
        told = form.account(), form.awards(), form.notes()
        with form.refusals():
            if rival := form.cleaned_data["version"]:
                services.merge_into(member, rival, *told)
            else:
                services.end_session(member, *told, number=form.cleaned_data["number"])
            flash(request, Message("{n} XP awarded.", n=form.total))
            return move_on("party", campaign_id)
    context = {"member": member, "form": form}
    return render(request, "sessions/end_session.html", context, status=form.status)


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
            services.edit_session(member, found.id, form.account(), form.cleaned_data["version"])
            return redirect(found)
    return show_session(request, member, found, form)


def show_session(
    request: HttpRequest, member: Member, found: GameSession, form: EditSessionForm
) -> HttpResponse:
    characters = member.campaign.characters.only("campaign", "name", "player", "portrait")
    awards = {award.character_id: award for award in found.awards.all()}
    kept = set(found.snapshots.values_list("character", flat=True))
    there = list(characters.filter(id__in=kept | awards.keys()).order_by("created", "id"))
    ids = session_ids(member.campaign_id)
    place = ids.index(found.id)
    found.number = place + 1
    context = {
        "member": member,
        "session": found,
        "characters": there,
        "earned": {id: award.xp for id, award in awards.items()},
        "notes": {
            c.id: awards[c.id].note for c in there if c.id in awards and c.answers_to(member)
        },
        "previous": ids[place - 1] if place else None,
        "following": ids[place + 1] if place + 1 < len(ids) else None,
        "form": form,
    }
    return render(request, "sessions/session.html", context, status=form.status)


@require_POST
def delete_session(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    services.delete_session(access.referee(request, campaign_id), session_id)
    flash(request, Message("The session is deleted. You can undo that from the history."))
    return move_on("ledger", campaign_id)
