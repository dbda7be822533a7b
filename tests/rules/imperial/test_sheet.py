import pytest

from rules.effects import Modify, PoolMultiplier
from rules.imperial.advancement import raised, steps, taken_back
from rules.imperial.build import Build
from rules.imperial.creation import finish
from rules.imperial.entries import Blessing, Nationality
from rules.imperial.state import Drain, State
from rules.imperial.system import IMPERIAL
from rules.imperial.values import ATTRIBUTES, CATEGORIES, POOLS, SKILLS
from rules.messages import Refusal
from tests.imperial_cast import BASALT, WREN, attributes, picks, sheet_of

THREES = dict.fromkeys(ATTRIBUTES, 3)


def problems(sheet):
    return [str(problem.message) for problem in sheet.problems]


def pools(sheet):
    return tuple(sheet[pool] for pool in POOLS)


def drained(**amounts):
    return State(drains=[Drain(name="Hex", score=key, amount=n) for key, n in amounts.items()])


def test_the_source_gives_thirty_skills_eight_races_and_five_nationalities():
    assert [len(group.skills) for group in CATEGORIES.values()] == [10, 10, 10]
    assert not SKILLS.keys() & ATTRIBUTES.keys()
    assert [entry.kind for entry in IMPERIAL.samples] == ["race"] * 8 + ["nationality"] * 5


@pytest.mark.parametrize(
    ("race", "sizes"), [("human", (12, 6, 18)), ("stonekin", (0, 0, 24)), ("fae", (14, 6, 24))]
)
def test_pools_with_three_in_everything(race, sizes):
    assert pools(sheet_of(Build(race=race, scores=THREES))) == sizes


def test_stonekin_have_no_other_pool_whatever_the_bonuses():
    surge = Blessing(
        key="surge", name="Surge", effects=[PoolMultiplier(pool="arcane", multiplier=5)]
    )
    gifted = {"picks": picks("deep-well", "surge"), "scores": THREES}
    assert pools(sheet_of(Build(race="stonekin", **gifted), entries=[surge])) == (0, 0, 24)
    assert pools(sheet_of(Build(race="human", **gifted), entries=[surge])) == (12, 34, 18)


def test_a_stonekin_cannot_take_an_arcane_spell():
    sheet = sheet_of(BASALT.replace(picks=picks("spark")))
    assert problems(sheet) == ["Spark: Needs the Arcane pool, which you lack"]


def test_each_skill_rolls_its_attribute():
    sheet = sheet_of(Build(race="human", scores=THREES | {"willpower": 5, "athletics": 4}))
    assert str(sheet.dice("athletics")) == "3d8"
    assert str(sheet.dice("perception_skill")) == "5d2"
    assert sheet.dice("language") is None


def test_only_athletics_and_forgery_choose_their_attribute():
    sheet = sheet_of(BASALT)
    chosen = [key for key in IMPERIAL.options["tests"] if sheet.attribute_for(key, "x") == "x"]
    assert chosen == ["athletics", "forgery"]
    assert str(sheet.check("athletics", 4, 1, attribute="strength", penalty=1).dice) == "7d6"
    assert str(sheet.check("athletics", 4, 1, penalty=9).dice) == "3d2"


def test_the_points_may_go_to_the_categories_in_any_order():
    social = Build(race="human", scores=attributes(3, 2, 2, 3, 3, 3, 4, 4, 3))
    assert [budget.allowed for budget in sheet_of(social).budgets.values()] == [4, 6, 8]
    assert problems(sheet_of(social)) == []
    fixed = social.replace(order=("physical", "mental", "social"))
    assert problems(sheet_of(fixed)) == ["4 points too many in Social attributes"]


def test_eighteen_points_spread_evenly_are_not_eight_six_and_four():
    even = Build(race="human", scores=THREES)
    assert problems(sheet_of(even)) == ["2 points too many in Social attributes"]
    assert problems(sheet_of(even, first_points=6, third_points=6)) == []


def test_a_build_is_finished_only_with_every_point_spent():
    with pytest.raises(Refusal, match="Spend your last 18 points"):
        finish(sheet_of(Build(race="human")))


def test_attributes_stay_in_range_after_race_and_professions():
    sheet = sheet_of(BASALT.replace(scores=attributes(9, 1, 1, 2, 4, 3, 3, 1, 3)))
    assert problems(sheet) == [
        "Strength would be 12; the most is 10",
        "Charisma would be -1; buy at least 3",
    ]
    assert (sheet.dice("melee").number, sheet.dice("empathy").number) == (10, 1)


def test_blessings_and_banes_stop_at_the_limits():
    sheet = sheet_of(WREN.replace(picks=picks("weak-eyes")))
    assert (sheet["archery"], problems(sheet)) == (0, [])


def test_a_secondary_profession_counts_for_less():
    both = Build(race="human", primary="soldier", secondary="hunter", hobby="racing")
    keys = ("strength", "melee", "dexterity", "archery", "ride")
    assert [sheet_of(both)[key] for key in keys] == [2, 2, 1, 1, 1]
    assert [sheet_of(both, secondary_share=100)[key] for key in keys] == [2, 2, 2, 2, 1]
    assert problems(sheet_of(both.replace(secondary="soldier"))) == [
        "Choose two different professions"
    ]


def test_a_parent_spirit_counts_only_for_a_race_that_has_one():
    assert sheet_of(WREN)["sneak"] == 1
    assert sheet_of(WREN.replace(race="human"))["sneak"] == 0


def test_a_nationality_never_changes_an_attribute():
    with pytest.raises(Refusal, match="never attributes"):
        Nationality(key="n", name="North", effects=[Modify(value="strength", amount=1)])


def test_banes_pay_for_blessings():
    costly = WREN.replace(picks=picks("deep-well", "giants-blood"))
    assert problems(sheet_of(costly)) == [
        "Blessings cost 2 points too many: drop one, or take a bane"
    ]
    assert problems(sheet_of(costly.replace(picks=(*costly.picks, *picks("hunted"))))) == []


def test_ranks_are_limited_only_by_a_house_rule():
    assert (sheet_of(BASALT).ranks, problems(sheet_of(BASALT))) == (9, [])
    assert problems(sheet_of(BASALT, skill_ranks=8)) == ["1 rank too many"]


def test_a_drain_changes_dice_and_not_pools_and_stops_at_the_floor():
    sheet = sheet_of(WREN, drained(willpower=9, concentration=9))
    assert str(sheet.dice("concentration")) == "1d2"
    assert pools(sheet) == pools(sheet_of(WREN)) == (16, 11, 27)
    assert problems(sheet) == []


def test_xp_buys_a_point_outside_the_budgets_of_creation():
    build = raised(sheet_of(BASALT, xp=12, attribute_price=10), "strength", gift=False)
    sheet = sheet_of(build, xp=12, attribute_price=20)
    assert (sheet["strength"], sheet.xp_left, problems(sheet)) == (8, 2, [])
    assert taken_back(sheet_of(build)) == BASALT


def test_a_drain_makes_no_room_under_the_limit():
    master = BASALT.replace(scores=BASALT.scores | {"melee": 8})
    sheet = sheet_of(master, drained(melee=3), xp=50, skill_price=1)
    assert steps(sheet)["melee"].at_limit
    with pytest.raises(Refusal, match="Melee cannot go above 10"):
        raised(sheet, "melee", gift=True)


def test_a_gift_is_a_problem_at_a_table_whose_referee_did_not_give_it():
    build = raised(sheet_of(BASALT), "melee", gift=True)
    assert problems(sheet_of(build)) == []
    assert problems(sheet_of(build.replace(waived={}))) == ["1 point was raised without XP"]
