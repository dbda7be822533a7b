"""The Imperial System's part in working out a bearer: scores, pools, drains and dice."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from rules.bearers import Bearer
from rules.effects import ChangeCheck, PoolMultiplier
from rules.imperial.checks import HARDEST, Check, Dice
from rules.imperial.entries import BOOK, CustomValue
from rules.imperial.house_rules import HouseRules
from rules.imperial.state import State
from rules.imperial.values import ATTRIBUTES, HIGHEST, LOWEST, POOLS, SKILLS, in_range
from rules.indexes import Hand
from rules.messages import Message, Refusal
from rules.sums import BOUGHT, Value
from rules.vitals import Vitals

RAISED = Message("from later raises")


@dataclass(kw_only=True, eq=False)
class Figures(Bearer):
    """An Imperial bearer. Amounts read its scores without drains, which change only the dice."""

    book: ClassVar = BOOK

    house_rules: HouseRules
    vitals: Vitals
    bought: Mapping[str, int] = field(default_factory=dict)
    raised: Mapping[str, int] = field(default_factory=dict)
    inborn: Mapping[str, int] = field(default_factory=dict)  # bought, raised and origins

    def work_out_value(self, key: str, hand: Hand | None = None) -> Value:
        if key in POOLS and (without := self._multipliers(key).get(0)):
            value = Value(0, Message("none for {name}", name=without))
            self.override(key, value)
            return value
        return super().work_out_value(key, hand)

    def start(self, key: str) -> Value:
        if key in LOWEST:
            value = Value(self.bought.get(key, LOWEST[key]), BOUGHT)
            if key in self.raised:
                value.add(self.raised[key], RAISED)
            return value
        if key not in POOLS or not (multipliers := self._multipliers(key)):
            return super().start(key)
        pool, highest = POOLS[key], max(multipliers)
        if self.index.formulas[key] == pool.formula(pool.multiplier):
            worked = self.work_out(pool.formula(highest))
            return Value(worked.total, worked.working(self.library))
        value = super().start(key)  # a house rule's formula grows as the book's would
        value.become(value.total * highest // pool.multiplier, multipliers[highest])
        return value

    def _multipliers(self, pool: str) -> dict[int, Message | str]:
        """A pool's multipliers, with their sources. The highest counts, unless one is 0."""
        rows = self.index.effects.get(PoolMultiplier, ())
        return {effect.multiplier: held.shown for effect, held in rows if effect.pool == pool}

    def finish(self, key: str, value: Value) -> None:
        if key not in LOWEST:
            return super().finish(key, value)
        # An attribute that is out of range before any blessing is a problem, and left to show.
        if key not in ATTRIBUTES or 1 <= self.inborn.get(key, 1) <= HIGHEST:
            value.keep_within(LOWEST[key], HIGHEST)
        return self.override(key, value)

    @cached_property
    def drained(self) -> dict[str, Value]:
        """The scores that drains have lowered."""
        values: dict[str, Value] = {}
        for drain in self.vitals.drains if isinstance(self.vitals, State) else ():
            value = values.setdefault(drain.score, self.value(drain.score).copy())
            room = max(0, value.total - LOWEST[drain.score])
            value.add(-min(drain.amount, room), drain.title)
        return values

    @cached_property
    def values(self) -> dict[str, Value]:
        return self.sums() | self.drained

    def rated(self, key: str) -> int:
        """A score as the dice read it."""
        return (self.drained.get(key) or self.value(key)).total

    def attribute_for(self, skill: str, chosen: str = "") -> str:
        """Whose score is the number of dice; empty for what is never rolled."""
        if skill in SKILLS:
            return chosen if chosen and SKILLS[skill].any_attribute else SKILLS[skill].attribute
        own = self.library.find(skill, CustomValue)
        return own.attribute if own else ""

    def dice(self, skill: str) -> Dice | None:
        """What the skill usually rolls, or None if it never does."""
        attribute = self.attribute_for(skill)
        return self._dice(attribute, skill, self._changes(skill, None)) if attribute else None

    def check(
        self,
        skill: str,
        difficulty: int,
        needed: int,
        *,
        attribute: str = "",
        penalty: int = 0,
        hand: Hand | None = None,
    ) -> Check:
        if not self.attribute_for(skill):
            raise Refusal(Message("That is not a skill that is rolled."))
        if attribute and attribute not in ATTRIBUTES:
            raise Refusal(Message("That is not an attribute."), "attribute")
        changes = self._changes(skill, hand)
        changes["rank"] -= penalty
        dice = self._dice(self.attribute_for(skill, attribute), skill, changes)
        if changes["difficulty"]:
            difficulty = max(1, min(HARDEST, difficulty + changes["difficulty"]))
        return self.house_rules.check(dice, difficulty, needed)

    def _changes(self, skill: str, hand: Hand | None) -> Counter[str]:
        changes: Counter[str] = Counter()
        for each in self.effects(ChangeCheck, hand):
            if each.effect.skill in ("", skill):
                changes[each.effect.part] += each.amount
        return changes

    def _dice(self, attribute: str, skill: str, changes: Counter[str]) -> Dice:
        """A sheet that breaks the limits still rolls within them."""
        number = in_range(attribute, self.rated(attribute) + changes["dice"])
        return Dice(number, max(0, min(HIGHEST, self.rated(skill) + changes["rank"])))
