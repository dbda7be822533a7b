"""Applying effects to a number, in one fixed order, so that the order of rows never matters."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from rules.amounts import bounded
from rules.holdings import Holding
from rules.messages import Message, Text, all_of
from rules.records import MAX_TOTAL
from rules.sums import Value

F = TypeVar("F")


class Active(NamedTuple, Generic[F]):
    """An effect that counts now, with its amount worked out."""

    effect: F
    held: Holding
    source: Text  # for a sum: it names no hidden entry, and says what counted as 0
    amount: int = 0
    factor: Fraction = Fraction(1)  # a multiplier's, in place of `amount`
    noted: bool = False  # something counted as 0


def apply(value: Value, changes: Sequence[Active[Any]]) -> None:
    """The lowest set, then every add, the multipliers rounded down once, and the limits."""
    by_how: dict[str, list[Active[Any]]] = {}
    for each in changes:
        by_how.setdefault(each.effect.how, []).append(each)
    amount = attrgetter("amount")

    if sets := by_how.get("set"):
        lowest = min(sets, key=amount)
        value.become(lowest.amount, _as(lowest, Message("set to {n}", n=lowest.amount)))
    for each in by_how.get("add", ()):
        value.add(each.amount, each.source, even_0=each.noted)
    if multipliers := by_how.get("multiply"):
        above = prod(each.factor.numerator for each in multipliers)
        below = prod(each.factor.denominator for each in multipliers)
        sources = all_of([_as(each, _times(each.factor)) for each in multipliers])
        value.become(bounded(value.total * above // below), sources)
    if floors := by_how.get("at_least"):
        floor = max(floors, key=amount)
        source = _as(floor, Message("at least {n}", n=floor.amount))
        value.become(max(value.total, floor.amount), source)
    if ceilings := by_how.get("at_most"):
        ceiling = min(ceilings, key=amount)
        source = _as(ceiling, Message("at most {n}", n=ceiling.amount))
        value.become(min(value.total, ceiling.amount), source)
    value.keep_within(-MAX_TOTAL, MAX_TOTAL)


def _as(active: Active[Any], how: Text) -> Text:
    return Message("{text} ({notes})", text=active.source, notes=how)


def _times(factor: Fraction) -> str:
    return "× ½" if factor == Fraction(1, 2) else f"× {factor}"
