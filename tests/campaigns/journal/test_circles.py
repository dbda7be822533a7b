"""Undo closes no circle of values, and takes away nothing that the house rules name."""

import pytest

from campaigns.core.versions import version_of
from campaigns.journal.services import undo
from campaigns.library.services.entries import save_entry
from campaigns.library.services.house_rules import set_house_rules
from rules.effects import Modify
from rules.fenaria.entries import CustomValue, Extension
from rules.fenaria.house_rules import HouseRules
from rules.kinds import Formula
from rules.messages import Refusal
from tests.campaigns.journal.acting import latest

GRIT = CustomValue(key="grit", name="Grit", formula="{body} * 2")


def talent(value, amount):
    return Extension(key="tough", name="Tough", effects=[Modify(value=value, amount=amount)])


def defense_is(table, amount):
    house_rules = HouseRules(formulas=[Formula(value="defense", amount=amount)])
    set_house_rules(table.referee.member, house_rules, version_of(HouseRules().to_json()), {})


def test_an_old_formula_does_not_come_back_to_close_a_circle(table):
    save_entry(table.referee.member, GRIT)
    save_entry(table.referee.member, GRIT.replace(formula=3))
    edit = latest()
    save_entry(table.referee.member, talent("body", "{grit}"))
    with pytest.raises(Refusal, match="in a circle"):
        undo(table.referee.member, edit)
    assert table.library["grit"].formula == 3


def test_the_books_formula_does_not_come_back_to_close_a_circle(table):
    defense_is(table, 20)
    change = latest()
    save_entry(table.referee.member, talent("fight", "{defense} / 10"))
    with pytest.raises(Refusal, match="in a circle"):
        undo(table.referee.member, change)


def test_a_value_stays_while_the_house_rules_name_it(table):
    save_entry(table.referee.member, GRIT)
    written = latest()
    defense_is(table, "{grit}")
    with pytest.raises(Refusal, match="in use"):
        undo(table.referee.member, written)
