from typing import Any

from django.http import HttpRequest

from campaigns.table.models import Stage
from characters.models import Status
from fenaria.games.fenaria.fields import sent_to
from fenaria.games.fenaria.rolls.cards import roller
from fenaria.games.fenaria.scene import Scene
from fenaria.games.fenaria.table import board
from rules.fenaria.entries import Condition
from rules.fenaria.values import TESTED


def table_context(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    member = scene.member
    order, others = board.lines(scene)
    rolls = board.shown_rolls(scene)
    plays = member.plays and not member.campaign.archived
    context: dict[str, Any] = {
        "moment": scene.moment,
        "order": order,
        "others": others,
        "vitality_prompts": board.vitality_prompts(scene),
        "rolls": rolls,
        "move": board.move(scene, sent_to(request, "attack")) if plays else None,
        "roller": None,
        "needs_replacement": False,
    }
    own = [each for each in scene.characters.values() if each.player_id == member.id]
    if member.is_referee:
        context |= _referee_tools(request, scene)
    elif plays and own:
        theirs = [roll for roll in rolls if roll.who == own[-1].id and roll.stage != Stage.CALLED]
        context["roller"] = roller(request, member, own[-1], theirs[-1] if theirs else None)
    elif plays:
        context["needs_replacement"] = member.characters.filter(status=Status.DEAD).exists()
    return context


def _referee_tools(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    sent = sent_to(request, "call_test")
    return {
        "call": sent,
        "tested": [(key, scene.library.label(key)) for key in TESTED],
        "situations": board.situations(scene),
        "chances": board.chances(scene, sent),
        "secret_feats": board.secret_feats(scene),
        "conditions": [each for each in scene.library.of(Condition) if each.status == "active"],
    }
