"""What may be done on a turn, by the acting character's player or by a referee.

`turn` is the `moment` that the sender saw, so that a move never lands on the wrong turn.
"""

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from fenaria.games.fenaria.fights.roster import under_way
from fenaria.games.fenaria.rolls.roll_messages import added, modifier_name, thrown
from fenaria.games.fenaria.scene import GONE, UNSEEN, Play, meter, playing
from rules.fenaria.combat import Attack, Fight
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import DOUBLE_ONE, DOUBLE_SIX, Dice, two_dice
from rules.fenaria.values import LABELS
from rules.messages import Message, Refusal, Text, sentences

DOUBLES = {DOUBLE_SIX: Message("Double 6 ignores Defense"), DOUBLE_ONE: Message("Double 1 misses")}


def moment(fight: Fight) -> str:
    turn = fight.turn
    return f"{turn.round}-{turn.acting}-{turn.attacks}"


@action(Undo.REFEREE)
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
    with playing(act) as play:
        fight, attacker = _turn_of(play, turn)
        victim = play.find(target, "target")
        if target not in fight.fighters:
            raise Refusal(GONE, "target")
        arm = attacker.arm(weapon)
        if arm is None:
            raise Refusal(Message("That weapon is no longer in hand."), "weapon")
        conditions, faces = victim.wounds.conditions, dice or two_dice()
        made = fight.attack(victim, arm, faces, grab=grab, modifier=modifier)
        _tell_attack(play, made, faces, real=dice is not None)
        play.tell_conditions(victim, conditions)


@action()
def ready_counterattack(act: Act, *, turn: str = "") -> None:
    with playing(act) as play:
        fight, fighter = _turn_of(play, turn)
        fight.ready()
        play.log_event(Message("{name} readies a counterattack", name=play.name(fighter)), fighter)


@action()
def take_other_action(act: Act, text: str, *, turn: str = "") -> None:
    with playing(act) as play:
        fight, fighter = _turn_of(play, turn)
        fight.take_other_action()
        play.log_event(Message("{name}: {reason}", name=play.name(fighter), reason=text), fighter)


@action()
def end_turn(act: Act, *, turn: str = "") -> None:
    with playing(act) as play:
        fight, fighter = _turn_of(play, turn)
        name = play.name(fighter)
        stops = Message("{name} stops attacking", name=name)
        play.log_event(stops if fight.attacks else Message("{name} passes", name=name), fighter)
        fight.end_turn()


def _turn_of(play: Play, turn: str) -> tuple[Fight, Fighter]:
    fight = under_way(play)
    if turn and turn != moment(fight):
        raise Refusal(Message("The fight has moved on since you looked. Nothing was done."))
    if fight.acting is None or not play.commands(fight.acting):
        raise Refusal(Message("It is not your turn."))
    return fight, fight.acting


def _tell_attack(play: Play, made: Attack, dice: Dice, *, real: bool) -> None:
    attacker, target, blow = made.attacker, made.target, made.blow
    names = {"name": play.name(attacker, target), "target": play.name(target, attacker)}
    if not blow.hit:
        message = Message("{name} misses {target}", **names)
    elif made.grab:
        message = Message("{name} grabs {target} for {damage}", damage=blow.damage, **names)
    else:
        message = Message("{name} hits {target} for {damage}", damage=blow.damage, **names)

    def working(*, of_attacker: bool, of_target: bool) -> Text:
        """With only the halves that the reader may know."""
        if not of_attacker:
            return Message("Against Defense {n}", n=made.defense) if of_target else ""
        parts = Message(
            "{sum} + {source} {n}", sum=blow.r, source=LABELS["attack"], n=made.arm.attack
        )
        total = added(parts, made.bonus, modifier_name(made.bonus))
        if of_target:
            total = Message("{sum} against Defense {n}", sum=total, n=made.defense)
        notes = [
            total,
            DOUBLES.get(dice),
            Message("Inverted") if made.arm.inverted else None,
            Message("A grab deals a fifth") if made.grab and blow.hit else None,
            meter(target) if blow.hit and of_target else None,
            thrown(dice, real),
        ]
        return sentences([note for note in notes if note])

    detail = working(of_attacker=True, of_target=True)
    if UNSEEN in names.values():
        who = Message("{name} attacks {target}", name=play.name(attacker), target=play.name(target))
        detail = sentences([who, detail])
    guarded = working(
        of_attacker=play.seen(attacker) == "revealed", of_target=play.seen(target) == "revealed"
    )
    play.log_event(message, target, attacker, detail=detail, guarded=guarded, topic="roll")
