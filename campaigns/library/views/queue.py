"""The queue page, and the buttons that answer a proposal."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.responses import back, flash, page_query, page_view, show_page
from campaigns.library.forms.notes import NoteForm
from campaigns.library.selectors.entries import library_for
from campaigns.library.selectors.impact import impact_of_refund
from campaigns.library.selectors.proposals import review
from campaigns.library.selectors.queue import queue_for
from campaigns.library.services import proposals
from characters.selectors import sheets_of
from rules.messages import Message

PAGE = 20


@page_view
def queue(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
    campaign, names = member.campaign, library_for(member)
    characters = sheets_of(campaign)
    waiting = queue_for(member, characters)
    page = Paginator(waiting.proposals, PAGE).get_page(page_query(request).get("page"))
    rows = campaign.entries.filter(key__in=[entry.key for entry in page])
    notes = dict(rows.values_list("key", "note"))
    context = {
        "member": member,
        "names": names,
        "queue": waiting,
        "page": page,
        "people": dict(campaign.members.values_list("id", "name")),
        "reviews": [review(member, entry, notes.get(entry.key, ""), characters) for entry in page],
        "impact_of_refund": impact_of_refund,
    }
    return render(request, "library/queue.html", context)


@require_POST
def approve_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    proposals.approve(member, key, request.POST.get("version", ""))
    flash(request, Message("{name} was approved", name=library_for(member).name(key)))
    return back(request, member.campaign)


@require_POST
def return_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    proposals.send_back(member, key, NoteForm(request.POST).require()["note"])
    flash(
        request, Message("{name} was returned to its proposer", name=library_for(member).name(key))
    )
    return back(request, member.campaign)


@require_POST
def discard_entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    proposals.discard(access.player(request, campaign_id), key)
    return show_page(request, "library", campaign_id)
