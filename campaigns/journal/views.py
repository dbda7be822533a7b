from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.responses import back, flash, page_query, page_view
from campaigns.journal import news, services
from campaigns.journal.forms import PLAY, TOPICS, PageForm, RedoForm, UndoForm
from campaigns.journal.models import PLACE, Event
from campaigns.journal.selectors import headline, lines
from campaigns.models import Member
from characters import access
from characters.models import Character
from rules.messages import Message

PAGE = 40


@page_view
def history(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    if member.campaign.personal:
        return redirect(member.campaign)
    return show_history(request, member, None, Event.objects.visible_to(member))


@page_view
def character_history(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character(request, campaign_id, character_id)
    return show_history(
        request, member, character, Event.objects.visible_to(member).filter(subject=character.id)
    )


def show_history(
    request: HttpRequest, member: Member, character: Character | None, events: QuerySet[Event]
) -> HttpResponse:
    """A page starts at an event and not at a count, so that new events never shift it."""
    asked = PageForm(page_query(request)).require()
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
    return render(request, "journal/history.html", context | asked)


@require_POST
def dismiss_news(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    news.dismiss(member, request.POST.get("page", ""))
    return back(request, member.campaign)


@require_POST
def undo(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.player(request, campaign_id)
    action_id = UndoForm(request.POST).require()["undo"]
    services.undo(member, action_id)
    flash(request, Message("Undone: {what}", what=headline(member, action_id)))
    return back(request, member.campaign)


@require_POST
def redo(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.player(request, campaign_id)
    action_id = RedoForm(request.POST).require()["redo"]
    services.redo(member, action_id)
    flash(request, Message("Redone: {what}", what=headline(member, action_id)))
    return back(request, member.campaign)
