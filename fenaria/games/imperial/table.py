"""What the Imperial System adds to the table's page and to a sheet."""

from heapq import nlargest
from typing import Any, NamedTuple

from django.http import HttpRequest

from campaigns.table.cards import Card, card_of
from campaigns.table.interface import Bestiary, GameTable
from campaigns.table.quick_uses import QuickUse, open_line, quick_uses
from campaigns.table.sides import tests_of
from characters.models import Character
from fenaria.games.imperial import calls
from fenaria.games.imperial.forms.casting import ImperialUseForm
from fenaria.games.imperial.forms.npcs import NpcForm
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services.checks import ANY_NPC, figures_of, last_check
from fenaria.games.imperial.services.fights import add_lineup
from rules.imperial.checks import Dice
from rules.imperial.order import Order, Place
from rules.imperial.values import LABELS, POOLS, ROLLED, SKILLS
from rules.messages import Message, Text
from rules.table.actors import Actor

BEST_SKILLS = 3


class Line(NamedTuple):
    """Somebody at the table. Only those with a turn in the fight have a place."""

    card: Card
    place: Place | None
    character: Character | None
    is_npc: bool
    may_join: bool
    best: list[tuple[Text, str]]  # its best skills with their dice, for whoever may know them
    uses: list[QuickUse]
    pools: tuple[str, ...]  # those that the member may lower and raise by hand


def table_context(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    order = scene.order and scene.order_in_view()
    acting = scene.acting
    places = {place.id: place for place in (order.places if order else ())}

    def line(actor: Actor) -> Line:
        character, outside = scene.characters.get(actor.id), not scene.in_fight(actor)
        uses, place = quick_uses(scene, actor, open_line(request)), places.get(actor.id)
        card = card_of(scene, actor, with_offers=not uses or actor is acting)
        is_news = scene.member.is_referee or (actor.is_npc and scene.knows(actor))
        best = best_skills(scene, actor) if is_news else []
        by_hand = POOLS if character and scene.member.is_referee else ()
        pools = tuple(key for key in by_hand if actor.bearer[key])
        return Line(card, place, character, actor.is_npc, outside, best, uses, pools)

    fighting = [each for place in places for each in scene.fighters[place].with_mounts]
    others = (each for each in scene.fighters.values() if not scene.in_fight(each))
    return {
        "order": order,
        "fighting": list(map(line, fighting)),
        "standing_by": list(map(line, others)),
        "attempt": None,
        "any_npc": ANY_NPC,
        **(calls.referee_tools(request, scene) if scene.member.is_referee else {}),
    }


def best_skills(scene: Scene, actor: Actor) -> list[tuple[Text, str]]:
    figures = figures_of(actor)
    if actor.is_npc and (place := scene.place_of(actor)).dice:
        return [(Message("Any check"), str(Dice(*place.dice)))]
    trained = (key for key in ROLLED if actor.npc is None or key in actor.npc.scores)
    best = nlargest(BEST_SKILLS, filter(figures.rated, trained), key=figures.rated)
    return [(LABELS[key], str(figures.dice(key))) for key in best]


def on_sheet(request: HttpRequest, scene: Scene, character: Character) -> dict[str, Any]:
    skills = tests_of(scene, scene.fighters[character.id])
    return {
        "imperial_attempt": None,
        "imperial_last_check": last_check(character),
        "imperial_invented": [scene.library[key] for key in skills if key not in SKILLS],
    }


TABLE = GameTable(
    scene=Scene,
    fight=Order,
    context=table_context,
    on_sheet=on_sheet,
    prompts=calls.prompts,
    latest_test=calls.latest_check,
    bestiary=Bestiary(form=NpcForm, add_npcs=add_lineup),
    use_form=ImperialUseForm,
)
