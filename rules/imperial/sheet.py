"""A character as the rules derive them: scores, budgets, pools and dice."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import ClassVar, NamedTuple

from rules.effects import ChangeCheck, Modify
from rules.holdings import Holding
from rules.imperial.build import Build
from rules.imperial.checks import Check, Dice
from rules.imperial.entries import Bane, Blessing
from rules.imperial.figures import Figures
from rules.imperial.house_rules import HouseRules
from rules.imperial.origins import SLOTS, Origin, as_secondary
from rules.imperial.state import State
from rules.imperial.values import CATEGORIES, LOWEST, POOLS, SKILLS, Category
from rules.library import Entry
from rules.messages import Message, Plural, Text
from rules.picks import Picks
from rules.sheets import BaseSheet


class Budget(NamedTuple):
    spent: int
    allowed: int

    @property
    def left(self) -> int:
        return self.allowed - self.spent


@dataclass(kw_only=True, eq=False)
class Sheet(BaseSheet[Build, State, HouseRules]):
    # The layout of the paper sheet, for whoever shows one.
    categories: ClassVar = CATEGORIES
    skills: ClassVar = SKILLS
    pools: ClassVar = POOLS

    slots: dict[str, Entry]  # an empty one is left out
    picks: Picks

    @cached_property
    def bearer(self) -> Figures:
        shares = {"secondary": self.house_rules.secondary_share}
        origins = [
            Holding(entry, share=shares.get(slot, 100)) for slot, entry in self.slots.items()
        ]
        return Figures(
            library=self.library,
            house_rules=self.house_rules,
            held=[*origins, *self.picks.active, *map(Holding, (*self.gear, *self.mounts))],
            vitals=self.state,
            overrides=self.build.overrides,
            bought=self.build.scores,
            raised=Counter(each.score for each in self.build.raises),
            inborn=self.scores,
        )

    def __getitem__(self, value: str) -> int:
        return self.bearer.rated(value)

    @cached_property
    def scores(self) -> dict[str, int]:
        """What requirements and limits read: bought, raised and origins."""
        scores = LOWEST | self.build.scores
        for each in self.build.raises:
            scores[each.score] += 1
        for slot, entry in self.slots.items():
            for effect in entry.effects_of(Modify):
                if effect.value in scores and slot == "secondary":
                    scores[effect.value] += self.house_rules.as_secondary(effect.plain)
                elif effect.value in scores:
                    scores[effect.value] += effect.plain
        return scores

    @cached_property
    def origins(self) -> dict[str, Origin]:
        entries = dict(self.slots)
        if "secondary" in entries:
            entries["secondary"] = as_secondary(entries["secondary"], self.house_rules)
        return {slot: Origin(SLOTS[slot][1], entry) for slot, entry in entries.items()}

    @property
    def summary(self) -> list[Text]:
        shown = ("race", "nationality", "primary")
        return [self.slots[slot].title for slot in shown if slot in self.slots]

    @cached_property
    def budgets(self) -> dict[Category, Budget]:
        """Each category's attribute points, in the chosen order or else the one that fits best."""
        spent = {category: self.build.spent_on(category) for category in CATEGORIES}
        shares = self.house_rules.category_points

        def misfit(order: Sequence[Category]) -> int:
            return sum(abs(spent[each] - share) for each, share in zip(order, shares, strict=True))

        order = self.build.order or min(permutations(CATEGORIES), key=misfit)
        return {each: Budget(spent[each], shares[order.index(each)]) for each in CATEGORIES}

    @property
    def points_left(self) -> int:
        return sum(max(0, budget.left) for budget in self.budgets.values())

    @property
    def ranks(self) -> int:
        return sum(rank for key, rank in self.build.scores.items() if key in SKILLS)

    @property
    def blessing_points(self) -> Budget:
        """A bane gives its points once it counts, and an entry held free costs and gives none."""
        picked = self.picks.picked
        costs = (held.entry.cost for held in picked if isinstance(held.entry, Blessing))
        banes = (h.entry.points for h in picked if isinstance(h.entry, Bane) and not h.waiting)
        return Budget(sum(costs), self.house_rules.blessing_points + sum(banes))

    @property
    def xp_spent(self) -> int:
        return sum(each.price for each in self.build.raises)

    @property
    def xp_left(self) -> int:
        return self.xp - self.xp_spent

    @property
    def can_advance(self) -> bool:
        return any(price <= self.xp_left for price in self.house_rules.prices)

    @property
    def outlook(self) -> list[Text]:
        ranks = (self.house_rules.skill_ranks or 0) - self.ranks
        unspent = (
            Plural("{n} attribute point unspent", "{n} attribute points unspent", self.points_left),
            Plural("{n} skill rank unspent", "{n} skill ranks unspent", ranks),
            Plural(
                "{n} blessing point unspent",
                "{n} blessing points unspent",
                self.blessing_points.left,
            ),
        )
        spending: list[Text] = [Message("has XP to spend")] if self.can_advance else []
        return [*(each for each in unspent if each.n > 0), *spending]

    def traits(self) -> tuple[Hashable, ...]:
        on_dice = self.bearer.effects(ChangeCheck)
        return (*super().traits(), *((e.effect.skill, e.effect.part, e.amount) for e in on_dice))

    def held(self, *kinds: str) -> list[Holding]:
        return [held for held in self.holdings if held.entry.kind in kinds]

    def energy(self, pool: str) -> int:
        return self.bearer.left(pool)

    def dice(self, skill: str) -> Dice | None:
        return self.bearer.dice(skill)

    def attribute_for(self, skill: str, chosen: str) -> str:
        return self.bearer.attribute_for(skill, chosen)

    def check(
        self, skill: str, difficulty: int, needed: int, *, attribute: str = "", penalty: int = 0
    ) -> Check:
        return self.bearer.check(skill, difficulty, needed, attribute=attribute, penalty=penalty)
