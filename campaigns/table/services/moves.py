"""The moves that every game has: actions, harm, conditions, resources and time.

`who` is a character's id, a companion's, or an NPC's in the fight. A player may undo one of
these only if it rolled no dice and touched nobody else.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.table.models import Roll, Stage
from campaigns.table.scene import AnyScene
from campaigns.table.services.groups import tell_groups
from campaigns.table.services.rolls import keep_rolls
from campaigns.table.services.scenes import at_the_table, playing
from characters.models import Character
from rules.amounts import Amount
from rules.durations import Turns, Unit, span
from rules.messages import Message, Refusal
from rules.table.actors import Actor
from rules.table.uses import Choices

TIME_PASSED = EventKind("play.time_passed", "Time passes: {time}")

NO_SUCH_CONDITION = Message("Choose a condition from the library.")


@action(Who.PLAYER)
def use_action(
    act: Act, who: str, key: str, chosen: Mapping[str, Any] | None = None, *, turn: str = ""
) -> None:
    """`key` is an `Offer`'s, `chosen` has the fields of the game's `Choices`, and `turn` is the
    `moment` that the sender saw."""
    with at_the_table(act) as scene:
        actor = scene.find_commanded(who)
        offer = next((each for each in scene.offers(actor) if each.key == key), None)
        if offer is None:
            raise Refusal(Message("That action is no longer at hand."))
        if scene.in_fight(actor) and offer.action.takes != "nothing" and not offer.rolls_again:
            scene.check_moment(turn)
            if scene.acting is actor.turn_taker:
                scene.check_not_held_up()
        choices = choices_for(scene, actor, chosen)
        replay = scene.replay_for(actor, offer, choices.targets) if offer.rolls_again else None
        scene.table.use(actor, key, choices, replay)
        replaced = None
        if replay and any(each.kind == "roll.again" for each in scene.table.happened):
            latest = Roll.objects.latest_public(act.campaign.id)
            replaced = next((row for row in latest if row.who == replay.roller), None)
            if replaced and replaced.stage == Stage.TIED and replay.move == "test":
                act.delete(replaced)
        tell_groups(scene, keep_rolls(act, scene, replaced))


@action(Who.PLAYER)
def roll_ending(
    act: Act, who: str, condition: str = "", chosen: Mapping[str, Any] | None = None
) -> None:
    """The test that ends a condition. `condition` is the one that the roller saw, if named."""
    with at_the_table(act) as scene:
        actor = scene.find_commanded(who)
        scene.table.roll_ending(actor, condition, choices_for(scene, actor, chosen))


def choices_for(scene: AnyScene, actor: Actor, chosen: Mapping[str, Any] | None) -> Any:
    """With no target that the member cannot see, and no switch that is not theirs to turn on."""
    choices: Choices = scene.table.choices(**(chosen or {}))
    for target in choices.targets:
        scene.find(target, "target")
    return choices.replace(switches=scene.permitted(actor, choices.switches))


@action(Who.PLAYER)
def hurt(act: Act, who: str, amount: Amount, kind: str = "") -> None:
    with at_the_table(act) as scene:
        scene.table.hurt(scene.find_commanded(who), amount, kind)


@action(Who.PLAYER)
def heal(act: Act, who: str, amount: Amount) -> None:
    with at_the_table(act) as scene:
        scene.table.heal(scene.find_commanded(who), amount)


@action(Who.PLAYER)
def set_condition(act: Act, who: str, condition: str, turns: int | None = None) -> None:
    """With `turns`, it lasts that many in place of its usual time."""
    with at_the_table(act) as scene:
        actor, lasts = scene.find_commanded(who), [Turns(amount=turns)] if turns else []
        _check_known(scene, condition, Refusal(NO_SUCH_CONDITION, "condition"))
        scene.table.put_on(actor, condition, lasts)


@action(Who.PLAYER)
def cure(act: Act, who: str, cured: str) -> None:
    with at_the_table(act) as scene:
        actor = scene.find_commanded(who)
        _check_known(scene, cured, Refusal(NO_SUCH_CONDITION))
        scene.table.take_off(actor, cured)


@action(Who.PLAYER)
def adjust_resource(act: Act, who: str, resource: str, by: int) -> None:
    """The books' own resources are refilled by a referee alone."""
    with at_the_table(act) as scene:
        actor = scene.find_commanded(who)
        if not (act.member.is_referee and resource in actor.bearer.book.resources):
            _check_known(scene, resource, Refusal(Message("They have no such resource.")))
        scene.table.adjust(actor, resource, by)


def _check_known(scene: AnyScene, key: str, refusal: Refusal) -> None:
    """A hidden entry is refused in the same words as one that does not exist."""
    entry = scene.library.get(key)
    if entry is None or not scene.may_read(hidden=entry.hidden):
        raise refusal


@action(Who.PLAYER)
def rest(act: Act, who: Sequence[str]) -> None:
    """Eight hours, for each of them and their companions."""
    with at_the_table(act) as scene:
        resting = [scene.find_commanded(each) for each in dict.fromkeys(who)]
        for actor in filter(scene.in_fight, resting):
            name = scene.name(actor)
            raise Refusal(Message("{name} cannot rest in the middle of a fight.", name=name))
        scene.table.rest(resting)


@action(Who.PLAYER)
def rest_alone(act: Act, who: str) -> None:
    rest(act, [who])


@action(Who.REFEREE)
def pass_time(act: Act, amount: int, unit: Unit) -> None:
    with at_the_table(act) as scene:
        scene.log(TIME_PASSED(time=span(amount, unit)))
        scene.table.pass_time(amount, unit)


def close_session(act: Act, party: list[Character]) -> None:
    """What lasts a session ends, and what comes back after one does. Nobody is away any more."""
    with playing(act, partial(act.campaign.game.table.scene, party=party)) as scene, act.batch():
        scene.table.end_session()
        for character in scene.characters.values():
            character.away = False
            act.save(character)
