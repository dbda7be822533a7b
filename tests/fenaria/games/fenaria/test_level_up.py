import pytest

from campaigns.journal.models import Action
from campaigns.journal.opaque_ids import opaque
from rules.fenaria.entries import Extension
from tests.salt_road import ILSE


@pytest.fixture
def table(table):
    table.prepare()
    table.award({table.brisa: 6, table.ilse: 7})
    table.award({table.brisa: 5, table.ilse: 4})
    return table


def ilses(table):
    return table.bia.get(table.url("party")).follow("Level up")


def test_the_preview_shows_before_and_after_and_the_next_thresholds(table):
    page = table.ana.get(table.url("party")).follow("Level up")
    assert page.part("#thresholds") == "2 attacks a turn at Body 5 Room for 2 Extensions at Ego 8"
    assert "Next point: Attack +5 · Defense +10" in page.part("#attribute-fight")
    page = page.press("Recalculate", fight=1, body=2, ego=1)
    assert page.part("#figure-attack") == "20 → 25"
    assert page.part("#figure-attacks_per_turn") == "1 → 2"
    assert "Attack 97% 75% → 97%" in page.part("#chances")
    assert table.sheet(table.brisa)["fight"] == 4

    sheet = page.press("Confirm level 2")
    assert [sheet.value(key) for key in ("fight", "body", "ego", "luck")] == [5, 5, 3, 2]


def test_unsaved_points_count_towards_a_pick(table):
    page = ilses(table)
    assert "Needs Ego 8; you have 6" in page.part("#offer-medicine")
    assert page.press("Confirm level 2", ego=1, pick="medicine").status == 422
    page.press("Confirm level 2", body=1, ego=3, pick="medicine")
    sheet = table.sheet(table.ilse)
    assert [str(held.title) for held in sheet.holdings] == ["Herb Lore", "Medicine"]
    assert (sheet["ego"], sheet.state.belongings.money) == (9, 8)


def test_queued_levels_are_taken_one_at_a_time(table):
    table.award({table.ilse: 9})
    page = ilses(table)
    assert "1 point too many" in page.press("Confirm level 2", luck=5)
    page = page.press("Confirm level 2", luck=3)
    assert (page.part("h1"), page.part(".budget b")) == ("Ilse reaches level 3", "5 points left")


def test_points_and_a_pick_that_waited_are_spent_later(table):
    sheet = ilses(table).press("Confirm level 2", ego=2)
    assert sheet.part("#to-spend") == "2 points to spend. 1 Extension to pick. Spend now"
    page = sheet.follow("Spend now")
    assert "Spend a point or pick an Extension first." in page.press("Confirm")
    sheet = page.press("Confirm", {"subject-tech-savvy": "Clocks"}, luck=2, pick="tech-savvy")
    assert "Tech Savvy: Clocks" in sheet.part("#extensions")
    assert not sheet.select("#to-spend")


def test_a_double_tap_or_a_second_tab_takes_no_second_level(table):
    table.award({table.ilse: 9})
    first, second = ilses(table), ilses(table)
    for _ in range(2):
        first.press("Confirm level 2", luck=4)
    assert second.press("Confirm level 2", body=4).status == 409
    build = table.sheet(table.ilse).build
    assert (build.level_taken, build.attributes.total) == (2, 14)


def test_only_the_referee_undoes_a_level_up(table):
    sheet = ilses(table).press("Confirm level 2", luck=4)
    assert not sheet.select("#history button")
    assert (
        table.bia.post(table.url("undo"), {"undo": opaque(Action.objects.latest("id").id)}).status
        == 403
    )
    table.referee.get(sheet.path).press("Undo", within="#history")
    assert table.sheet(table.ilse).build == ILSE


@pytest.mark.parametrize(
    "typed",
    [
        {"luck": "-1"},
        {"luck": "9999"},
        {"luck": "1e9"},
        {"ego": 2, "pick": "dreamwalk"},
        {"ego": 2, "pick": "herb-lore"},
        {"pick": "languages", "subject-languages": [f"Tongue {n}" for n in range(60)]},
    ],
)
def test_a_level_up_that_breaks_a_rule_changes_nothing(table, typed):
    table.write(Extension(key="dreamwalk", name="Dreamwalk", hidden=True))
    page = ilses(table).press("Confirm level 2", typed)
    assert (page.status, table.sheet(table.ilse).build) == (422, ILSE)
    assert "Dreamwalk" not in page.html


def test_the_dead_do_not_level_up(table):
    page = ilses(table)
    table.campaign.characters.update(status="dead")
    page.press("Confirm level 2", luck=4)
    assert table.sheet(table.ilse).build == ILSE


def test_a_long_list_of_extensions_is_searched_and_keeps_the_ticked_one(table):
    table.write(*(Extension(key=f"art-{n}", name=f"Art {n}") for n in range(100)))
    page = ilses(table)
    assert not page.select("#pick-medicine")
    page = page.press("Recalculate", {"find-extensions": "medi"}, ego=3)
    assert page.select("#pick-medicine")
    page = page.press("Recalculate", {"find-extensions": "art 7"}, pick="medicine")
    assert "Medicine" in page.press("Confirm level 2").part("#extensions")
