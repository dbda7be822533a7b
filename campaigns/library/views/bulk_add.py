"""Many entries at once: switching samples, the starter pack, and copying from another campaign."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns import access
from campaigns.core.responses import flash
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import names_of
from campaigns.library.services import editing
from campaigns.models import Campaign, Member, Role
from rules.field_specs import Difference, differences
from rules.library import Entry, Library
from rules.messages import Message, Plural, Refusal


def samples(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    system, library = member.campaign.system, library_of(member.campaign)
    if request.method == "POST":
        # Only the boxes that this form changed count, so a stale tab undoes nothing.
        on, was_on = set(request.POST.getlist("on")), set(request.POST.get("was_on", "").split())
        editing.switch_samples(member, on - was_on, was_on - on)
        return redirect("library", campaign_id)
    context = {
        "member": member,
        "samples": [library[key] for key in system.sample_library if key in library],
        "starter_pack": lacking(library, system.starter_pack),
    }
    return render(request, "library/samples.html", context)


@require_POST
def add_starter_pack(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    system = member.campaign.system
    return copy(request, member, system.sample_library, {each.key for each in system.starter_pack})


@require_GET
def copy_between(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    others = other_campaigns(member)
    return render(request, "library/copy.html", {"member": member, "others": list(others)})


def copy_from(request: HttpRequest, campaign_id: str, source_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    source = get_object_or_404(other_campaigns(member), id=source_id)
    ours, theirs = library_of(member.campaign), library_of(source)
    offered = lacking(ours, theirs.values())
    if request.method == "POST":
        keys = set(request.POST.getlist("entry")) & set(theirs)
        if "all" in request.POST:
            keys = {entry.key for entry in offered}
        elif not keys:
            raise Refusal(Message("Tick the entries to copy."))
        return copy(request, member, theirs, keys)
    differing = left_behind(ours, theirs)
    context = {"member": member, "source": source, "offered": offered, "differing": differing}
    return render(request, "library/copy.html", context)


def other_campaigns(member: Member) -> QuerySet[Campaign]:
    refereed = Campaign.objects.filter(members__user_id=member.user_id, members__role=Role.REFEREE)
    alike = refereed.filter(system_key=member.campaign.system_key, personal=False)
    return alike.exclude(id=member.campaign_id).order_by("name")


def beside_ours(ours: Library, theirs: Iterable[Entry]) -> list[tuple[Entry, Entry | None]]:
    """Each entry on offer there, with the one here that has its key or else its name."""
    by_name = {(entry.kind, name): entry for entry in ours.values() for name in names_of(entry)}

    def namesake(entry: Entry) -> Entry | None:
        return next(filter(None, (by_name.get((entry.kind, n)) for n in names_of(entry))), None)

    return [(e, ours.get(e.key) or namesake(e)) for e in theirs if e.status == "active"]


def lacking(ours: Library, theirs: Iterable[Entry]) -> list[Entry]:
    return [entry for entry, twin in beside_ours(ours, theirs) if twin is None]


def left_behind(ours: Library, theirs: Library) -> list[tuple[Entry, list[Difference]]]:
    """Our entries that read differently there, such as an edited sample."""
    names = theirs.including(*ours.values()).revealed
    pairs = beside_ours(ours, theirs.values())
    compared = ((twin, differences(twin, entry, names)) for entry, twin in pairs if twin)
    return [(twin, changes) for twin, changes in compared if changes]


def copy(request: HttpRequest, member: Member, source: Library, keys: set[str]) -> HttpResponse:
    added = editing.copy_in(member, source, keys)
    flash(request, Plural("{n} entry was added.", "{n} entries were added.", added))
    return redirect("library", member.campaign_id)
