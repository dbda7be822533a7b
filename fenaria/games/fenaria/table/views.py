"""What Fenária adds to the table's page, to a sheet, and to the prompts."""

from functools import partial
from typing import Any

from django.http import HttpRequest

from campaigns.table.cards import may_play
from campaigns.table.models import Stage
from campaigns.table.prompts import Prompt
from campaigns.table.quick_uses import open_line
from campaigns.table.setups import previewed
from campaigns.table.sides import tests_at
from characters.models import Character
from characters.selectors import bereaved_seats
from fenaria.games.fenaria.harm.cards import vitality_prompts
from fenaria.games.fenaria.rolls import cards
from fenaria.games.fenaria.scene import Scene
from fenaria.games.fenaria.table import board, calls
from rules.fenaria import harm

DICE: dict[str, Any] = {"pair": cards.PAIR, "difficulties": cards.DIFFICULTIES}


def prompts(request: HttpRequest, scene: Scene) -> list[Prompt]:
    return [*vitality_prompts(request, scene), *cards.calls_and_ties(request, scene)]


def on_sheet(request: HttpRequest, scene: Scene, character: Character) -> dict[str, Any]:
    fighter = scene.fighters[character.id]
    context = DICE | {
        "play_fighter": board.Line(scene, fighter),
        "play_companion_lines": [board.Line(scene, each) for each in fighter.companions],
        "play_invented": cards.invented_tests(scene, fighter),
        "play_roller": None,
    }
    if may_play(scene, fighter):
        rested = harm.rest(fighter.wounds, fighter.bearer["body"], scene.table.house_rules)
        context["play_roller"] = cards.roller(request, scene, fighter)
        context["play_latest_roll"] = cards.latest_roll(scene, fighter)
        context["play_latest_test"] = partial(cards.latest_test, scene, fighter)
        context["play_rested"] = rested.damage
    return context


def table_context(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    member = scene.member
    order, others = board.lines(scene, open_line(request))
    plays = member.may_write
    move = board.move(scene, previewed(request, "attack")) if plays else None
    context = DICE | {
        "moment": scene.moment,
        "order": order,
        "others": others,
        "move": move,
        "roller": None,
        "needs_replacement": False,
    }
    own = [each for each in scene.characters.values() if each.player_id == member.id]
    if member.is_referee:
        context |= _referee_tools(request, scene)
    elif plays and own:
        fighter = scene.fighters[own[-1].id]
        idle = (e for e in (fighter, *fighter.companions) if not (move and e is scene.acting))
        context["roller"] = cards.roller(request, scene, fighter)
        context["sheet"] = own[-1].sheet
        context["invented"] = cards.invented_tests(scene, fighter)
        context["own_lines"] = [board.Line(scene, each, with_offers=True) for each in idle]
    elif plays:
        context["needs_replacement"] = member.id in bereaved_seats(member.campaign)
    return context


def _referee_tools(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    sent = previewed(request, "call_test")
    secret = (row for row in reversed(scene.rolls) if row.secret and row.stage == Stage.ROLLED)
    return {
        "in_force": scene.library,
        "call": sent,
        "tested": [(key, scene.library.revealed.label(key)) for key in tests_at(scene)],
        "situations": calls.situations(scene),
        "chances": calls.chances(scene, sent),
        "secret_feats": calls.secret_feats(scene),
        "secret_rolls": [
            (row.id, cards.result_of(scene, row, fighter))
            for row in secret
            if (fighter := scene.fighters.get(row.who))
        ],
    }
