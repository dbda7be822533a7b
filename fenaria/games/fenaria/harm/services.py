"""Harm. `who` is a character's id, or an NPC's in the fight."""

from collections.abc import Sequence

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import secret_if
from campaigns.journal.events import EventKind, Sentence
from campaigns.journal.models import Undo
from campaigns.table.services.scenes import playing
from characters.models import Status
from fenaria.games.fenaria.rolls import roll_messages
from fenaria.games.fenaria.scene import Scene, meter
from rules.fenaria import harm
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import Dice, Outcome, reading, two_dice
from rules.fenaria.state import Standing
from rules.messages import Message, Plural, Refusal, Text, sentences

HURT = EventKind("play.hurt", "{name} takes {n} damage")
HEALED = EventKind("play.healed", "{name} is healed by {n}")
HEALED_AND_WOKE = EventKind("play.healed_and_woke", "{name} is healed by {n}, and wakes")
RESTED = EventKind("play.rested", "{name} rests")
RESTED_AND_WOKE = EventKind("play.rested_and_woke", "{name} rests, and wakes")
STANDING_SET = EventKind("play.standing_set", "{name} is {standing}")
RULED_FAINTED = EventKind("play.ruled_fainted", "{name} faints")
RULED_UP = EventKind("play.ruled_up", "{name} stays up")
VITALITY_TIED = EventKind("roll.vitality_tied", "{name} ties a Vitality test: the referee decides")
DYING = EventKind("roll.dying", "{name} dies, once the referee confirms it")
FAINTED = EventKind("roll.fainted", "{name} faints")
STAYED_UP = EventKind("roll.stayed_up", "{name} stays up")


@action(Who.PLAYER)
def hurt(act: Act, who: str, amount: int) -> None:
    with playing(act, Scene) as scene:
        apply_damage(scene, scene.find_commanded(who), amount)


@action(Who.PLAYER)
def heal(act: Act, who: str, amount: int) -> None:
    with playing(act, Scene) as scene:
        fighter = scene.find_commanded(who)
        if not fighter.wounds.damage:
            raise Refusal(Message("{name} has no damage to heal.", name=scene.name(fighter)))
        apply_healing(scene, fighter, amount)


@action(Who.PLAYER)
def rest(act: Act, who: Sequence[str]) -> None:
    """Eight hours, for each of them."""
    with playing(act, Scene) as scene:
        for fighter in map(scene.find_commanded, dict.fromkeys(who)):
            before, name = fighter.wounds, scene.name(fighter)
            if scene.in_fight(fighter):
                raise Refusal(Message("{name} cannot rest in the middle of a fight.", name=name))
            fighter.wounds = harm.rest(before, fighter.numbers.values["body"], scene.house_rules)
            kind = RESTED if fighter.wounds.standing == before.standing else RESTED_AND_WOKE
            scene.log(kind(name=name), fighter, detail=_meter_change(before.damage, fighter))


@action(Who.PLAYER)
def rest_alone(act: Act, who: str) -> None:
    rest(act, [who])


@action(Who.PLAYER)
def suffer_overload(act: Act, who: str, seconds: int) -> None:
    with playing(act, Scene) as scene:
        fighter = scene.find_commanded(who)
        overload = None if fighter.is_npc else scene.characters[fighter.id].sheet.overload
        if not overload:
            raise Refusal(Message("{name} is not overloaded.", name=scene.name(fighter)))
        cause = Plural("Overloaded for {n} second", "Overloaded for {n} seconds", seconds)
        apply_damage(scene, fighter, harm.overload_damage(overload, seconds), cause)


@action(Who.PLAYER, Undo.REFEREE)
def roll_vitality(
    act: Act, who: str, dice: Dice | None = None, difficulty: int | None = None
) -> None:
    """The first test that is owed. `difficulty` is the one that the roller saw."""
    with playing(act, Scene) as scene:
        fighter = scene.find_commanded(who)
        owed, ties = fighter.wounds.vitality_tests, scene.house_rules.ties
        if not owed or fighter.wounds.vitality_tied or difficulty not in (None, owed[0]):
            raise Refusal(Message("That test has been rolled already."))
        thrown = dice or two_dice()
        fighter.wounds = harm.roll_vitality(fighter.wounds, thrown, fighter.vitality, ties)
        detail = Message(
            "{r} + Vitality {n} against {difficulty}",
            r=reading(thrown),
            n=fighter.vitality,
            difficulty=owed[0],
        )
        detail_and_dice = sentences([detail, roll_messages.describe_dice(thrown, dice is not None)])
        scene.log(_vitality_result(scene, fighter), fighter, detail=detail_and_dice)


@action(Who.REFEREE)
def decide_vitality(act: Act, who: str, outcome: Outcome, difficulty: int | None = None) -> None:
    """`difficulty` is that of the tied test that the referee saw."""
    with playing(act, Scene) as scene:
        fighter = scene.find(who)
        wounds = fighter.wounds
        if not wounds.vitality_tied or difficulty not in (None, wounds.vitality_tests[0]):
            raise Refusal(Message("That test has been settled already."))
        fighter.wounds = harm.settle_vitality(wounds, outcome)
        decided = Message("The referee decided the tie")
        sentence = (RULED_UP if fighter.up else RULED_FAINTED)(name=scene.name(fighter))
        scene.log(sentence, fighter, detail=decided, players_detail=decided)


@action(Who.REFEREE)
def set_standing(act: Act, who: str, standing: Standing) -> None:
    """Confirm a death, spare the dying, or set anyone up, fainted or helpless."""
    with playing(act, Scene) as scene:
        fighter = scene.find(who)
        before, name = fighter.wounds, scene.name(fighter)
        fighter.wounds = harm.stand(before, standing)
        if fighter.wounds == before:
            return
        if standing == "dead" and not fighter.is_npc:
            scene.characters[who].status = Status.DEAD
        kind = RULED_FAINTED if standing == "fainted" else STANDING_SET
        scene.log(kind(name=name, standing=harm.STANDINGS[standing]), fighter)


@action(Who.PLAYER)
def set_condition(act: Act, who: str, condition: str, suffered: bool = True) -> None:
    with playing(act, Scene) as scene:
        fighter = scene.find_commanded(who)
        entry = scene.library.find(condition, Condition)
        if (
            entry is None
            or not entry.approved
            or not secret_if(entry.hidden).visible_to(act.member)
        ):
            raise Refusal(Message("Choose a condition from the library."), "condition")
        before = fighter.wounds
        fighter.wounds = (harm.afflict if suffered else harm.cure)(before, condition)
        scene.log_conditions(fighter, before.conditions)


@action(Who.PLAYER)
def cure(act: Act, who: str, cured: str) -> None:
    set_condition(act, who, cured, suffered=False)


def apply_damage(scene: Scene, fighter: Fighter, amount: int, cause: Text = "") -> None:
    fighter.wounds = harm.hurt(fighter.wounds, amount, fighter.cycle)
    detail = sentences([cause, meter(fighter)]) if cause else meter(fighter)
    scene.log(HURT(name=scene.name(fighter), n=amount), fighter, detail=detail)


def apply_healing(scene: Scene, fighter: Fighter, amount: int) -> None:
    """The log says how far the meter fell, which may be less than `amount`."""
    before = fighter.wounds
    if before.standing == "dead":
        raise Refusal(Message("The dead do not heal."))
    fighter.wounds = harm.heal(before, amount)
    if healed := before.damage - fighter.wounds.damage:
        kind = HEALED if fighter.wounds.standing == before.standing else HEALED_AND_WOKE
        sentence = kind(name=scene.name(fighter), n=healed)
        scene.log(sentence, fighter, detail=_meter_change(before.damage, fighter))


def _meter_change(damage_before: int, fighter: Fighter) -> Message:
    return Message("Meter {old} → {new}", old=damage_before, new=fighter.wounds.damage)


def _vitality_result(scene: Scene, fighter: Fighter) -> Sentence:
    name = scene.name(fighter)
    if fighter.wounds.vitality_tied:
        return VITALITY_TIED(name=name)
    if fighter.wounds.standing == "dying":
        return DYING(name=name)
    return (STAYED_UP if fighter.up else FAINTED)(name=name)
