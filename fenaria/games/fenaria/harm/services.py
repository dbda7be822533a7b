"""Fenária's own harm. `who` is a character's id, a companion's, or an NPC's in the fight."""

from collections.abc import Sequence

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.models import Undo
from campaigns.table.services.moves import choices_for
from campaigns.table.services.scenes import playing
from characters.models import Status
from fenaria.games.fenaria.scene import Scene, as_typed
from rules.fenaria import harm
from rules.fenaria.rolls import Dice, Outcome
from rules.fenaria.state import Standing
from rules.messages import Message, Plural, Refusal
from rules.table.moves import SETTLED


@action(Who.PLAYER)
def suffer_overload(act: Act, who: str, seconds: int) -> None:
    with playing(act, Scene) as scene:
        fighter = scene.find_commanded(who)
        overload = scene.characters[who].sheet.overload if who in scene.characters else None
        if not overload:
            raise Refusal(Message("{name} is not overloaded.", name=scene.name(fighter)))
        cause = Plural("Overloaded for {n} second", "Overloaded for {n} seconds", seconds)
        scene.table.hurt(fighter, harm.overload_damage(overload, seconds), cause=cause)


@action(Who.PLAYER, Undo.REFEREE)
def roll_vitality(
    act: Act,
    who: str,
    dice: Dice | None = None,
    difficulty: int | None = None,
    switches: Sequence[str] = (),
) -> None:
    """The first test that is owed. `difficulty` is the one that the roller saw."""
    with playing(act, Scene) as scene:
        fighter = scene.find_commanded(who)
        if difficulty not in (None, *fighter.wounds.vitality_tests[:1]):
            raise Refusal(SETTLED)
        chosen = {"dice": as_typed(dice), "switches": switches}
        scene.table.roll_vitality(fighter, choices_for(scene, fighter, chosen))


@action(Who.REFEREE)
def decide_vitality(act: Act, who: str, outcome: Outcome, difficulty: int | None = None) -> None:
    """`difficulty` is that of the tied test that the referee saw."""
    with playing(act, Scene) as scene:
        fighter = scene.find(who)
        if difficulty not in (None, *fighter.wounds.vitality_tests[:1]):
            raise Refusal(Message("That test has been settled already."))
        scene.table.decide_vitality(fighter, outcome)


@action(Who.REFEREE)
def set_standing(act: Act, who: str, standing: Standing) -> None:
    """Confirm a death, spare the dying, or set anyone up, fainted or helpless."""
    with playing(act, Scene) as scene:
        fighter = scene.find(who)
        scene.table.set_standing(fighter, standing)
        if fighter.dead and who in scene.characters:
            scene.characters[who].status = Status.DEAD
            for companion in filter(scene.in_fight, fighter.companions):
                scene.table.leave(companion)
