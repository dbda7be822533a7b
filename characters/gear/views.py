from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access as campaign_access
from campaigns.core.wording import by_name
from campaigns.journal.selectors import latest_lines
from campaigns.library.selectors.entries import library_for
from campaigns.library.selectors.search import search_entries
from campaigns.models import Member
from campaigns.queries import compiled
from characters import access
from characters.describing import value_changes
from characters.gear.holders import Holder, Inventory, PartyStash, gear_rules, party_of
from characters.models import Character, Status
from rules import trading

WARES_A_PAGE = 20
ITEMS_A_PAGE = 30
RECENT = 6


def shop(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    sheet, rules = character.sheet, gear_rules(member.campaign)
    search = request.GET.get("q", "")[:80]
    for_sale = [weapon for weapon in sheet.library.offered(rules.kind) if weapon.price is not None]
    found = search_entries(search, for_sale, sheet.library, [rules.kind.kind])
    page = Paginator(found, WARES_A_PAGE).get_page(request.GET.get("page"))
    wares = [trading.ware(member.campaign.system, rules, sheet, weapon) for weapon in page]
    context = {
        "member": member,
        "character": character,
        "sheet": sheet,
        "search": search,
        "page": page,
        "wares": [(ware, value_changes(sheet, ware.after)) for ware in wares],
        "lines": latest_lines(member, RECENT, subject=character.id, topics=("gear",)),
    }
    return render(request, "gear/shop.html", context)


def gear(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    pack = Inventory(character)
    context = {"character": character, "sheet": pack.sheet}
    return show_belongings(request, member, pack, "gear/pack.html", context)


def stash(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = campaign_access.member(request, campaign_id)
    return show_belongings(request, member, PartyStash(member.campaign), "gear/stash.html", {})


def show_belongings(
    request: HttpRequest, member: Member, holder: Holder, template: str, context: dict[str, Any]
) -> HttpResponse:
    library, party = library_for(member).in_force, party_of(member.campaign)
    page = Paginator(holder.belongings.items, ITEMS_A_PAGE).get_page(request.GET.get("page"))
    weapons = library.of(gear_rules(member.campaign).kind) if member.is_referee else []
    context |= {
        "member": member,
        "holder": holder,
        "library": library,
        "party": party,
        "own": "" if holder.subject else next(iter(_newest_of(member.id)), None),
        "page": page,
        "stacks": [(item, trading.resale_price(item, library)) for item in page],
        "armoury": by_name(weapon for weapon in weapons if weapon.status == "active"),
        "lines": latest_lines(member, RECENT, subject=holder.subject, topics=("gear",)),
    }
    return render(request, template, context)


@compiled
def _newest_of(member_id: str) -> QuerySet[Character, str]:
    """Whom a member most likely takes things from the stash for."""
    in_play = Character.objects.filter(player=member_id, status=Status.ACTIVE)
    return in_play.order_by("-created").values_list("id", flat=True)[:1]
