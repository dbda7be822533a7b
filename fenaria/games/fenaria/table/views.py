from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.journal.selectors import Line
from campaigns.models import Member
from campaigns.table.selectors import table_log
from characters.models import Status
from fenaria.games.fenaria.bestiary.services import beasts_of, encounter_names
from fenaria.games.fenaria.fields import sent_to
from fenaria.games.fenaria.rolls.cards import roller
from fenaria.games.fenaria.scene import Scene
from fenaria.games.fenaria.table import board
from rules.fenaria.entries import Condition
from rules.fenaria.values import TESTED


def show_table(request: HttpRequest, member: Member) -> HttpResponse:
    scene = Scene(member)
    if scene.fight:
        scene.fight.settle()  # whoever was acting may since have been retired
    order, others = board.lines(scene)
    rolls = board.open_rolls(scene)
    plays = member.plays and not member.campaign.archived
    context: dict[str, Any] = {
        "member": member,
        "plays": plays,
        "round": scene.fight.round if scene.fight else None,
        "held_up": bool(scene.fight and scene.fight.waiting),
        "order": order,
        "others": others,
        "perils": board.perils(scene),
        "rolls": rolls,
        "move": board.move(scene, sent_to(request, "attack")) if plays else None,
        "log": log(member),
        "roller": None,
        "bereft": False,
    }
    own = [each for each in scene.characters.values() if each.player_id == member.id]
    if member.is_referee:
        context |= referee_tools(request, scene)
    elif plays and own:
        theirs = [roll for roll in rolls if roll.who == own[-1].id]
        context["roller"] = roller(member, own[-1], theirs, sent_to(request, "roll"))
    elif plays:
        context["bereft"] = member.characters.filter(status=Status.DEAD).exists()
    return render(request, "fenaria/table.html", context)


def log(member: Member) -> list[Line]:
    """Moves build on each other, so only the latest offers its undo here. History offers all."""
    found = table_log(member)
    for line in [each for each in found if each.can_undo][1:]:
        line.can_undo = False
    return found


def referee_tools(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    campaign, sent = scene.member.campaign, sent_to(request, "call_test")
    return {
        "call": sent,
        "tested": [(key, scene.library.label(key)) for key in TESTED],
        "situations": board.situations(scene),
        "chances": board.chances(scene, sent),
        "secret_feats": board.secret_feats(scene),
        "conditions": [each for each in scene.library.of(Condition) if each.status == "active"],
        "beasts": beasts_of(campaign),
        "encounters": encounter_names(campaign.id),
    }
