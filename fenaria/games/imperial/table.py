"""The table of an Imperial campaign: the turn order, checks, counters and the log."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaigns.core.responses import flash
from campaigns.models import Member
from campaigns.table.selectors import table_log
from characters.access import editable_character
from characters.models import Character, Status
from characters.selectors import sheets_of
from fenaria.games.imperial import access, fights
from fenaria.games.imperial.attempts import AttemptForm, CheckForm, NpcCheckForm
from fenaria.games.imperial.models import turn_order_of
from rules.imperial.order import Order, Place

ANY_NPC = "npc"


class Line(NamedTuple):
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
        "fighting": [Line(place, party.get(place.id)) for place in places],
        "standing_by": [Line(None, each) for each in party.values() if each.id not in placed],
        "party": party,
        "attempt": attempt,
        "any_npc": ANY_NPC,
        "log": table_log(member),
    }
    status = attempt.status if attempt else 200
    return render(request, "imperial/table.html", context, status=status)


def _party_and_order(member: Member) -> tuple[dict[str, Character], Order | None]:
    party = {each.id: each for each in sheets_of(member.campaign, Status.ACTIVE)}
    row = turn_order_of(member.campaign)
    order = fights.order_in(row, party) if row else None
    return party, order.seen_by_players() if order and not member.is_referee else order


def check(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.player(request, campaign_id)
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
        return CheckForm(data, member, editable_character(member, who))
    npcs = {place.id: place for place in order.places} if order else {}
    if member.is_referee and (who in npcs or who == ANY_NPC):
        return NpcCheckForm(data, member, npcs.get(who))
    return None
