from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import throw
from rules.fenaria.attempts import Terms, attempt
from rules.fenaria.odds import attack_odds, odds, vitality_odds
from rules.fenaria.rolls import blow, judge, reading
from rules.fenaria.talents import edges
from tests.salt_road import build, sheet


def test_every_face_of_any_die_comes_up_and_no_other():
    assert set(throw(600, 8)) == set(range(1, 9))


@pytest.mark.parametrize(
    ("dice", "value", "difficulty", "r", "outcome"),
    [
        ((5, 6), 3, 43, 56, "success"),
        ((2, 1), 4, 23, 12, "failure"),
        ((4, 5), 1, 35, 45, "success"),
        ((4, 3), 4, 38, 34, "tie"),
        ((6, 6), 4, 70, 66, "success"),
        ((1, 1), 1, 12, 11, "failure"),
    ],
)
def test_the_books_tests(dice, value, difficulty, r, outcome):
    assert (reading(dice), judge(dice, value, difficulty)) == (r, outcome)


@pytest.mark.parametrize(
    ("value", "difficulty", "success", "tie", "inverted"),
    [
        (3, 43, "1/4", "0", "3/4"),
        (1, 35, "13/36", "1/18", "3/4"),
        (1, 12, "35/36", "0", "35/36"),
        (4, 70, "1/36", "0", "1/36"),
    ],
)
def test_exact_odds(value, difficulty, success, tie, inverted):
    assert odds(value, difficulty)[:2] == (Fraction(success), Fraction(tie))
    assert odds(value, difficulty, inverted=True).success == Fraction(inverted)


def test_the_odds_of_an_attack_and_of_a_vitality_test():
    assert attack_odds(15, 30) == (Fraction(3, 4), Fraction(577, 36))
    assert attack_odds(15, 30, inverted=True) == (Fraction(35, 36), Fraction(1195, 36))
    hit, damage = attack_odds(15, 30)
    assert damage + hit * damage == Fraction(4039, 144)  # a turn of up to two attacks
    assert vitality_odds(odds(5, 34)) == (Fraction(4, 9), 0, Fraction(19, 36), Fraction(1, 36))


@given(st.integers(-20, 80), st.integers(0, 150))
def test_odds_sum_to_one_and_inverting_never_hurts(value, difficulty):
    plain = odds(value, difficulty)
    assert sum(plain) == 1
    assert odds(value, difficulty, inverted=True).success >= plain.success > 0


@pytest.mark.parametrize(
    ("dice", "attack", "defense", "grab", "result"),
    [
        ((1, 2), 7, 8, False, (True, 11)),
        ((2, 5), 15, 40, False, (False, 0)),
        ((1, 1), 99, 0, False, (False, 0)),
        ((6, 6), 35, 999, False, (True, 101)),
        ((4, 5), 35, 45, True, (True, 7)),
        ((2, 5), 15, 39, True, (True, 0)),
    ],
)
def test_a_blow(dice, attack, defense, grab, result):
    assert blow(dice, attack, defense, grab=grab)[2:] == result


def test_two_inversions_are_one_and_furtive_is_one_switch():
    bearer = sheet(build("human", "1/1/7/1", "furtive", "balance")).bearer
    furtive, balance = edges(bearer, "body")
    assert furtive.situations == ("hiding", "tailing")
    test = attempt(Terms(value="body"), bearer, [furtive.key, balance.key])
    assert test.replace(dice=(2, 5)).total == 53
