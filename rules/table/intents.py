"""Whether an action is meant for a foe or for a friend, judged by what it does when it works."""

from collections.abc import Iterable, Iterator

from rules import effects
from rules.actions import Action
from rules.amounts import Amount, work_out
from rules.kinds import BaseCondition, BaseResource
from rules.library import Library
from rules.outcomes import Damage, Drain, Heal, Outcome, PutOn, Restore, RollAgain, TakeOff
from rules.rolls import Check, Test
from rules.triggers import Every, OnEnding

ANY_VALUE = 4  # for every name in an amount, of which only the direction matters
KINDLY = (effects.Immune, effects.Invert, effects.InvertAttacks, effects.IgnorePenalty)


def is_hostile(action: Action, library: Library) -> bool | None:
    """Whether an action is for a foe. None if it both harms and helps, or nothing tells."""
    if not isinstance(action.roll, Test | Check | None):
        return True
    found = set(_of_outcomes(action.outcomes, library))
    for each in _usual(action.outcomes):
        if isinstance(each, PutOn | TakeOff) and (it := library.find(each.entry, BaseCondition)):
            found |= {harms == isinstance(each, PutOn) for harms in _of_condition(it, library)}
    return found.pop() if len(found) == 1 else None


def _usual(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    return (e for e in outcomes if e.to == "target" and e.on in ("success", "best", "always"))


def _of_outcomes(outcomes: Iterable[Outcome], library: Library) -> Iterator[bool]:
    """True for each harm, and False for each help.

    A resource that starts empty says neither, since it may be Stress or Fury.
    """
    for each in _usual(outcomes):
        if isinstance(each, Damage | Heal | RollAgain):
            yield isinstance(each, Damage)
        elif isinstance(each, Drain | Restore):
            resource = library.find(each.resource, BaseResource)
            if resource is None or resource.starts == "full":
                yield isinstance(each, Drain)


def _of_condition(condition: BaseCondition, library: Library) -> set[bool]:
    """The same for a condition. Its ending counts only if it does nothing before then."""

    def done(when: type) -> set[bool]:
        own = (e for e in condition.actions if isinstance(e.trigger, when) and e.aim == "self")
        return {harms for each in own for harms in _of_outcomes(each.outcomes, library)}

    found = {harms for each in condition.effects if (harms := _of_effect(each)) is not None}
    return (found | done(Every)) or ({True} if condition.ends_on else done(OnEnding))


def _of_effect(effect: effects.BaseEffect) -> bool | None:
    match effect:
        case effects.Cannot():
            return effect.what != "faint"
        case effects.CannotUse():
            return True
        case effects.Modify() | effects.Bonus():
            return _lowers(getattr(effect, "how", "add"), effect.amount)
        case effects.ChangeDamage():
            lowers, less_is_better = _lowers(effect.how, effect.amount), effect.side == "taken"
        case effects.ChangeCheck():
            lowers, less_is_better = _lowers("add", effect.amount), effect.part == "difficulty"
        case _:
            return False if isinstance(effect, KINDLY) else None
    return None if lowers is None else lowers != less_is_better


def _lowers(how: str, amount: Amount) -> bool | None:
    if how in ("at_most", "at_least"):
        return how == "at_most"
    n = work_out(amount, lambda name: ANY_VALUE, exact=True).exactly
    if how == "set":
        return True if n <= 0 else None
    unchanged = 1 if how == "multiply" else 0
    return None if n == unchanged else n < unchanged
