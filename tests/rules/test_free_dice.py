import pytest

from rules.amounts import Name
from rules.free_dice import read_roll
from rules.messages import Refusal
from rules.vocabulary import Vocabulary

NAMES = Vocabulary([(Name("ego"), "Ego"), (Name("damage_cycle"), "Damage Cycle")])


def read(typed, **options):
    return read_roll(typed, lambda: NAMES, **options)


@pytest.mark.parametrize(
    ("typed", "amount", "comment"),
    [
        ("3d6+2", "3d6 + 2", ""),
        ("1d20 please work", "d20", "please work"),
        ("2d6 + Ego sneaking past 2 guards", "2d6 + {ego}", "sneaking past 2 guards"),
        ("ego + 2D6, quietly", "{ego} + 2d6", "quietly"),
        ("d6 + damage cycle ouch", "d6 + {damage_cycle}", "ouch"),
        ("(2d6 + 1) x 10 coins", "(2d6 + 1) * 10", "coins"),
        ("max(d20, d20) with advantage", "max(d20, d20)", "with advantage"),
        ("d% loot", "d100", "loot"),
        ("d20 - perception", "d20", "perception"),
        ("2d6 - 1 # + Ego next time", "2d6 - 1", "+ Ego next time"),
        ("d20: go!", "d20", "go!"),
        ("Roll 3d6+2", "3d6 + 2", ""),
        ("!r d20 to hit", "d20", "to hit"),
    ],
)
def test_a_roll_is_the_longest_amount_and_the_rest_is_its_comment(typed, amount, comment):
    assert read(typed) == (amount, comment)


@pytest.mark.parametrize(
    "typed",
    [
        *("abc", "-1", "0", "999999999", "Ego is why I rolled 2d6", "d20s are the best", '"2d6"'),
        *("3d", "Roll 2d6 for your lives", "Roll 2d6!"),
    ],
)
def test_anything_else_is_speech(typed):
    assert read(typed) is None


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2d6 + Egoo", "the nearest is Ego"),
        ("2d6 - Egoo", "the nearest is Ego"),
        ("(2d6 + Egoo) x 2", "the nearest is Ego"),
        ("2d6 +", "must follow"),
        ("2d6 + 1.5", "whole numbers"),
        ("0d6", "from 1 to 100 dice"),
        ("101d6 fireball", "from 1 to 100 dice"),
        ("1d0", "faces"),
        ("999999999d6", "at most"),
        ("4d6kh3", "no value has this name"),
        ("3d6!", "cannot hold this"),
        ("d6" + " + 1" * 60, "200 characters"),
    ],
)
def test_a_roll_that_cannot_be_read_is_refused_and_never_cut_short(typed, reason):
    with pytest.raises(Refusal) as refusal:
        read(typed)
    assert reason in str(refusal.value.message)


def test_what_is_surely_a_roll_needs_no_dice_but_must_be_an_amount():
    assert read("Ego x 2 doubled", surely=True) == ("{ego} * 2", "doubled")
    with pytest.raises(Refusal):
        read("abc", surely=True)
