"""Every case is entered through the forms alone, and comes out as the record that the rules run."""

from functools import partial

from tests.cast import Table
from tests.homebrew.entering import enter_fenaria_cases, enter_imperial_cases, under_the_keys_of
from tests.rules.cases import FENARIA_CASES, IMPERIAL_CASES
from tests.writing import begin


def check(table, enter, cases):
    enter(partial(begin, table.referee, table))
    written = under_the_keys_of(cases, table.library)
    assert {key: entry.to_json() for key, entry in written.items()} == {
        case.key: case.to_json() for case in cases
    }


def test_the_cases_of_fenaria(table):
    check(table, enter_fenaria_cases, FENARIA_CASES)


def test_the_cases_of_the_imperial_system(db):
    check(Table("imperial"), enter_imperial_cases, IMPERIAL_CASES)
