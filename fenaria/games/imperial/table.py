"""What the Imperial System adds to the table's page and to a sheet."""

from typing import Any, NamedTuple

from django.http import HttpRequest

from campaigns.table.cards import Card, card_of
from campaigns.table.interface import Bestiary, GameTable
from characters.models import Character
from fenaria.games.imperial.forms.casting import ImperialUseForm
from fenaria.games.imperial.forms.npcs import NpcForm
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services.checks import ANY_NPC, last_check, skills_of
from fenaria.games.imperial.services.fights import add_lineup
from rules.imperial.order import Order, Place
from rules.imperial.values import SKILLS
from rules.table.actors import Actor


class Line(NamedTuple):
    """Somebody at the table. Only those with a turn in the fight have a place."""

    card: Card
    place: Place | None
    character: Character | None
    is_npc: bool
    may_join: bool


def table_context(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    order = scene.order and scene.order_in_view()
    places = {place.id: place for place in (order.places if order else ())}

    def line(actor: Actor) -> Line:
        character, outside = scene.characters.get(actor.id), not scene.in_fight(actor)
        return Line(card_of(scene, actor), places.get(actor.id), character, actor.is_npc, outside)

    fighting = [each for place in places for each in scene.fighters[place].with_mounts]
    others = (each for each in scene.fighters.values() if not scene.in_fight(each))
    return {
        "order": order,
        "fighting": list(map(line, fighting)),
        "standing_by": list(map(line, others)),
        "attempt": None,
        "any_npc": ANY_NPC,
    }


def on_sheet(request: HttpRequest, scene: Scene, character: Character) -> dict[str, Any]:
    skills = skills_of(scene, scene.fighters[character.id])
    return {
        "imperial_attempt": None,
        "imperial_last_check": last_check(scene.member, character),
        "imperial_invented": [scene.library[key] for key in skills if key not in SKILLS],
    }


TABLE = GameTable(
    scene=Scene,
    fight=Order,
    context=table_context,
    on_sheet=on_sheet,
    bestiary=Bestiary(form=NpcForm, add_npcs=add_lineup),
    use_form=ImperialUseForm,
)
