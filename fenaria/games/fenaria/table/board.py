"""The table as one member may see it. Templates get only what this module returns."""

from typing import NamedTuple

from django.http import QueryDict

from campaigns.table.models import Stage
from fenaria.games.fenaria.fights.forms import AttackForm
from fenaria.games.fenaria.harm.selectors import (
    VitalityPrompt,
    needs_vitality_prompt,
    vitality_prompt,
)
from fenaria.games.fenaria.rolls.cards import ShownRoll
from fenaria.games.fenaria.rolls.forms import TermsForm
from fenaria.games.fenaria.rolls.services import prepare_test
from fenaria.games.fenaria.scene import Scene
from rules.fenaria.combat import Fight
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import RESTRAINTS, Arm, Fighter
from rules.fenaria.harm import STANDINGS
from rules.fenaria.odds import AttackOdds, Odds
from rules.fenaria.state import Standing
from rules.fenaria.talents import Feat, edges, feats
from rules.fenaria.values import TESTED
from rules.messages import Message, Text
from rules.npcs import Seen


class Stats(NamedTuple):
    movement: int
    attack: int
    defense: int
    vitality: int
    damage: int
    cycle: int


class Controls(NamedTuple):
    """What a referee's line offers."""

    seen: Seen
    restraint: str
    suffered: list[str]  # conditions that can be taken off
    may_move_up: bool
    may_cut_in: bool
    notes: str


class Line(NamedTuple):
    id: str
    name: Text
    is_npc: bool
    fighting: bool
    acting: bool
    standing: Standing
    tags: list[Text]
    conditions: list[Condition]
    stats: Stats | None
    controls: Controls | None


class Target(NamedTuple):
    id: str
    name: Text
    likely: bool  # on the other side, and still up
    odds: AttackOdds | None


class WeaponChoice(NamedTuple):
    """A weapon to attack with. The wielded one has no key."""

    key: str
    title: Text
    attack: int
    inverted: bool
    chosen: bool


class Move(NamedTuple):
    """The choices of whoever is acting."""

    attack_number: int
    attacks: int
    weapons: list[WeaponChoice]
    targets: list[Target]
    sent: QueryDict


class Chance(NamedTuple):
    id: str
    name: Text
    odds: Odds | None


def lines(scene: Scene) -> tuple[list[Line], list[Line]]:
    """Those in the fight, in order, and those outside it."""
    fight = scene.fight and scene.fight_in_view()
    tied = fight.tied_above() if fight else {}
    others = [each for each in scene.fighters.values() if not scene.in_fight(each)]
    return (
        [_line(scene, each, fight, each in tied) for each in (fight.order() if fight else ())],
        [_line(scene, each, None, False) for each in others],
    )


def _line(scene: Scene, fighter: Fighter, fight: Fight | None, tied: bool) -> Line:
    wounds, stance = fighter.wounds, fighter.stance
    tags: list[Text] = [] if fighter.up else [STANDINGS[wounds.standing]]
    if stance.restraint != "free":
        tags.append(RESTRAINTS[stance.restraint])
    if fight and fight.is_ready(fighter):
        tags.append(Message("ready to counter"))
    stats = Stats(
        fighter.movement,
        fighter.numbers.arms[0].attack,
        fighter.defense,
        fighter.vitality,
        wounds.damage,
        fighter.cycle,
    )
    return Line(
        id=fighter.id,
        name=scene.name(fighter),
        is_npc=fighter.is_npc,
        fighting=fight is not None,
        acting=fight is not None and fighter is fight.acting,
        standing=wounds.standing,
        tags=tags,
        conditions=scene.conditions(fighter),
        stats=stats if scene.knows(fighter) else None,
        controls=_controls(scene, fighter, fight, tied) if scene.member.is_referee else None,
    )


def _controls(scene: Scene, fighter: Fighter, fight: Fight | None, tied: bool) -> Controls:
    return Controls(
        seen=scene.seen(fighter),
        restraint=fighter.stance.restraint,
        suffered=list(fighter.wounds.conditions),
        may_move_up=tied,
        may_cut_in=fight is not None and fight.may_cut_in(fighter),
        notes=scene.foes[fighter.id].npc.notes if fighter.is_npc else "",
    )


def vitality_prompts(scene: Scene) -> list[VitalityPrompt]:
    ties = scene.house_rules.ties
    return [
        vitality_prompt(
            each, scene.name(each), ties, mine=scene.commands(each), known=scene.knows(each)
        )
        for each in scene.fighters.values()
        if needs_vitality_prompt(each.wounds) and scene.sees(each)
    ]


def shown_rolls(scene: Scene) -> list[ShownRoll]:
    return [
        ShownRoll(
            row,
            scene.name(fighter),
            scene.library,
            fighter.numbers.sources if scene.commands(fighter) else None,
            up=fighter.up,
        )
        for row in scene.rolls
        if (fighter := scene.fighters.get(row.who))
        and (row.stage != Stage.ROLLED or scene.commands(fighter))
    ]


def move(scene: Scene, sent: QueryDict) -> Move | None:
    fight = scene.fight and scene.fight_in_view()
    if fight is None or fight.acting is None or fight.waiting or not scene.commands(fight.acting):
        return None
    actor, modifier = fight.acting, 0
    if sent.get("turn") != scene.moment:
        sent = QueryDict()
    elif "modifier" not in (form := AttackForm(sent)).errors:
        modifier = form.cleaned_data["modifier"]
    arm = actor.arm(sent.get("weapon", "")) or actor.numbers.arms[0]
    targets = [
        Target(
            id=each.id,
            name=scene.name(each),
            likely=each.up and each.is_npc != actor.is_npc,
            odds=fight.odds(each, arm, modifier) if scene.knows(each) else None,
        )
        for each in fight.order()
        if each is not actor and each.wounds.standing != "dead"
    ]
    weapons = _weapon_choices(scene, actor, arm)
    return Move(fight.attacks + 1, actor.attacks_per_turn, weapons, targets, sent)


def _weapon_choices(scene: Scene, actor: Fighter, chosen: Arm) -> list[WeaponChoice]:
    """A player can use a hidden weapon that is in hand, but is never given its name or key."""
    library = scene.library.revealed if scene.member.is_referee else scene.library
    weapons = []
    for position, arm in enumerate(actor.numbers.arms):
        weapon = library.get(arm.key)
        if position and weapon and weapon.hidden and not library.reveal:
            continue
        title = library.name(arm.key) if weapon else Message("Unarmed") if arm.key else ""
        key = arm.key if position else ""
        weapons.append(WeaponChoice(key, title, arm.attack, arm.inverted, arm == chosen))
    return weapons


def chances(scene: Scene, sent: QueryDict) -> list[Chance]:
    """For a referee who is setting a test: everyone's odds of passing it."""
    terms = TermsForm(sent).terms() if sent else None
    return [
        Chance(each.id, scene.name(each), prepare_test(scene, each, terms).odds if terms else None)
        for each in scene.fighters.values()
    ]


def situations(scene: Scene) -> list[str]:
    """The situations in which somebody in the party has an edge."""
    sheets = [character.sheet for character in scene.characters.values()]
    held = (edge for sheet in sheets for value in TESTED for edge in edges(sheet.sources, value))
    return sorted({situation for edge in held for situation in edge.situations})


def secret_feats(scene: Scene) -> list[tuple[str, Text, Feat]]:
    """The party's tests that are the referee's to roll, such as Sixth Sense."""
    return [
        (character.id, character.title, feat)
        for character in scene.characters.values()
        for feat in feats(character.sheet)
        if feat.action.secret
    ]
