from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.imperial.checks import Check, Dice
from rules.imperial.house_rules import HouseRules
from rules.messages import Refusal

FACES = [(2, 0), (3, 0), (4, 0), (6, 0), (8, 0), *((10, bonus) for bonus in range(6))]


def check(number, rank, difficulty, needed, **house):
    return HouseRules(**house).check(Dice(number, rank), difficulty, needed)


def test_the_rank_sets_the_die():
    shown = " ".join(str(Dice(3, rank)) for rank in range(11))
    assert shown == "3d2 3d3 3d4 3d6 3d8 3d10 3d10+1 3d10+2 3d10+3 3d10+4 3d10+5"


@pytest.mark.parametrize(
    ("terms", "odds"),
    [
        ((3, 4, 4, 2), "175/256 17/128 93/512 1/512"),
        ((3, 0, 4, 2), "0 1/8 3/4 1/8"),
        ((3, 6, 6, 2), "81/125 189/1000 81/500 1/1000"),
        ((10, 5, 6, 5), "319/512 850824/9765625 939091/3906250 247107257/5000000000"),
    ],
)
def test_the_odds_are_exact(terms, odds):
    assert " ".join(map(str, check(*terms).odds().values())) == odds


@given(
    st.builds(
        Check,
        attribute=st.integers(1, 4),
        rank=st.integers(0, 10),
        difficulty=st.integers(1, 16),
        needed=st.integers(1, 4),
        beat_difficulty=st.booleans(),
        beat_successes=st.booleans(),
    )
)
def test_the_odds_agree_with_brute_force(check):
    sides, bonus = FACES[check.rank]
    seen = Counter()
    for faces in product(range(1, sides + 1), repeat=check.attribute):
        margins = [face + bonus - check.difficulty for face in faces]
        spare = sum(m > 0 if check.beat_difficulty else m >= 0 for m in margins) - check.needed
        if spare > 0 if check.beat_successes else spare >= 0:
            seen["success"] += 1
        else:
            seen[("failure", "critical", "critical", "compound", "compound")[faces.count(1)]] += 1
    total = sides**check.attribute
    assert check.odds() == {outcome: Fraction(seen[outcome], total) for outcome in check.odds()}


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((4, 4, 1, 1), "success"),
        ((8, 3, 3, 2), "failure"),
        ((8, 3, 3, 1), "critical"),
        ((8, 3, 1, 1), "critical"),
        ((8, 1, 1, 1), "compound"),
    ],
)
def test_ones_matter_only_when_the_check_fails(faces, outcome):
    assert check(4, 4, 4, 2).rolled(faces).outcome == outcome


def test_the_bonus_goes_on_every_die_and_a_natural_one_still_shows():
    assert check(2, 10, 6, 2).rolled((1, 1)).outcome == "success"
    assert check(2, 10, 7, 2).rolled((1, 2)).outcome == "critical"


def test_the_house_rules_can_ask_for_either_number_to_be_beaten():
    assert check(2, 4, 4, 1).rolled((4, 2)).outcome == "success"
    assert check(2, 4, 4, 1, beat_difficulty=True).rolled((4, 2)).outcome == "failure"
    assert check(2, 4, 4, 1, beat_successes=True).rolled((4, 2)).outcome == "failure"


@pytest.mark.parametrize("faces", [(), (4, 4), (4, 4, 4, 4), (4, 4, 9), (0, 4, 4)])
def test_faces_that_these_dice_cannot_show_are_refused(faces):
    with pytest.raises(Refusal, match="Enter 3 faces, each from 1 to 8"):
        check(3, 4, 4, 2).rolled(faces)


@given(st.lists(st.integers(1, 10), min_size=1, max_size=10), st.sampled_from(["", " ", ", "]))
@pytest.mark.parametrize("ten", ["0", "10"])
def test_d10s_are_read_however_they_are_typed(ten, faces, between):
    typed = between.join(ten if face == 10 else str(face) for face in faces)
    check = Check(attribute=len(faces), rank=5, difficulty=4, needed=1)
    assert check.read_faces(typed) == tuple(faces)
