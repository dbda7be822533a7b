"""A sheet's numbers, in one fixed pass, so that the order of rows never matters."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from rules.effects import InvertAttacks, Modify
from rules.fenaria.build import Build
from rules.fenaria.entries import Weapon
from rules.fenaria.state import State
from rules.fenaria.values import ATTRIBUTES, FORMULAS, attacks_at
from rules.library import UNREVEALED
from rules.messages import Message, Text
from rules.sheets import BOUGHT, SET_BY_REFEREE, Holding, Value
from rules.terms import term

FLOOR = Message("never below 0")
OVERLOADED = Message("overloaded")
FALLEN = Message("fallen")
FROM_MOVEMENT = Message("Movement ÷ 10, from 1 to 4")

Modifier = tuple[Modify, Text]


@dataclass(frozen=True, slots=True)
class Strike:
    """One way to attack: with an equipped weapon, or with none."""

    weapon: Weapon | None
    attack: Value
    inverted: bool


class Figures(NamedTuple):
    values: dict[str, Value]
    strikes: list[Strike]  # the wielded weapon first, unarmed last
    overload: Decimal  # kilograms beyond Lifting Capacity


def figures(
    build: Build, state: State, personal: list[Holding], equipped: list[Weapon], load: Decimal
) -> Figures:
    """`personal` is all that counts apart from gear: species, Extensions and conditions."""
    modifiers = _modifiers([*personal, *map(Holding, equipped)], equipped)

    def settle(key: str, value: Value, modifiers: list[Modifier] = modifiers) -> Value:
        for effect, source in modifiers:
            if effect.value == key:
                value.add(effect.amount, source)
        if value.total < 0 and key not in ATTRIBUTES:
            value.become(0, FLOOR)
        if key in build.overrides:
            value.become(build.overrides[key], SET_BY_REFEREE)
        return value

    values = {key: settle(key, Value(build.attributes[key], BOUGHT)) for key in ATTRIBUTES}
    attributes = {key: value.total for key, value in values.items()}
    for key, formula in FORMULAS.items():
        values[key] = settle(key, Value(formula.of(attributes), formula.wording))

    worn = [each for each in equipped if not each.strikes]

    def strike(weapon: Weapon | None) -> Strike:
        """An attack counts its own weapon and whatever is worn, but no other weapon."""
        in_hand = [weapon, *worn] if weapon else worn
        formula = FORMULAS["attack"]
        attack = Value(formula.of(attributes), formula.wording)
        settle("attack", attack, _modifiers([*map(Holding, in_hand), *personal], in_hand))
        return Strike(weapon, attack, _inverts(personal, weapon))

    armed = [strike(weapon) for weapon in equipped if weapon.strikes]
    strikes = [*sorted(armed, key=lambda each: -each.attack.total), strike(None)]
    values["attack"] = strikes[0].attack

    overload = max(Decimal(0), load - values["lifting_capacity"].total)
    if overload and "movement" not in build.overrides:
        values["movement"].become(0, OVERLOADED)
    if state.standing != "up":
        values["defense"].become(0, FALLEN)
    attacks = Value(attacks_at(values["movement"].total), FROM_MOVEMENT)
    values["attacks_per_turn"] = settle("attacks_per_turn", attacks)
    return Figures(values, strikes, overload)


def _modifiers(sources: list[Holding], in_hand: list[Weapon]) -> list[Modifier]:
    kinds = {term(weapon.weapon_kind) for weapon in in_hand}
    return [
        (effect, UNREVEALED if source.entry.hidden else source.title)
        for source in sources
        for effect in source.entry.effects_of(Modify)
        if not effect.wielding or term(effect.wielding) in kinds
    ]


def _inverts(sources: list[Holding], weapon: Weapon | None) -> bool:
    def applies(effect: InvertAttacks, subject: str) -> bool:
        if weapon is None or effect.unarmed:
            return weapon is None and effect.unarmed
        kind = term(effect.weapon_kind or subject)
        return bool(kind) and kind in (term(weapon.weapon_kind), term(weapon.name))

    return any(
        applies(effect, source.subject)
        for source in sources
        for effect in source.entry.effects_of(InvertAttacks)
    )
