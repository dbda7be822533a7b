from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.forms import Form
from campaigns.core.responses import back, flash, page_query, page_view
from campaigns.core.wording import by_name
from campaigns.journal.selectors import latest_lines
from campaigns.library.selectors.entries import library_for
from campaigns.library.selectors.search import search_entries
from campaigns.models import Member
from characters import access
from characters.describing import value_changes
from characters.gear import forms
from characters.gear.rows import stack_rows
from characters.gear.selectors import (
    STASH,
    Holder,
    Inventory,
    PartyStash,
    editable_holder,
    gear_rules,
)
from characters.gear.services import items, money
from characters.models import Status
from characters.selectors import party_names
from rules import trading
from rules.gear import Equipment
from rules.messages import Message, Text
from rules.records import BOOK_KEYS
from rules.system import AnySheet

WARES_A_PAGE = 20
ITEMS_A_PAGE = 30
RECENT = 6


@page_view
def shop(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    sheet, rules = character.sheet, gear_rules(member.campaign)
    search, kind = page_query(request).get("q", "")[:80], page_query(request).get("kind", "")
    system = member.campaign.system
    for_sale = [entry for entry in sheet.library.offered(Equipment) if entry.price is not None]
    stocked = {entry.kind for entry in for_sale}
    kind = kind if kind in stocked else ""
    of_kind = (entry for entry in for_sale if kind in ("", entry.kind))
    found = search_entries(search, of_kind, sheet.library, system.kinds)
    page = Paginator(found, WARES_A_PAGE).get_page(page_query(request).get("page"))
    wares = [trading.ware(system, rules, sheet, entry) for entry in page]
    context = {
        "member": member,
        "character": character,
        "sheet": sheet,
        "search": search,
        "kind": kind,
        "kinds": [(key, each.kind_plural) for key, each in system.kinds.items() if key in stocked],
        "page": page,
        "wares": [(ware, _toned_changes(sheet, ware.after)) for ware in wares],
        "lines": latest_lines(member, RECENT, subject=character.id, topics=("gear",)),
    }
    return render(request, "gear/shop.html", context)


def _toned_changes(before: AnySheet, after: AnySheet) -> list[tuple[Text, str]]:
    """More of a book's value is better. Of a referee's own, such as Dread, it may not be."""
    tones = (
        "gold" if key not in BOOK_KEYS else "good" if new > old else "bad"
        for key, old, new in after.changes_since(before)
    )
    return list(zip(value_changes(before, after), tones, strict=True))


@page_view
def gear(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    context = {"character": character, "sheet": character.sheet}
    return show_belongings(request, member, Inventory(character), "gear/inventory.html", context)


@page_view
def stash(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    return show_belongings(request, member, PartyStash(member.campaign), "gear/stash.html", {})


def show_belongings(
    request: HttpRequest, member: Member, holder: Holder, template: str, context: dict[str, Any]
) -> HttpResponse:
    library = library_for(member).in_force
    party = [] if member.campaign.personal else party_names(member.campaign_id)
    # Whom a member most likely takes things from the stash for.
    own = member.characters.filter(status=Status.ACTIVE).order_by("-created")
    page = Paginator(holder.belongings.items, ITEMS_A_PAGE).get_page(
        page_query(request).get("page")
    )
    bearer = holder.character.sheet.bearer if isinstance(holder, Inventory) else None
    kinds = member.campaign.system.kinds.values() if member.is_referee else ()
    shelves = (
        (kind, by_name(entry for entry in library.of(kind) if entry.status == "active"))
        for kind in kinds
        if issubclass(kind, Equipment)
    )
    context |= {
        "member": member,
        "holder": holder,
        "library": library,
        "party": party,
        "away": member.campaign.characters.filter(away=True).values_list("id", flat=True),
        "own": "" if holder.subject else own.values_list("id", flat=True).first(),
        "page": page,
        "rows": stack_rows(page, holder.belongings, library, bearer),
        "shelves": [(kind, entries) for kind, entries in shelves if entries],
        "lines": latest_lines(member, RECENT, subject=holder.subject, topics=("gear",)),
    }
    return render(request, template, context)


@require_POST
def trade(
    request: HttpRequest,
    campaign_id: str,
    holder_id: str,
    form: type[Form],
    service: Callable[..., object],
    referees_only: bool,
) -> HttpResponse:
    """One view for most buttons. The form's fields are named after the service's arguments."""
    authorise = campaign_access.referee if referees_only else campaign_access.member
    member = authorise(request, campaign_id)
    editable_holder(member, holder_id)
    service(member, holder_id, **form(request.POST).require())
    if holder_id == STASH:
        return back(request, reverse("stash", args=[campaign_id]))
    return back(request, reverse("gear", args=[campaign_id, holder_id]))


@require_POST
def buy(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    order = forms.BuyForm(request.POST).require()
    items.buy(member, character.id, **order)
    what = character.sheet.library.name(order["entry"])
    flash(request, Message("{what} went to {name}", what=what, name=character.title))
    return back(request, reverse("shop", args=[campaign_id, character.id]))


@require_POST
def split_loot(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.referee(request, campaign_id)
    editable_holder(member, STASH)
    money.split_loot(member, **forms.SplitForm(request.POST).require())
    return back(request, reverse("stash", args=[campaign_id]))
