"""Reading the library, and the buttons on an entry's page."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.responses import back, page_query, page_view, show_page
from campaigns.library.selectors import impact
from campaigns.library.selectors.entries import contents, entry_for, library_for, may_read
from campaigns.library.selectors.holders import names_by_key, others_holding
from campaigns.library.selectors.proposals import review
from campaigns.library.selectors.queue import queue_for
from campaigns.library.selectors.revisions import edits_of
from campaigns.library.selectors.search import search_entries
from campaigns.library.selectors.third_person import about_another
from campaigns.library.services import editing, remedies
from characters import access as character_access
from characters.selectors import sheets_of
from rules.review import cautions

PAGE = 60


@page_view
def library(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    names, kinds = library_for(member), member.campaign.system.kinds
    characters = sheets_of(member.campaign)
    holders = names_by_key(member, characters)
    words, kind = page_query(request).get("q", "")[:100], page_query(request).get("kind", "")
    readable = [
        entry
        for entry in names.values()
        if may_read(member, entry)
        and (entry.status != "retired" or member.is_referee or entry.key in holders)
    ]
    listed = [entry for entry in readable if entry.kind == kind or kind not in kinds]
    context = {
        "member": member,
        "names": names,
        "words": words,
        "kind": kind if kind in kinds else "",
        "page": Paginator(search_entries(words, listed, names, kinds), PAGE).get_page(
            page_query(request).get("page")
        ),
        "counts": Counter(entry.kind for entry in readable),
        "holders": holders,
        "queue": queue_for(member, characters),
    }
    return render(request, "library/library.html", context)


@page_view
def entry(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    entry, names = entry_for(member, key), library_for(member)
    named, characters = entry.mentions(), sheets_of(member.campaign)
    system = member.campaign.system
    in_packs = (each for pack in system.packs for each in pack.entries if each.key == key)
    sample = system.sample_library.get(key) or next(in_packs, None)
    context: dict[str, Any] = {
        "member": member,
        "entry": entry,
        "names": names,
        "altered": sample and contents(sample) != contents(entry),
        "holders": [c for c in characters if key in c.sheet.uses()],
        "other_holders": others_holding(member, key),
        "about_another": about_another,
        "for_everyone": impact.reaches_everyone(entry),
        "problems_with": impact.problems_with,
        "impact_of_refund": impact.impact_of_refund,
        "related": [
            other
            for other in names.values()
            if (other.key in named or key in other.mentions()) and may_read(member, other)
        ],
    }
    if not entry.approved:
        note = member.campaign.entries.get(key=key).note
        context["review"] = review(member, entry, note, characters)
    if member.is_referee:
        campaign = member.campaign
        context["cautions"] = cautions(entry, names, campaign.system, campaign.house_rules)
        toggled = impact.impact_of_entries(characters, [entry.replace(hidden=not entry.hidden)])
        context["if_toggled"] = [each for each in toggled if each.matters]
        if entry.approved and context["for_everyone"]:
            other = entry.replace(status="retired" if entry.status == "active" else "active")
            context["if_switched"] = impact.impact_of_entries(characters, [other])
        context["page"], context["edits"] = edits_of(member, entry, page_query(request).get("page"))
    return render(request, "library/entry.html", context)


@require_POST
def set_availability(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    editing.set_availability(member, key, request.POST.get("availability", ""))
    return show_page(request, "entry", campaign_id, key)


@require_POST
def refund_pick(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = character_access.get_character_as_referee(
        request, campaign_id, character_id
    )
    entry, subject = request.POST.get("entry", ""), request.POST.get("subject", "")
    remedies.refund_pick(member, character.id, entry, subject)
    return back(request, character)
