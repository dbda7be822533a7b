"""Many entries at once: switching samples, the starter pack, and copying from another campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from campaigns import access
from campaigns.core.responses import flash, show_page
from campaigns.core.wording import by_name
from campaigns.library.cache import library_of
from campaigns.library.selectors import copies
from campaigns.library.services import bulk_add
from campaigns.models import Member
from rules.library import Library
from rules.messages import Message, Plural, Refusal


def samples(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    system, library = member.campaign.system, library_of(member.campaign)
    if request.method == "POST":
        # Only the boxes that this form changed count, so a stale tab undoes nothing.
        on, was_on = set(request.POST.getlist("on")), set(request.POST.get("was_on", "").split())
        bulk_add.switch_samples(member, on - was_on, was_on - on)
        return show_page(request, "library", campaign_id)
    context = {
        "member": member,
        "samples": [library[key] for key in system.sample_library if key in library],
        "starter_pack": copies.missing_from(library, system.starter_pack),
        "packs": [(pack, copies.missing_from(library, pack.entries)) for pack in system.packs],
    }
    return render(request, "library/samples.html", context)


@require_POST
def add_starter_pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    system = member.campaign.system
    return copy(request, member, system.sample_library, {each.key for each in system.starter_pack})


@require_POST
def add_pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    return show_added(request, member, bulk_add.add_pack(member, request.POST.get("pack", "")))


@require_GET
def copy_between(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    others = by_name(copies.other_campaigns(member), "name")
    return render(request, "library/copy.html", {"member": member, "others": others})


def copy_from(request: HttpRequest, campaign_id: str, source_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    source = get_object_or_404(copies.other_campaigns(member), id=source_id)
    ours, theirs = library_of(member.campaign), library_of(source)
    offered = copies.missing_from(ours, theirs.values())
    if request.method == "POST":
        if "all" not in request.POST and "entry" not in request.POST:
            raise Refusal(Message("Tick the entries to copy."))
        keys = {entry.key for entry in offered}
        if "all" not in request.POST:
            keys &= set(request.POST.getlist("entry"))
        return copy(request, member, theirs, keys)
    context = {
        "member": member,
        "source": source,
        "offered": offered,
        "unoffered": copies.unoffered_dependencies(ours, theirs),
        "differing": copies.differing(ours, theirs),
    }
    return render(request, "library/copy.html", context)


def copy(request: HttpRequest, member: Member, source: Library, keys: set[str]) -> HttpResponse:
    return show_added(request, member, bulk_add.copy_entries(member, source, keys))


def show_added(request: HttpRequest, member: Member, added: int) -> HttpResponse:
    flash(request, Plural("{n} entry was added.", "{n} entries were added.", added))
    return show_page(request, "library", member.campaign_id)
