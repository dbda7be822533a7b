from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.checklist import checklist_for
from campaigns.core.responses import page_view
from campaigns.games import GAMES, Game
from campaigns.library.selectors.entries import library_for
from campaigns.models import Member
from campaigns.panels import party_panels
from campaigns.people.selectors import has_only_empty_seats, seat_names
from campaigns.rows import new_id
from characters.selectors import sheets_of


@page_view
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    campaign = member.campaign
    if campaign.personal:
        return redirect(campaign)
    characters = sheets_of(campaign)
    context = {
        "member": member,
        "characters": characters,
        "players": seat_names(campaign),
        "all_seats_empty": has_only_empty_seats(member),
        **party_panels(request, member, characters),
    }
    is_new = not context["last_session"]
    context["checklist"] = checklist_for(member, characters, context["agenda"]) if is_new else ()
    return render(request, "campaigns/home.html", context)


def rules_reference(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    house, library = member.campaign.house_rules, library_for(member)
    formulas = [each.describe(library) for each in house.formulas]
    context = {"member": member, "house": house, "formulas": formulas}
    return render(request, f"{member.campaign.system_key}/rules.html", context)


@login_not_required
@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    game = GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values()))
    return render_guide(request, game, None)


@require_safe
def campaign_guide(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    return render_guide(request, member.campaign.game, member)


def render_guide(request: HttpRequest, game: Game, member: Member | None) -> HttpResponse:
    """Its roll is practice: nobody else sees it, and nothing keeps it."""
    edge = "edge" in request.GET
    context = {
        "member": member,
        "game": game,
        "other_games": () if member else [each for each in GAMES.values() if each is not game],
        "edge": edge,
        "roll": game.lesson.roll(edge) if "roll" in request.GET else None,
        "throw": new_id(),
    }
    return render(request, "guide/guide.html", context)
