from decimal import Decimal
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.belongings import Belongings, Item
from rules.effects import Forbid, Grant, Inflict, Modify
from rules.fenaria.build import Build
from rules.fenaria.creation import finish, offer, surprise
from rules.fenaria.entries import Condition, Extension, Species, Weapon
from rules.fenaria.state import State
from rules.fenaria.system import FENARIA
from rules.messages import Refusal
from rules.sheets import Pick
from rules.whens import Wielding
from tests import salt_road
from tests.salt_road import BRISA, BRUK, ILSE, LIBRARY, build, equipped, modify, sheet

COLUMNS = "fight body ego luck attack defense damage_cycle lifting_capacity movement vitality"


def problems(*arguments, **options):
    return [str(problem.message) for problem in sheet(*arguments, **options).problems]


def reasons(character, key):
    return [str(reason) for reason in offer(sheet(character), LIBRARY[key]).reasons]


def test_the_samples_are_ten_species_and_twenty_six_extensions_that_name_only_each_other():
    library = FENARIA.sample_library
    assert (len(library.of(Species)), len(library.of(Extension))) == (10, 26)
    for entry in library.values():
        assert entry.mentions() <= set(library)
        assert {type(effect) for effect in entry.effects} <= set(entry.effect_types)
        assert all("{" not in str(text) for text in entry.needs(library) + entry.does(library))


@pytest.mark.parametrize(
    ("character", "values", "money"),
    [
        (BRISA, [4, 3, 2, 2, 20, 40, 30, 60, 12, 5], 4),
        (salt_road.CONCEICAO, [4, 4, 1, 2, 20, 40, 40, 80, 16, 5], 3),
        (ILSE, [1, 1, 6, 2, 5, 10, 10, 20, 4, 7], 8),
        (BRUK, [1, 7, 2, 1, 5, 20, 70, 160, 20, 9], 3),
        (salt_road.TAM, [2, 4, 4, 1, 10, 20, 40, 80, 16, 8], 5),
    ],
)
def test_the_party_of_the_salt_road(character, values, money):
    worked_out = sheet(character)
    assert [worked_out[key] for key in COLUMNS.split()] == values
    assert finish(worked_out)[1].belongings.money == money


@pytest.mark.parametrize(("species", "legal"), [("cat", 35), ("dog", 56), ("sheep", 84)])
def test_how_many_of_the_84_spreads_are_legal(species, legal):
    spreads = ["/".join(map(str, s)) for s in product(range(1, 8), repeat=4) if sum(s) == 10]
    assert len(spreads) == 84
    assert sum(not problems(build(species, spread)) for spread in spreads) == legal


def test_a_cat_with_body_2_is_told_what_to_buy():
    assert problems(build("cat", "1/2/5/1")) == ["Cat would be left with Body 0; buy at least 3"]
    assert problems(build("sheep", "0/2/5/1")) == ["Buy at least 1 in Fight"]


def test_a_blade_and_a_duelist_add_up_in_the_open():
    attack = sheet(BRISA, equipped("facao")).values["attack"]
    assert [(part.amount, str(part.source)) for part in attack.parts] == [
        (20, "Fight × 5"),
        (10, "Duelist"),
        (5, "Facão"),
    ]


def test_an_attack_uses_one_weapon_while_defense_bonuses_add():
    armed = sheet(BRISA, equipped("facao", "boar-spear", "buckler", "tower-shield"))
    assert [strike.attack.total for strike in armed.strikes] == [35, 28, 20]
    assert (armed["attack"], armed["defense"]) == (35, 60)


def test_the_shield_costs_bruk_his_second_attack():
    shielded = sheet(BRUK, equipped("tower-shield"))
    assert shielded.changes_since(sheet(BRUK)) == [
        ("defense", 20, 35),
        ("movement", 20, 16),
        ("attacks_per_turn", 2, 1),
    ]


@pytest.mark.parametrize(("body", "attacks"), [(1, 1), (4, 1), (5, 2), (8, 3), (13, 4)])
def test_attacks_per_turn_run_from_one_to_four(body, attacks):
    assert sheet(build("human", f"1/{body}/1/1"))["attacks_per_turn"] == attacks


def test_110_kg_on_a_capacity_of_100_stops_you_unless_the_house_says_otherwise():
    laden = State(belongings=Belongings(items=(Item(id="a", name="Anvil", weight=Decimal(110)),)))
    porter = build("human", "1/5/1/1")
    assert (sheet(porter, laden)["movement"], sheet(porter, laden).overload) == (0, 10)
    assert sheet(porter, laden, encumbrance=False)["movement"] == 20


@pytest.mark.parametrize(
    ("character", "key", "expected"),
    [
        (ILSE, "medicine", ["Needs Ego 8; you have 6"]),
        (ILSE, "tech-savvy", ["Needs Ego 8; you have 6"]),
        (ILSE, "land-on-your-feet", []),
        (ILSE, "courage", ["Must be the first one picked"]),
        (ILSE, "flame-hand", ["Needs Affinities: Fire"]),
        (BRISA, "furtive", ["Never for Otter"]),
        (build("ox", "1/3/5/1", "balance"), "courage", []),
        (build("cat-people", "1/3/5/1"), "land-on-your-feet", []),
        (build("cat-people", "1/3/5/1"), "sing", []),
        (build("human", "1/3/5/1", "sensory-skill: VISÃO "), "see-in-the-darkness", []),
        (
            build("rabbit", "2/3/4/1", "sensory-skill:sight"),
            "see-in-the-darkness",
            ["Never for Rabbit"],
        ),
    ],
)
def test_an_extension_is_available_or_says_why_not(character, key, expected):
    assert reasons(character, key) == expected


def test_build_needs_tech_savvy_in_the_same_subject():
    tinker = ("human", "1/1/8/4", "tech-savvy:Relógios")
    assert problems(build(*tinker, "build: relogios"), xp=10) == []
    assert problems(build(*tinker, "build:Boats"), xp=10) == [
        "Build: Boats: Needs Tech Savvy in the same subject"
    ]


def test_subjects_must_be_named_and_affinities_come_from_the_list():
    assert problems(build("human", "1/3/5/1", "weapons")) == ["Weapons: Name a subject"]
    assert problems(build("human", "1/3/5/1", "affinities:Água")) == []
    assert "Choose Light, Fire" in problems(build("human", "1/3/5/1", "affinities:Cheese"))[0]


def test_dropping_acrobat_flags_what_depended_on_it():
    assert problems(build("human", "1/1/8/4", "acrobat", "land-on-your-feet"), xp=10) == []
    assert problems(build("human", "1/1/8/4", "land-on-your-feet"), xp=10) == [
        "Land on Your Feet: Needs Acrobat"
    ]


def test_picks_are_limited_by_the_lower_of_level_and_extension_limit():
    assert "1 Extension too many" in problems(build("human", "1/1/7/5", "lie", "climb"), xp=10)[0]
    assert problems(build("human", "1/1/8/4", "lie", "lie"), xp=10) == ["Lie is already held"]


def test_requirements_never_read_gear_or_conditions():
    library = LIBRARY.including(Weapon(key="crown", name="Crown", effects=modify(ego=5)))
    crowned = sheet(build("human", "1/3/5/1", "medicine"), equipped("crown"), library=library)
    assert (crowned["ego"], crowned["vitality"]) == (10, 13)
    assert [problem.code for problem in crowned.problems] == ["unqualified:medicine:"]


def test_a_story_condition_is_held_without_effect_until_it_is_confirmed():
    waiting = sheet(ILSE.replace(picks=(Pick(entry="herb-lore"),)))
    assert (waiting.holdings[0].waiting, waiting.problems) == (True, [])
    assert "herb-lore" not in {source.entry.key for source in waiting.sources}
    assert not sheet(salt_road.TAM.replace(picks=(Pick(entry="beauty"),))).holdings[0].waiting


def test_weapon_training_inverts_only_its_own_kind():
    trained = sheet(build("human", "4/3/2/1", "weapons:Lâminas"), equipped("facao", "cudgel"))
    assert [strike.inverted for strike in trained.strikes] == [True, False, False]
    boxer = sheet(build("human", "4/3/2/1", "disarmed-combat"), equipped("facao"))
    assert [strike.inverted for strike in boxer.strikes] == [False, True]


def test_a_cursed_weapon_puts_its_condition_on_its_user_and_no_value_goes_below_zero():
    library = LIBRARY.including(
        Condition(key="slow", name="Slow", effects=modify(movement=-99)),
        Weapon(key="curse", name="Curse", effects=(Inflict(entry="slow", on="user"),)),
    )
    assert sheet(BRISA, equipped("curse"), library=library)["movement"] == 0


def test_gifts_that_give_each_other_do_not_loop():
    library = LIBRARY.including(
        Extension(key="a", name="A", effects=(Grant(entry="b"),)),
        Extension(key="b", name="B", effects=(Grant(entry="a"), *modify(defense=1))),
    )
    library = library.including(Species(key="s", name="S", effects=(Grant(entry="a"),)))
    looped = sheet(build("s", "4/3/2/1"), library=library)
    assert (looped["defense"], looped.problems) == (41, [])


def test_a_waiver_covers_a_problem_only_until_it_grows():
    assert problems(build("human", "4/4/2/1", waived={"points": 1})) == []
    assert problems(build("human", "4/5/2/1", waived={"points": 1})) == ["2 points too many"]


def test_points_from_a_level_that_was_taken_away_are_an_advance_and_no_problem():
    ahead = sheet(build("human", "5/5/3/1", level_taken=2), xp=8)
    assert (ahead.level, ahead.advance, ahead.problems, ahead.can_advance) == (1, 4, [], False)


def test_a_build_is_finished_only_with_its_starting_points_spent():
    with pytest.raises(Refusal, match="Spend your last 2 points"):
        finish(sheet(build("human", "2/2/2/2")))


@given(st.integers(), st.integers(0, 60), st.integers(8, 30))
def test_a_surprise_can_always_be_finished(seed, xp, points):
    blank = sheet(Build(), xp=xp, starting_points=points)
    built = FENARIA.revise(blank, build=surprise(blank, Random(seed)))
    assert built.points_left == 0
    assert finish(built)[0].level_taken == built.level


modifiers = st.builds(
    Modify,
    value=st.sampled_from(FENARIA.options["values"]),
    amount=st.integers(-30, 30),
    when=st.sampled_from([(), (Wielding(kind="blade"),)]),
)


@given(st.lists(modifiers, max_size=8), st.randoms())
def test_the_order_of_rows_never_matters_and_every_value_is_the_sum_of_its_parts(rows, random):
    def values(effects):
        library = LIBRARY.including(Species(key="otter", name="Otter", effects=tuple(effects)))
        return sheet(BRISA, equipped("facao"), library=library).values

    first, second = values(rows), values(random.sample(rows, len(rows)))
    for key, value in first.items():
        assert value.total == second[key].total == sum(part.amount for part in value.parts)


def test_what_is_held_free_forbids_picks_and_takes_away_no_other_gift():
    library = LIBRARY.including(
        Extension(key="vow", name="Vow", effects=(Forbid(entry="lie"), Forbid(entry="climb"))),
        Species(key="monk", name="Monk", effects=(Grant(entry="climb"), Grant(entry="vow"))),
    )
    liar = build("monk", "4/3/2/1", "lie")
    assert problems(liar, library=library) == ["Lie: Never for Vow"]
    holdings = sheet(liar, library=library).holdings
    assert [held.entry.key for held in holdings] == ["lie", "climb", "vow"]


def test_a_gift_that_is_withheld_forbids_nothing():
    library = LIBRARY.including(
        Extension(key="vow", name="Vow", effects=(Forbid(entry="lie"),)),
        Species(key="cynic", name="Cynic", effects=(Grant(entry="vow"), Forbid(entry="vow"))),
    )
    assert problems(build("cynic", "4/3/2/1", "lie"), library=library) == []
