import pytest

from rules.imperial.entries import Blessing, Race, Spell
from tests.imperial_cast import BASALT


@pytest.fixture
def builder(table):
    return table.ana.get(table.url("party")).press("Build a character")


def test_the_builder_recalculates_dice_pools_and_points(builder):
    page = builder.press("Recalculate", race="fae", dexterity=3, athletics=4, primary="hunter")
    assert page.part('[data-dice="athletics"]') == "4d8"
    assert "4 +1 Hunter" in page.part("#score-dexterity")
    assert page.value("spirit") == 12
    assert "16 points left" in page
    assert "Strength would be −1; buy at least 3" in page.part("#score-strength")


def test_a_parent_spirit_is_asked_of_the_fae_alone(builder):
    assert not builder.select("#slot-parent_spirit")
    fae = builder.press("Recalculate", race="fae", parent_spirit="oak-spirit")
    assert "Fortitude +1" in fae.part("#slot-parent_spirit")
    assert not fae.press("Recalculate", race="gnome").select("#slot-parent_spirit")


def test_each_pick_says_why_it_cannot_be_had(builder):
    page = builder.press("Recalculate", race="stonekin", pick=["weak-eyes"])
    assert "Needs the Arcane pool, which you lack" in page.part("#offer-spark")
    assert "Never for Weak Eyes" in page.part("#offer-keen-eyes")
    assert "Needs Charisma 3" in page.part("#offer-silver-tongue")
    assert "0 of 7 points" in page.part("#blessings")


def test_a_legal_build_is_finished_as_typed(builder):
    origins = {"race": "stonekin", "nationality": "enherjer", "primary": "soldier"}
    sheet = builder.press("Finish the build", BASALT.scores | origins, name="Flint")
    assert "Stonekin · Enherjer · Soldier" in sheet
    assert sheet.part('[data-dice="melee"]') == "7d10"


@pytest.mark.parametrize("typed", ["abc", "-1", "11", "999999999", "\0"])
def test_a_slip_in_one_skill_is_explained_and_loses_no_other(builder, typed):
    page = builder.press("Recalculate", melee=typed, brawl=2)
    assert page.select("#score-melee .error")
    assert page.person.get(page.path).part('[data-dice="brawl"]') == "1d4"


def test_a_hidden_blessing_is_neither_offered_nor_accepted(table, builder):
    table.write(Blessing(key="moon", name="Moon-touched", hidden=True))
    page = builder.press("Recalculate", pick=["moon"])
    assert "Moon-touched" not in page.html
    assert "no longer in the library" in page


def test_a_long_list_of_spells_is_searched_and_keeps_what_is_ticked(table):
    table.write(*(Spell(key=f"rite-{n}", name=f"Rite {n}", pool="spirit") for n in range(90)))
    page = table.ana.get(table.url("party")).press("Build a character")
    assert not page.select("#offer-rite-89")
    page = page.press("Recalculate", pick="rite-89", **{"find-spell": "rite 77"})
    listed = [each["id"] for each in page.select("#spells .offer")]
    assert listed == ["offer-rite-77", "offer-rite-89"]


def test_a_long_list_of_races_is_searched_and_keeps_the_chosen_one(table, builder):
    table.write(*(Race(key=f"tribe-{n}", name=f"Tribe {n}") for n in range(40)))
    page = builder.press("Recalculate", {"find-race": "tribe 39"}, race="stonekin")
    assert [each["value"] for each in page.select("[name=race]")] == ["stonekin", "tribe-39"]
    assert page.select_one("#find-race")["value"] == "tribe 39"
