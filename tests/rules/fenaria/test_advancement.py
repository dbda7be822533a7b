from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fenaria.advancement import (
    NO_POINTS,
    chance,
    has_a_step,
    next_point,
    next_step,
    take_back,
    take_step,
    thresholds,
)
from rules.fenaria.build import Attributes, LevelUp
from rules.fenaria.values import ATTRIBUTES
from rules.messages import Refusal
from rules.sheets import Pick
from tests.salt_road import BRISA, BRUK, CONCEICAO, ILSE, build, equipped, sheet

spreads = st.lists(st.sampled_from(ATTRIBUTES), max_size=4).map(
    lambda keys: Attributes(**{key: keys.count(key) for key in ATTRIBUTES})
)


def points(**added):
    return NO_POINTS.replace(**added)


def ahead(current):
    return [str(threshold) for threshold in thresholds(current)]


def test_brisas_second_level_brings_a_second_attack():
    levelled = take_step(sheet(BRISA, xp=11), points(fight=1, body=2, ego=1))
    after = sheet(levelled, equipped("needle"), xp=11)
    assert (after["attacks_per_turn"], after["attack"], has_a_step(after)) == (2, 45, False)


def test_thresholds_count_species_and_gear():
    assert "Room for 2 Extensions at Ego 8" in ahead(sheet(CONCEICAO, xp=13))
    assert "Room for 2 Extensions at Ego 8 and level 2" in ahead(sheet(CONCEICAO))
    assert "2 attacks a turn at Body 8" in ahead(sheet(BRUK, equipped("tower-shield")))
    assert "Rest heals from Body 2" in ahead(sheet(ILSE))
    assert "Rest heals from Body 2" not in ahead(sheet(ILSE, rest_halves=True))


def test_a_chance_is_that_of_the_plain_test():
    assert chance(sheet(ILSE), "body", 35) == Fraction(13, 36)


def test_a_queued_level_lends_no_slot_to_the_one_before_it():
    picks = [Pick(entry="lie"), Pick(entry="climb")]
    wise = build("human", "1/1/12/1", "balance")
    with pytest.raises(Refusal, match="1 Extension too many"):
        take_step(sheet(wise, xp=20, starting_points=15), NO_POINTS, picks)


def test_a_story_condition_cannot_be_confirmed_by_picking_it():
    levelled = take_step(sheet(ILSE, xp=10), points(ego=2), [Pick(entry="cute", confirmed=True)])
    assert sheet(levelled, xp=10).holdings[-1].waiting


def test_a_second_subject_is_offered_without_the_first():
    savvy = sheet(build("human", "1/1/7/1", "tech-savvy:Clocks"), xp=10)
    step = next_step(savvy, points(ego=1), [Pick(entry="tech-savvy", subject="Locks")])
    offer = step.offer(savvy.library["tech-savvy"])
    assert ([held.subject for held in offer.picked], step.problems) == (["Locks"], [])


def test_points_that_waited_at_a_lost_level_cannot_be_spent():
    waited = take_step(sheet(BRISA, xp=10), points(luck=1))
    with pytest.raises(Refusal, match="too many"):
        take_step(sheet(waited, xp=8), points(luck=1))


def test_a_waiver_of_extra_points_hands_out_no_more():
    indulged = build("human", "3/3/3/3", waived={"points": 2})
    with pytest.raises(Refusal, match="too many"):
        take_step(sheet(indulged, xp=10), points(luck=4))


@given(st.lists(spreads, min_size=1, max_size=5), st.data())
def test_taking_levels_back_restores_the_build_of_that_level(steps, data):
    builds = [ILSE]
    for step in steps:
        builds.append(take_step(sheet(builds[-1], xp=10 * len(steps)), step))
    kept = data.draw(st.integers(0, len(steps)))
    corrected = sheet(builds[-1], xp=10 * kept)
    assert corrected.problems == []
    assert take_back(corrected) == builds[kept]


def test_the_last_level_that_the_most_xp_brings_can_be_spent():
    steps = [
        LevelUp(level=n, points=points(fight=1, body=1, ego=1, luck=1)) for n in range(2, 5001)
    ]
    bought = Attributes(**{key: BRISA.attributes[key] + len(steps) for key in ATTRIBUTES})
    veteran = BRISA.replace(attributes=bought, level_taken=5000, level_ups=steps)
    after = sheet(take_step(sheet(veteran, xp=50_000), points(body=4)), xp=50_000)
    assert (after.build.level_taken, after.points_left, after.problems) == (5001, 0, [])


def test_points_spent_one_at_a_time_are_stored_and_taken_back_as_one_level():
    current = BRISA
    for key in ATTRIBUTES:
        current = take_step(sheet(current, xp=10), points(**{key: 1}))
    assert len(current.level_ups) == 1
    assert take_back(sheet(current, xp=9)) == BRISA


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"overrides": {"luck": 3}}, "The referee has set Luck"),
        ({"attributes": BRISA.attributes.replace(luck=9999)}, "Luck cannot go above 9999"),
    ],
)
def test_no_point_is_spent_where_it_would_change_nothing(change, reason):
    current = sheet(BRISA.replace(**change), xp=50_000)
    assert reason in str(next_point(current, "luck")[0])
    with pytest.raises(Refusal, match=reason):
        take_step(current, points(luck=1))
