"""Checks that a referee sets: for several at once, opposed, or for the players to roll."""

from collections.abc import Sequence

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.models import Undo
from campaigns.table.models import Roll, Stage
from campaigns.table.scene import KINDS, UNSEEN
from campaigns.table.services.groups import CALLED, line_up, open_roll, tell_groups
from campaigns.table.services.rolls import make_public, store_roll
from campaigns.table.services.scenes import playing
from campaigns.table.sides import NOBODY, How, Side, check_real_dice, rollers_of, tests_at
from fenaria.games.imperial.scene import Scene
from rules.imperial.checks import Call, SkillRoll
from rules.imperial.table import asked
from rules.messages import Detail, Message, Refusal, all_of
from rules.table.actors import Actor


def both_sides(call: Call, their_skill: str, *, opposed: bool) -> tuple[Call, Call]:
    """They share a difficulty. A penalty and a chosen attribute are the first side's."""
    theirs = Call(skill=their_skill or call.skill, difficulty=call.difficulty, opposed=True)
    return call.replace(opposed=opposed), theirs


@action(Who.REFEREE)
def set_check(
    act: Act,
    first: Side,
    call: Call,
    how: How = "call",
    *,
    against: Side = NOBODY,
    their_skill: str = "",
    dice: str = "",
) -> None:
    """A call asks the party's players, and rolls at once for any NPC. `dice` are real faces."""
    calls = both_sides(call, their_skill, opposed=bool(against))
    with playing(act, Scene) as scene:
        if not {each.skill for each in calls} <= {*tests_at(scene)}:
            raise Refusal(Message("That is not a skill that is rolled."), "skill")
        rolls = line_up(act, scene, *rollers_of(scene, first, against), secret=how == "secret")
        called = [(actor, row) for actor, row in rolls if how == "call" and not actor.is_npc]
        check_real_dice(dice, len(rolls) - len(called))
        for side, its_call in enumerate(calls):
            if names := [scene.name(actor) for actor, row in called if row.opposing == side]:
                scene.log(CALLED(names=all_of(names), test=scene.describe(its_call)))
        with act.batch():
            for actor, row in rolls:
                if (actor, row) in called:
                    store_roll(act, row, calls[row.opposing], Stage.CALLED)
                else:
                    _throw(act, scene, actor, row, calls[row.opposing], dice=dice)
        tell_groups(scene, (row for _, row in rolls))


@action(Who.PLAYER, Undo.REFEREE)
def answer_call(act: Act, roll_id: str, switches: Sequence[str] = (), dice: str = "") -> str:
    """Returns who rolled."""
    with playing(act, Scene) as scene:
        row = open_roll(scene, roll_id, Stage.CALLED)
        actor = scene.find_commanded(row.who)
        _throw(act, scene, actor, row, Call.model_validate(row.definition), switches, dice)
        tell_groups(scene, [row])
    return row.who


@action(Who.REFEREE)
def reveal_roll(act: Act, roll_id: str) -> None:
    """Players learn how it went. A hidden NPC stays unnamed, and any NPC keeps its dice."""
    with playing(act, Scene) as scene:
        row = open_roll(scene, roll_id, Stage.ROLLED)
        if not row.secret or row.group:
            return
        actor, reading = scene.find(row.who), scene.reading(row)
        make_public(act, row)
        act.save(row)
        shown: dict[str, Detail] = {"verdict": reading.verdict, "outcome": reading.outcome}
        if scene.seen(actor) == "revealed":
            shown["dice"] = tuple(reading.dice)
        name = UNSEEN if scene.is_hidden(actor) else scene.name(actor)
        sentence = KINDS["roll.checked"](name=name, skill=reading.tested, **shown)
        working = SkillRoll.model_validate(row.definition).roll.working()
        scene.log(sentence, actor, detail=working, public=True)


def _throw(
    act: Act,
    scene: Scene,
    actor: Actor,
    row: Roll,
    call: Call,
    switches: Sequence[str] = (),
    dice: str = "",
) -> None:
    scene.in_secret = row.secret
    on = scene.permitted(actor, switches)
    roll = scene.table.check(actor, **asked(call, switches=on, dice=dice))
    scene.log_happenings()
    store_roll(act, row, SkillRoll(skill=call.skill, roll=roll, call=call))
