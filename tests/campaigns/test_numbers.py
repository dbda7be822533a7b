from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.core.numbers import read_decimal, unambiguous
from rules.messages import Refusal


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("4.2", "4.2"),
        ("4,2", "4.2"),
        ("1.000,5", "1000.5"),
        ("1,000.5", "1000.5"),
        ("1 000,5", "1000.5"),
        ("0,600", "0.6"),
        ("1.000.000", "1000000"),
        (" R$ 2,50", "2.5"),
        (",5 kg", "0.5"),
    ],
)
def test_either_decimal_mark_reads_rightly(typed, number):
    assert read_decimal(typed) == Decimal(number)


def test_a_number_with_two_readings_is_a_question():
    with pytest.raises(Refusal, match="Write 1 or 1000"):
        read_decimal("1,000")


@pytest.mark.parametrize("typed", ["", "abc", "NaN", "1e9", "1.2.3", "1,2,3", "9" * 99, "."])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="Enter a number"):
        read_decimal(typed)


@given(st.decimals(0, 10**6, places=3))
def test_a_stored_number_is_shown_so_that_it_reads_back(number):
    assert read_decimal(f"{unambiguous(number):f}") == number
