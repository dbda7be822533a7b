"""What may be done on a turn, by the acting character's player or by a referee.

`turn` is the `Scene.moment` that the sender saw, so that a move never lands on the wrong turn.
"""

from collections.abc import Sequence

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.table.services.moves import choices_for
from campaigns.table.services.scenes import playing
from fenaria.games.fenaria.scene import Scene, as_typed
from rules.fenaria.combat import Fight
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import Dice
from rules.messages import Refusal
from rules.table.tables import NOT_YOUR_TURN

READIED = EventKind("play.readied", "{name} readies a counterattack")
ACTED = EventKind("play.acted", "{name}: {reason}")
STOPPED = EventKind("play.stopped_attacking", "{name} stops attacking")
PASSED = EventKind("play.passed", "{name} passes")


@action(Who.PLAYER, Undo.REFEREE)
def attack(
    act: Act,
    target: str,
    *,
    dice: Dice | None = None,
    weapon: str = "",
    grab: bool = False,
    modifier: int = 0,
    switches: Sequence[str] = (),
    turn: str = "",
) -> None:
    """`weapon` is an equipped weapon's key, or "unarmed". Empty means the wielded one."""
    with playing(act, Scene) as scene:
        _, attacker = _turn_of(scene, turn)
        chosen: dict[str, object] = {
            "targets": [target],
            "switches": switches,
            "dice": as_typed(dice),
        }
        chosen |= {"weapon": weapon, "grab": grab, "modifier": modifier}
        scene.table.attack(attacker, choices_for(scene, attacker, chosen))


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
    fight, acting = scene.under_way(), scene.acting
    scene.check_moment(turn)
    if acting is None or not scene.commands(acting):
        raise Refusal(NOT_YOUR_TURN)
    scene.check_not_held_up()
    return fight, scene.find_commanded(acting.id)
