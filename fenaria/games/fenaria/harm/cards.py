"""The Vitality tests and the deaths that wait."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse

from campaigns.table.cards import may_play
from campaigns.table.prompts import ROLL, Button, Prompt, sent_for
from campaigns.table.setups import Toggle
from fenaria.games.fenaria.rolls.cards import PAIR, ruling
from fenaria.games.fenaria.scene import Scene
from rules.fenaria.fighters import Fighter
from rules.fenaria.odds import Odds, vitality_odds
from rules.fenaria.talents import edges
from rules.messages import Message, Text, percent


def vitality_prompts(request: HttpRequest, scene: Scene) -> Iterator[Prompt]:
    for fighter in filter(scene.sees, scene.fighters.values()):
        if fighter.wounds.standing == "dying":
            yield _dying(scene, fighter)
        elif fighter.wounds.vitality_tied:
            yield _tied(scene, fighter)
        elif fighter.wounds.vitality_tests:
            yield _test(request, scene, fighter)


def _address(scene: Scene, route: str, fighter: Fighter) -> str:
    return reverse(route, args=[scene.member.campaign_id, fighter.id])


def _rules(scene: Scene) -> bool:
    return scene.member.is_referee and not scene.member.campaign.archived


def _dying(scene: Scene, fighter: Fighter) -> Prompt:
    title = Message("{name} is dying.", name=scene.name(fighter))
    details = [Message("A double 1 kills, once the referee confirms it.")]
    address = _address(scene, "set_standing", fighter)
    buttons = [
        Button(Message("Only faints"), address, "standing", "fainted"),
        Button(Message("Confirm the death"), address, "standing", "dead", "go"),
    ]
    prompt = Prompt(f"dying-{fighter.id}", fighter.id, scene.face(fighter), title, details)
    return prompt._replace(buttons=buttons, is_ruling=True) if _rules(scene) else prompt


def _tied(scene: Scene, fighter: Fighter) -> Prompt:
    title = Message("{name} tied a Vitality test.", name=scene.name(fighter))
    details = [Message("The referee decides.")]
    face = scene.face(fighter)
    prompt = Prompt(f"vitality-tie-{fighter.id}", fighter.id, face, title, details, holds_up=True)
    if not _rules(scene):
        return prompt
    address = _address(scene, "decide_vitality", fighter)
    return prompt._replace(
        buttons=ruling(address, Message("Stays up"), Message("Faints")),
        fields={"difficulty": fighter.wounds.vitality_tests[0]},
        is_ruling=True,
    )


def _test(request: HttpRequest, scene: Scene, fighter: Fighter) -> Prompt:
    name, face, owed = scene.name(fighter), scene.face(fighter), fighter.wounds.vitality_tests
    if not scene.knows(fighter):
        title = Message("{name} must test Vitality.", name=name)
        return Prompt(f"vitality-{fighter.id}", fighter.id, face, title, holds_up=True)
    prompt_id = f"vitality-{fighter.id}-{owed[0]}"
    sent = sent_for(request, prompt_id)
    on = sent.getlist("switch")
    odds = scene.table.vitality_test(fighter, scene.table.choices(switches=on)).odds
    assert odds
    title = Message("{name} must test Vitality against {n}.", name=name, n=owed[0])
    prompt = Prompt(prompt_id, fighter.id, face, title, _in_words(odds), holds_up=True)
    if not may_play(scene, fighter):
        return prompt
    # Being good at swimming keeps nobody on their feet.
    fitting = (e for e in edges(fighter.bearer, "vitality") if e.bonus or not e.entry)
    return prompt._replace(
        buttons=[Button(ROLL, _address(scene, "roll_vitality", fighter), look="go")],
        fields={"difficulty": owed[0]},
        switches=[
            Toggle(e.key, e.title(scene.library), e.key in on) for e in fitting if e.is_switch
        ],
        dice=PAIR,
        sent=sent,
    )


def _in_words(test: Odds) -> list[Text]:
    odds = vitality_odds(test)
    return [
        Message("Stays up {chance}", chance=percent(odds.stays_up)),
        Message("ties {chance}", chance=percent(odds.tie)) if odds.tie else "",
        Message("faints {chance}", chance=percent(odds.faints)) if odds.faints else "",
        Message("dies {chance}", chance=percent(odds.dies)),
    ]
