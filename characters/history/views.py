from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.journal.models import PLACE, Event
from campaigns.journal.reading import lines, visible_to
from campaigns.models import Member
from campaigns.responses import back, flash
from campaigns.sessions.models import session_of
from characters import access
from characters.advancement.snapshots import as_it_stood, nearest_snapshot
from characters.history import news, undoing
from characters.history.forms import PLAY, TOPICS, PageForm, UndoForm
from characters.models import Character
from rules.messages import Message

PAGE = 40


def history(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    return show_history(request, member, None, visible_to(member))


def character_history(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.viewed(request, campaign_id, character_id)
    return show_history(request, member, character, visible_to(member).filter(subject=character.id))


def show_history(
    request: HttpRequest, member: Member, character: Character | None, events: QuerySet[Event]
) -> HttpResponse:
    """A page starts at an event and not at a count, so that new events never shift it."""
    asked = PageForm(request.GET).require()
    if asked["topic"]:
        events = events.filter(topic__in=PLAY if asked["topic"] in PLAY else [asked["topic"]])
    if asked["before"]:
        events = events.alias(place=PLACE).filter(place__lt=asked["before"])
    found = lines(member, events, PAGE + 1)
    context = {
        "member": member,
        "character": character,
        "lines": found[:PAGE],
        "more": len(found) > PAGE,
        "topics": TOPICS,
    }
    return render(request, "history/history.html", context | asked)


def past_sheet(
    request: HttpRequest, campaign_id: str, character_id: str, session_id: str
) -> HttpResponse:
    member, character = access.viewed(request, campaign_id, character_id)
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
    return render(request, "history/past_sheet.html", context)


@require_POST
def dismiss_news(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    news.dismiss(member, request.POST.get("page", ""))
    return back(request, member.campaign)


@require_POST
def undo(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.player(request, campaign_id)
    undoing.undo(member, UndoForm(request.POST).require()["undo"])
    flash(request, Message("Undone."))
    return back(request, member.campaign)
