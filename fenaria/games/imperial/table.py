"""The table of an Imperial campaign: the turn order, checks and counters."""

from typing import Any, NamedTuple

from django.http import HttpRequest

from campaigns.table.interface import Bestiary, GameTable
from characters.models import Character
from fenaria.games.imperial.forms.npcs import NpcForm
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services.checks import ANY_NPC
from fenaria.games.imperial.services.fights import add_lineup
from rules.imperial.order import Order, Place


class Line(NamedTuple):
    """A line of the table: an NPC's place, a character's place, or a character with none."""

    place: Place | None
    character: Character | None


def table_context(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    party, order = scene.characters, scene.order and scene.order_in_view()
    places = order.places if order else ()
    placed = {place.id for place in places}
    return {
        "order": order,
        "fighting": [Line(place, party.get(place.id)) for place in places],
        "standing_by": [Line(None, each) for each in party.values() if each.id not in placed],
        "party": party,
        "attempt": None,
        "any_npc": ANY_NPC,
    }


TABLE = GameTable(
    scene=Scene,
    fight=Order,
    context=table_context,
    bestiary=Bestiary(form=NpcForm, add_npcs=add_lineup),
)
