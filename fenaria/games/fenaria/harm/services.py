"""Harm. `who` is a character's id, or an NPC's in the fight."""

from collections.abc import Sequence

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters.models import Status
from fenaria.games.fenaria.rolls import roll_messages
from fenaria.games.fenaria.scene import Play, meter, playing
from rules.fenaria import harm
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import Dice, Outcome, reading, two_dice
from rules.fenaria.state import Standing
from rules.messages import Message, Plural, Refusal, Text, sentences


@action()
def hurt(act: Act, who: str, amount: int) -> None:
    with playing(act) as play:
        deal(play, play.commanded(who), amount)


@action()
def heal(act: Act, who: str, amount: int) -> None:
    with playing(act) as play:
        fighter = play.commanded(who)
        if not fighter.wounds.damage:
            raise Refusal(Message("{name} has no damage to heal.", name=play.name(fighter)))
        mend(play, fighter, amount)


@action()
def rest(act: Act, who: Sequence[str]) -> None:
    """Eight hours, for each of them."""
    with playing(act) as play:
        for fighter in map(play.commanded, dict.fromkeys(who)):
            before, name = fighter.wounds, play.name(fighter)
            fighter.wounds = harm.rest(before, fighter.numbers.values["body"], play.house_rules)
            woke = fighter.wounds.standing != before.standing
            message = (
                Message("{name} rests, and wakes", name=name)
                if woke
                else Message("{name} rests", name=name)
            )
            play.log_event(message, fighter, detail=_change(before.damage, fighter))


@action()
def rest_alone(act: Act, who: str) -> None:
    rest(act, [who])


@action()
def suffer_overload(act: Act, who: str, seconds: int) -> None:
    with playing(act) as play:
        fighter = play.commanded(who)
        overload = None if fighter.is_npc else play.characters[fighter.id].sheet.overload
        if not overload:
            raise Refusal(Message("{name} is not overloaded.", name=play.name(fighter)))
        cause = Plural("Overloaded for {n} second", "Overloaded for {n} seconds", seconds)
        deal(play, fighter, harm.overload_damage(overload, seconds), cause)


@action(Undo.REFEREE)
def roll_vitality(
    act: Act, who: str, dice: Dice | None = None, difficulty: int | None = None
) -> None:
    """The first test that is owed. `difficulty` is the one that the roller saw."""
    with playing(act) as play:
        fighter = play.commanded(who)
        owed, ties = fighter.wounds.vitality_tests, play.house_rules.ties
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
        detail_and_dice = sentences([detail, roll_messages.thrown(thrown, dice is not None)])
        play.log_event(_faring(play, fighter), fighter, detail=detail_and_dice, topic="roll")


@action(Undo.REFEREE)
def decide_vitality(act: Act, who: str, outcome: Outcome) -> None:
    with playing(act) as play:
        fighter = play.find(who)
        if not fighter.wounds.vitality_tied:
            raise Refusal(Message("That test has been settled already."))
        fighter.wounds = harm.settle_vitality(fighter.wounds, outcome)
        decided = Message("The referee decided the tie")
        play.log_event(_faring(play, fighter), fighter, detail=decided, guarded=decided)


@action(Undo.REFEREE)
def set_standing(act: Act, who: str, standing: Standing) -> None:
    """The referee's word: it confirms a death, spares the dying, and wakes or fells anyone."""
    with playing(act) as play:
        fighter = play.find(who)
        before, name = fighter.wounds, play.name(fighter)
        fighter.wounds = harm.stand(before, standing)
        if fighter.wounds == before:
            return
        if standing == "dead" and not fighter.is_npc:
            play.characters[who].status = Status.DEAD
        told = Message("{name} is {standing}", name=name, standing=harm.STANDINGS[standing])
        play.log_event(_faring(play, fighter) if standing == "fainted" else told, fighter)


@action()
def set_condition(act: Act, who: str, condition: str, suffered: bool = True) -> None:
    with playing(act) as play:
        fighter = play.commanded(who)
        entry = play.library.find(condition, Condition)
        if entry is None or not entry.approved or (entry.hidden and not act.member.is_referee):
            raise Refusal(Message("Choose a condition from the library."), "condition")
        before = fighter.wounds
        fighter.wounds = (harm.afflict if suffered else harm.cure)(before, condition)
        play.tell_conditions(fighter, before.conditions)


@action()
def cure(act: Act, who: str, cured: str) -> None:
    set_condition(act, who, cured, suffered=False)


def deal(play: Play, fighter: Fighter, amount: int, cause: Text = "") -> None:
    fighter.wounds = harm.hurt(fighter.wounds, amount, fighter.cycle)
    message = Message("{name} takes {n} damage", name=play.name(fighter), n=amount)
    play.log_event(
        message, fighter, detail=sentences([cause, meter(fighter)]) if cause else meter(fighter)
    )


def mend(play: Play, fighter: Fighter, amount: int) -> None:
    before, name = fighter.wounds, play.name(fighter)
    if before.standing == "dead":
        raise Refusal(Message("The dead do not heal."))
    fighter.wounds = harm.heal(before, amount)
    if fighter.wounds.standing == before.standing:
        message = Message("{name} is healed by {n}", name=name, n=amount)
    else:
        message = Message("{name} is healed by {n}, and wakes", name=name, n=amount)
    play.log_event(message, fighter, detail=_change(before.damage, fighter))


def _change(damage_before: int, fighter: Fighter) -> Message:
    return Message("Meter {old} → {new}", old=damage_before, new=fighter.wounds.damage)


def _faring(play: Play, fighter: Fighter) -> Message:
    name = play.name(fighter)
    if fighter.wounds.vitality_tied:
        return Message("{name} ties a Vitality test: the referee decides", name=name)
    if fighter.wounds.standing == "dying":
        return Message("{name} dies, once the referee confirms it", name=name)
    return (
        Message("{name} stays up", name=name) if fighter.up else Message("{name} faints", name=name)
    )
