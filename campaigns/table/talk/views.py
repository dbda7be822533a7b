from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.responses import flash, open_page, page_query, page_view, show_page
from campaigns.models import Member
from campaigns.table.talk import services
from campaigns.table.talk.forms import AudienceForm, TalkForm
from campaigns.table.talk.models import ChatMessage
from campaigns.table.talk.panels import shown_log
from campaigns.table.talk.selectors import Place, log_page, place_of
from campaigns.table.views.buttons import back_to_table
from characters.selectors import characters_of
from rules.messages import Message

PAGE = 50


@require_POST
def say(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.player(request, campaign_id))
    services.send_message(member, **TalkForm(request.POST, member).message())
    return back_to_table(request, member)


@require_POST
def draw(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    """Draw from a random table. From any page, the answer is the table's page."""
    member = access.at_table(access.player(request, campaign_id))
    drawn = services.draw_from_table(member, key, **AudienceForm(request.POST).require())
    if not (member.is_referee or ChatMessage.objects.visible_to(member).filter(id=drawn).exists()):
        flash(request, Message("What you drew went to the referee."))
    table = reverse("table", args=[campaign_id])
    page = open_page(request)
    return show_page(request, page) if page.partition("?")[0] == table else redirect(f"{table}#log")


@page_view
def log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    return show_log(request, member, Place.read(page_query(request).get("from", "")))


@page_view
def message(request: HttpRequest, campaign_id: str, message_id: str) -> HttpResponse:
    """The log from this message back. One that is gone, or secret, leads to the latest."""
    member = access.at_table(access.member(request, campaign_id))
    found = ChatMessage.objects.visible_to(member).filter(id=message_id).first()
    return show_log(request, member, place_of(member, found) if found else None)


def show_log(request: HttpRequest, member: Member, start: Place | None) -> HttpResponse:
    page, campaign = log_page(member, PAGE, start), member.campaign
    services.mark_whispers_read(member)
    characters = {each.id: each for each in characters_of(campaign)}
    context = shown_log(member, page, characters, campaign.members.defer("bookmarks"))
    context |= {"member": member, "older": page.older, "is_latest": start is None}
    return render(request, "talk/log.html", context)
