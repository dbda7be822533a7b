"""What may be done on a turn, by the acting character's player or by a referee.

`turn` is the `Scene.moment` that the sender saw, so that a move never lands on the wrong turn.
"""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.table.scene import GONE, NOT_YET, UNSEEN
from campaigns.table.services.scenes import playing
from fenaria.games.fenaria.rolls.roll_messages import add_term, describe_dice, modifier_name
from fenaria.games.fenaria.scene import Scene, meter
from rules.fenaria.combat import Attack, Fight
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import DOUBLE_ONE, DOUBLE_SIX, Dice, two_dice
from rules.fenaria.values import LABELS
from rules.messages import Message, Refusal, Text, sentences

HIT = EventKind("roll.hit", "{name} hits {target} for {damage}")
GRABBED = EventKind("roll.grabbed", "{name} grabs {target} for {damage}")
MISSED = EventKind("roll.missed", "{name} misses {target}")
READIED = EventKind("play.readied", "{name} readies a counterattack")
ACTED = EventKind("play.acted", "{name}: {reason}")
STOPPED = EventKind("play.stopped_attacking", "{name} stops attacking")
PASSED = EventKind("play.passed", "{name} passes")

DOUBLES = {DOUBLE_SIX: Message("Double 6 ignores Defense"), DOUBLE_ONE: Message("Double 1 misses")}


@action(Who.PLAYER, Undo.REFEREE)
def attack(
    act: Act,
    target: str,
    *,
    dice: Dice | None = None,
    weapon: str = "",
    grab: bool = False,
    modifier: int = 0,
    turn: str = "",
) -> None:
    """`weapon` is an equipped weapon's key, or "unarmed". Empty means the wielded one."""
    with playing(act, Scene) as scene:
        fight, attacker = _turn_of(scene, turn)
        victim = scene.find(target, "target")
        if target not in fight.fighters:
            raise Refusal(GONE, "target")
        arm = attacker.arm(weapon)
        if arm is None:
            raise Refusal(Message("That weapon is no longer in hand."), "weapon")
        conditions, faces = victim.wounds.conditions, dice or two_dice()
        made = fight.attack(victim, arm, faces, grab=grab, modifier=modifier)
        _log_attack(scene, made, faces, real=dice is not None)
        scene.log_conditions(victim, conditions)


@action(Who.PLAYER)
def ready_counterattack(act: Act, *, turn: str = "") -> None:
    with playing(act, Scene) as scene:
        fight, fighter = _turn_of(scene, turn)
        fight.ready()
        scene.log(READIED(name=scene.name(fighter)), fighter)


@action(Who.PLAYER)
def take_other_action(act: Act, text: str, *, turn: str = "") -> None:
    with playing(act, Scene) as scene:
        fight, fighter = _turn_of(scene, turn)
        fight.take_other_action()
        scene.log(ACTED(name=scene.name(fighter), reason=text), fighter)


@action(Who.PLAYER)
def end_turn(act: Act, *, turn: str = "") -> None:
    with playing(act, Scene) as scene:
        fight, fighter = _turn_of(scene, turn)
        scene.log((STOPPED if fight.attacks else PASSED)(name=scene.name(fighter)), fighter)
        fight.end_turn()


def _turn_of(scene: Scene, turn: str) -> tuple[Fight, Fighter]:
    fight, acting = scene.under_way(), scene.fight_in_view().acting
    scene.check_moment(turn)
    if acting is None or not scene.commands(acting):
        raise Refusal(Message("It is not your turn."))
    if scene.holds_up_players() and not scene.member.is_referee:
        raise Refusal(NOT_YET)
    return fight, acting


def _log_attack(scene: Scene, made: Attack, dice: Dice, *, real: bool) -> None:
    attacker, target, blow = made.attacker, made.target, made.blow
    names = {"name": scene.name(attacker, target), "target": scene.name(target, attacker)}
    if blow.hit:
        sentence = (GRABBED if made.grab else HIT)(damage=blow.damage, **names)
    else:
        sentence = MISSED(**names)

    def working(*, of_attacker: bool, of_target: bool) -> Text:
        """With only the halves that the reader may know."""
        if not of_attacker:
            return Message("Against Defense {n}", n=made.defense) if of_target else ""
        parts = Message(
            "{sum} + {source} {n}", sum=blow.r, source=LABELS["attack"], n=made.arm.attack
        )
        total = add_term(parts, made.bonus, modifier_name(made.bonus))
        if of_target:
            total = Message("{sum} against Defense {n}", sum=total, n=made.defense)
        notes = [
            total,
            DOUBLES.get(dice),
            Message("Inverted") if made.arm.inverted else None,
            Message("A grab deals a fifth") if made.grab and blow.hit else None,
            meter(target) if blow.hit and of_target else None,
            describe_dice(dice, real),
        ]
        return sentences([note for note in notes if note])

    detail = working(of_attacker=True, of_target=True)
    if UNSEEN in names.values():
        who = Message(
            "{name} attacks {target}", name=scene.name(attacker), target=scene.name(target)
        )
        detail = sentences([who, detail])
    players_detail = working(
        of_attacker=scene.seen(attacker) == "revealed", of_target=scene.seen(target) == "revealed"
    )
    scene.log(sentence, target, attacker, detail=detail, players_detail=players_detail)
