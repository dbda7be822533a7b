"""Fenária's part in working out a bearer: attributes, strikes, overload and falling."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import ClassVar

from rules.amounts import Amount, Name, work_out
from rules.bearers import Bearer
from rules.effects import InvertAttacks
from rules.fenaria.entries import Weapon
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.state import Wounds
from rules.fenaria.values import ATTRIBUTES, BOOK, WORDINGS
from rules.indexes import Hand
from rules.messages import Message
from rules.sums import BOUGHT, Value
from rules.terms import term

OVERLOADED = Message("while overloaded")
FALLEN = Message("while fallen")


@dataclass(frozen=True, slots=True)
class Strike:
    """One way to attack: with an equipped weapon, or with none."""

    weapon: Weapon | None
    attack: Value
    inverted: bool


@dataclass(kw_only=True, eq=False)
class Figures(Bearer):
    book: ClassVar = BOOK

    house_rules: HouseRules
    vitals: Wounds
    bought: Mapping[str, int] = field(default_factory=dict)
    level: int | None = None
    load: Decimal = Decimal(0)

    def has(self, key: str) -> bool:
        return self.level is not None if key == "level" else super().has(key)

    def start(self, key: str) -> Value:
        if key in ATTRIBUTES:
            return Value(self.bought[key], BOUGHT)
        if key in BOOK.facts:
            return Value(self.vitals.damage if key == "damage" else self.level or 0, "")
        formula = self.index.formulas[key]
        if wording := WORDINGS.get((key, formula)):
            return Value(work_out(formula, self.read).total, wording)
        return super().start(key)

    def finish(self, key: str, value: Value) -> None:
        if key in ATTRIBUTES:  # which alone can go below 0
            return self.override(key, value)
        super().finish(key, value)
        if key == "movement" and key not in self.overrides and self.overload:
            value.become(0, OVERLOADED)
        elif key == "defense" and not self.vitals.up:
            value.become(0, FALLEN)
        return None

    def moves_with(self, key: str) -> Amount:
        return 0 if key == "attacks_per_turn" else super().moves_with(key)

    def work_out_value(self, key: str, hand: Hand | None = None) -> Value:
        if key == "attack" and hand is None:
            return self._attacks[0][1]
        return super().work_out_value(key, hand)

    @property
    def overload(self) -> Decimal:
        """Kilograms beyond Lifting Capacity."""
        if not (self.load and self.house_rules.encumbrance):
            return Decimal(0)
        return max(Decimal(0), self.load - self["lifting_capacity"])

    def attacks_at(self, movement: int) -> int:
        """What the formula for attacks per turn would give at another Movement."""

        def read(name: Name) -> int | None:
            return movement if name.key == "movement" else self.read(name)

        return work_out(self.index.formulas["attacks_per_turn"], read).total

    @cached_property
    def strikes(self) -> list[Strike]:
        """The wielded weapon first, and unarmed last."""
        return [Strike(weapon, attack, self.inverts(weapon)) for weapon, attack in self._attacks]

    @cached_property
    def _attacks(self) -> list[tuple[Weapon | None, Value]]:
        weapons = [*(each for each in self.weapons if isinstance(each, Weapon)), None]
        attacks = [(each, self.work_out_value("attack", self.hand(each))) for each in weapons]
        return sorted(attacks, key=lambda each: (self.rank(each[0]), -each[1].total))

    def rank(self, weapon: Weapon | None) -> int:
        """A sort key for weapons. Of those that rank lowest, the best is the wielded one."""
        return weapon is None

    def inverts(self, weapon: Weapon | None) -> bool:
        def applies(effect: InvertAttacks, subject: str) -> bool:
            if weapon is None or effect.unarmed:
                return weapon is None and effect.unarmed
            kind = term(effect.weapon_kind or subject)
            return bool(kind) and kind in (term(weapon.weapon_kind), term(weapon.name))

        talents = self.effects(InvertAttacks, self.hand(weapon))
        return any(applies(each.effect, each.held.subject) for each in talents)
