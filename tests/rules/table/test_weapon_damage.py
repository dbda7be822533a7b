"""A weapon's bonus to damage is that weapon's."""

import pytest

from rules.effects import ChangeDamage, Modify
from rules.fenaria.entries import Extension, Weapon
from rules.whens import Wielding
from tests.rules import cases
from tests.rules.table.playing import attack, seat, sturdy, use


def blade(kind="", **more):
    effects = [Modify(value="attack", amount=5), ChangeDamage(amount=7, kind=kind)]
    return Weapon(key="blade", name="Blade", weapon_kind="blade", effects=effects, **more)


def fencer(*when):
    return Extension(key="fencer", name="Fencer", effects=[ChangeDamage(amount=3, when=when)])


@pytest.mark.parametrize(
    ("held", "to_a_spell", "to_a_blow"),
    [
        ([blade()], 0, 7),
        ([blade("fire", damage_kind="fire")], 0, 7),
        ([blade("fire")], 7, 0),
        ([blade(), fencer(Wielding(kind="blade"))], 0, 10),
        ([blade(), fencer()], 3, 10),
    ],
)
def test_a_spell_gets_no_bonus_that_belongs_to_a_weapon(held, to_a_spell, to_a_blow):
    sheet = cases.wren("fire-bolt", *(each.key for each in held), also=held)
    table, wren, bandit = seat(sheet, sturdy(), fight=True)
    use(table, wren, "fire-bolt", bandit, dice="23")
    assert bandit.vitals.damage == 48 + to_a_spell
    table, wren, bandit = seat(sheet, sturdy(), fight=True)
    attack(table, bandit, "23")
    assert bandit.vitals.damage == 13 + to_a_blow
