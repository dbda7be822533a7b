from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.forms import posted
from campaigns.models import Member
from campaigns.responses import flash, move_on
from campaigns.sessions import account
from campaigns.sessions.account import RetellingForm
from campaigns.sessions.models import GameSession, session_ids, session_of
from characters.advancement import ending
from characters.advancement.ending_form import EndingForm
from rules.messages import Message


def end_session(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    form = EndingForm(posted(request), member.campaign)
    if form.confirmed():
        told = form.account(), form.awards(), form.notes()
        with form.refusals():
            if rival := form.cleaned_data["version"]:
                ending.merge_into(member, rival, *told)
            else:
                ending.end_session(member, *told, number=form.cleaned_data["number"])
            flash(request, Message("{n} XP awarded.", n=form.total))
            return move_on("party", campaign_id)
    context = {"member": member, "form": form}
    return render(request, "advancement/end_session.html", context, status=form.status)


def session(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    found = session_of(member.campaign, session_id)
    return show_session(request, member, found, RetellingForm(None, found))


def edit_session(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    found = session_of(member.campaign, session_id)
    form = RetellingForm(posted(request), found)
    if form.is_valid():
        with form.refusals():
            account.edit_session(member, found.id, form.account(), form.cleaned_data["version"])
            return redirect(found)
    return show_session(request, member, found, form)


def show_session(
    request: HttpRequest, member: Member, found: GameSession, form: RetellingForm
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
    return render(request, "advancement/session.html", context, status=form.status)


@require_POST
def delete_session(request: HttpRequest, campaign_id: str, session_id: str) -> HttpResponse:
    ending.delete_session(access.referee(request, campaign_id), session_id)
    flash(request, Message("The session is deleted. You can undo that from the history."))
    return move_on("ledger", campaign_id)
