"""The table of an Imperial campaign: the turn order, checks, counters and the log."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.journal.reading import lines, visible_to
from campaigns.models import Member
from campaigns.responses import flash
from characters.access import controlled
from characters.models import Character, Status
from characters.play.imperial import fights, magic
from characters.play.imperial.access import at_imperial_table
from characters.play.imperial.attempts import AttemptForm, CheckForm, NpcCheckForm
from characters.play.imperial.forms import NpcForm, TallyForm, TurnForm
from characters.play.imperial.models import TurnOrder
from characters.roster import characters_of
from rules.imperial.order import Order, Place

LOG_LINES = 25
ANY_NPC = "npc"


class Seat(NamedTuple):
    """A line of the table: an NPC's place, a character's place, or a character with none."""

    place: Place | None
    character: Character | None


def show_table(
    request: HttpRequest, member: Member, attempt: AttemptForm | None = None
) -> HttpResponse:
    party, order = _party_and_order(member)
    places = order.places if order else ()
    placed = {place.id for place in places}
    context = {
        "member": member,
        "order": order,
        "fighting": [Seat(place, party.get(place.id)) for place in places],
        "standing_by": [Seat(None, each) for each in party.values() if each.id not in placed],
        "party": party,
        "attempt": attempt,
        "any_npc": ANY_NPC,
        "log": lines(member, visible_to(member).filter(topic__in=("play", "roll")), LOG_LINES),
    }
    status = attempt.status if attempt else 200
    return render(request, "imperial/table.html", context, status=status)


def _party_and_order(member: Member) -> tuple[dict[str, Character], Order | None]:
    unread = ("appearance", "biography", "private_notes", "referee_notes")
    active = characters_of(member.campaign, status=Status.ACTIVE).defer(*unread)
    party = {character.id: character for character in active}
    row = TurnOrder.objects.filter(campaign_id=member.campaign_id).first()
    order = fights.order_in(row, party) if row else None
    return party, order.seen_by_players() if order and not member.is_referee else order


def check(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = at_imperial_table(access.player(request, campaign_id))
    form = _check_form(request.POST, member)
    if form and form.confirmed():
        with form.refusals():
            flash(request, form.carry_out())
            return redirect("table", campaign_id)
    return show_table(request, member, form)


def _check_form(data: QueryDict, member: Member) -> AttemptForm | None:
    """None once whoever was to roll has left the table."""
    who = "" if "close" in data else data.get("who", "")
    party, order = _party_and_order(member)
    if who in party:
        return CheckForm(data, member, controlled(member, who))
    npcs = {place.id: place for place in order.places} if order else {}
    if member.is_referee and (who in npcs or who == ANY_NPC):
        return NpcCheckForm(data, member, npcs.get(who))
    return None


def _referee(request: HttpRequest, campaign_id: str) -> Member:
    return at_imperial_table(access.referee(request, campaign_id))


@require_POST
def start_fight(request: HttpRequest, campaign_id: str) -> HttpResponse:
    fights.start_fight(_referee(request, campaign_id))
    return redirect("table", campaign_id)


@require_POST
def end_fight(request: HttpRequest, campaign_id: str) -> HttpResponse:
    fights.end_fight(_referee(request, campaign_id))
    return redirect("table", campaign_id)


@require_POST
def add_npcs(request: HttpRequest, campaign_id: str) -> HttpResponse:
    fights.add_npcs(_referee(request, campaign_id), **NpcForm(request.POST).require())
    return redirect("table", campaign_id)


@require_POST
def bring_in(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    fights.bring_in(_referee(request, campaign_id), character_id)
    return redirect("table", campaign_id)


@require_POST
def take_out(request: HttpRequest, campaign_id: str, place_id: str) -> HttpResponse:
    fights.take_out(_referee(request, campaign_id), place_id)
    return redirect("table", campaign_id)


@require_POST
def reveal(request: HttpRequest, campaign_id: str, place_id: str) -> HttpResponse:
    fights.reveal(_referee(request, campaign_id), place_id)
    return redirect("table", campaign_id)


@require_POST
def move(request: HttpRequest, campaign_id: str, place_id: str) -> HttpResponse:
    fights.move(_referee(request, campaign_id), place_id, up="up" in request.POST)
    return redirect("table", campaign_id)


@require_POST
def count_for_npc(request: HttpRequest, campaign_id: str, place_id: str) -> HttpResponse:
    fights.count_for_npc(_referee(request, campaign_id), place_id, *TallyForm(request.POST).read())
    return redirect("table", campaign_id)


@require_POST
def end_turn(request: HttpRequest, campaign_id: str, place_id: str) -> HttpResponse:
    member = at_imperial_table(access.player(request, campaign_id))
    fights.end_turn(member, place_id, TurnForm(request.POST).require()["round"])
    return redirect("table", campaign_id)


@require_POST
def refill_party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    magic.refill(_referee(request, campaign_id), None)
    return redirect("table", campaign_id)


@require_POST
def end_party_drains(request: HttpRequest, campaign_id: str) -> HttpResponse:
    magic.end_drains(_referee(request, campaign_id), None)
    return redirect("table", campaign_id)
