"""Reading, storing, wording and working out amounts, and their exact odds."""

from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from rules.amounts import ANYTHING, Amount, Unreadable, dice_in, renamed, words, work_out
from rules.distributions import distribution
from rules.fenaria.entries import CustomValue
from rules.fenaria.system import FENARIA
from rules.messages import Refusal
from rules.records import MAX_TOTAL, Scope
from rules.vocabulary import Vocabulary, read_amount
from tests.rules import cases

ODD_NAMES = ("Força (bruta)", "Ego Shield", "Sixth-wind 2", "d6", "max")
LIBRARY = cases.LIBRARY.including(
    *(CustomValue(key=f"odd-{n}", name=name) for n, name in enumerate(ODD_NAMES))
)
NAMES = FENARIA.names(LIBRARY.values())
VOCABULARY = Vocabulary((name, str(name.words(LIBRARY))) for name in NAMES)
STORED = TypeAdapter(Amount)


def read(typed, scope=ANYTHING):
    return read_amount(typed, VOCABULARY, scope)


@pytest.mark.parametrize(
    ("typed", "stored", "shown"),
    [
        (" +5 ", 5, "5"),
        ("−4", -4, "−4"),
        ("ego*3", "{ego} * 3", "Ego × 3"),
        ("3XEGO", "3 * {ego}", "3 × Ego"),
        ("Level x2", "{level} * 2", "Level × 2"),
        ("2D6+10", "2d6 + 10", "2d6 + 10"),
        ("1d20", "d20", "d20"),
        ("MÁX(1; luck – 2)", "max(1, {luck} - 2)", "max(1, Luck − 2)"),
        ("margin ÷ 2", "{margin} / 2", "margin ÷ 2"),
        ("damage dealt/4", "{damage_dealt} / 4", "damage dealt ÷ 4"),
        ("damage - damage  cycle", "{damage} - {damage_cycle}", "Damage − Damage Cycle"),
        ("Target’s body", "{target:body}", "target's Body"),
        ("target's maximum mana", "{target:max:mana}", "target's maximum Mana"),
        ("((1)+(2*3))", "1 + 2 * 3", "1 + 2 × 3"),
        ("9-(4-1)", "9 - (4 - 1)", "9 − (4 − 1)"),
        ("2*(ego/4)", "2 * ({ego} / 4)", "2 × (Ego ÷ 4)"),
        ("-(ego+1)", "-({ego} + 1)", "−(Ego + 1)"),
        ("forca (BRUTA)+ego shield", "{odd-0} + {odd-1}", "Força (bruta) + Ego Shield"),
        ("sixth-wind 2-2", "{odd-2} - 2", "Sixth-wind 2 − 2"),
        ("½", "½", "½"),
        ("1,5", "150%", "150%"),
    ],
)
def test_an_amount_is_read_however_it_is_typed_and_stored_by_key(typed, stored, shown):
    assert read(typed) == stored == STORED.validate_python(stored)
    assert str(words(stored, LIBRARY)) == shown


@pytest.mark.parametrize(
    ("typed", "fault", "why"),
    [
        ("3 + Eog × 2", "Eog", "the nearest is Ego"),
        ("{ego}", "{", None),
        ("Ego +", "+", "must follow"),
        ("Ego × × 2", "×", "belongs here"),
        ("2 × (Ego + (1)", "(", "never closed"),
        ("Ego + 1)", ")", "never opened"),
        ("2 Ego", "Ego", "must come before"),
        ("max 1", "1", "take brackets"),
        ("max(1)", ")", "two amounts"),
        ("1,5", ",", "whole numbers"),
        ("Ego × 1.5", "1.5", "whole numbers"),
        ("Ego ^ 2", "^", "cannot hold"),
        ("60d6 + 41d6", "41d6", "1 to 100 dice"),
        ("0d6", "0d6", "1 to 100 dice"),
        ("d1001", "d1001", "1 to 1000 faces"),
        ("1000001", "1000001", "at most 1000000"),
        ("1 + margin", "margin", "no roll"),
        ("target's Body", "target's Body", "no target"),
        ("caster's Ego", "caster's Ego", "only a condition"),
    ],
)
def test_an_error_points_at_the_place_and_names_the_cause(typed, fault, why):
    with pytest.raises(Unreadable) as error:
        read(typed, Scope.DICE)
    assert typed[error.value.start : error.value.end] == fault
    assert f"At character {error.value.start + 1}, “{fault}”" in str(error.value.message)
    assert (why or "cannot hold") in str(error.value.message)


def test_a_standing_amount_has_no_dice_and_none_is_over_200_characters():
    with pytest.raises(Refusal, match="dice belong only in what happens"):
        read("Ego + d6", Scope.STANDING)
    assert read("1+" * 99 + "11") == "1 + " * 99 + "11"
    with pytest.raises(Refusal, match="at most 200 characters"):
        read("1+" * 100 + "1")


def test_division_rounds_down_and_what_cannot_be_worked_out_is_0_and_says_so():
    wren = cases.wren().bearer
    assert [wren.work_out(each).total for each in ("{ego} / 2", "-{ego} / 2")] == [4, -5]
    worked = wren.work_out("5 / ({luck} - 2) + {odd-1} + 1")
    assert worked.total == 1
    assert str(worked.working(LIBRARY)) == (
        "5 ÷ (Luck − 2) + Ego Shield + 1 (no Ego Shield, so 0, dividing by 0 gives 0)"
    )


def test_real_dice_are_taken_in_the_order_written():
    faces = iter([(3, 4), (17,)])
    worked = work_out("2d6 + d20", lambda name: None, lambda number, sides: next(faces))
    assert dice_in("2d6 + d20") == [(2, 6), (1, 20)]
    assert (worked.total, str(worked.working(LIBRARY))) == (24, "2d6 + d20 (dice 3, 4, 17)")


def test_renaming_reaches_every_form_of_a_name():
    assert renamed("{a} + {target:max:a} + {ab}", lambda key: {"a": "z"}.get(key, key)) == (
        "{z} + {target:max:z} + {ab}"
    )


PIECES = [*"+-*/×÷x()(),.;%½d {}:'\x00²٣\n", "max", "min(", "ego", "Mana", "target's ", "margin"]
PIECES += ["0", "1", "7", "999999", "2d6", "d1000", "9" * 30, "é", "e\u0301", "ǅ", "ß", "{ego}"]


def test_whatever_is_typed_is_refused_or_read_back_as_the_same_amount():
    random, accepted = Random(1), 0
    for _ in range(4000):
        typed = "".join(random.choices(PIECES, k=random.randint(0, 6)))
        try:
            amount = read(typed)
        except Refusal:
            continue
        accepted += 1
        assert STORED.validate_python(amount) == amount == read(str(words(amount, LIBRARY)))
        worked = work_out(amount, lambda name: MAX_TOTAL, lambda n, sides: [sides] * n)
        assert abs(worked.total) <= MAX_TOTAL
    assert accepted > 100


@settings(max_examples=60)
@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=400).map("".join))
def test_no_text_crashes_the_reader_or_the_stored_form(text):
    for attempt, refusal in ((read, Refusal), (STORED.validate_python, ValidationError)):
        try:
            amount = attempt(text)
        except refusal:
            continue
        assert isinstance(work_out(amount, lambda name: 3).total, int)


def test_the_deepest_amounts_are_worked_out():
    assert read("(" * 99 + "1" + ")" * 99) == 1
    assert cases.wren().bearer.work_out(read("-(" * 64 + "ego" + ")" * 64)).total == 9


def sums(random, depth):
    """An amount's text with every bracket, and the same for icepool."""
    if not depth or random.random() < 0.25:
        number, sides = random.randint(1, 3), random.randint(1, 6)
        return random.choice([(f"{number}d{sides}", number @ icepool.d(sides)), (sides, sides)])
    (a, left), (b, right) = sums(random, depth - 1), sums(random, depth - 1)
    text, how = random.choice(
        [
            (f"({a})+({b})", lambda x, y: x + y),
            (f"-({a})-({b})", lambda x, y: -x - y),
            (f"({a})*({b})", lambda x, y: x * y),
            (f"({a})/({b})", lambda x, y: x // y if y else 0),
            (f"min({a},{b})", min),
            (f"max({a},{b},2)", lambda x, y: max(x, y, 2)),
        ]
    )
    return text, icepool.map(lambda x, y: how(x, y), left, right, star=False)


def test_the_odds_are_those_that_icepool_finds():
    random = Random(2)
    for _ in range(60):
        text, theirs = sums(random, 2)
        die = icepool.Die([theirs])
        ours = distribution(read(str(text)))
        assert ours.odds == {n: Fraction(ways, die.denominator()) for n, ways in die.items()}, text
        assert ours.mean == die.mean()


@pytest.mark.parametrize("amount", ["100d6", "100d20", "10d100 + 3d8", "d1000", "d100 * d100"])
def test_whatever_a_table_would_roll_has_odds(amount):
    assert sum(distribution(amount).odds.values()) == 1


@pytest.mark.parametrize("amount", ["100d1000", "d1000 * d1000", "50d100 + 50d100"])
def test_odds_that_are_too_much_work_are_refused(amount):
    with pytest.raises(Refusal, match="more than 250000 steps"):
        distribution(amount)
