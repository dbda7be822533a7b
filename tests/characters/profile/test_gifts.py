import pytest

from campaigns.library.services.editing import set_availability
from characters.models import Character
from rules.fenaria.entries import Extension
from tests.imperial_cast import imperial_table


def give(table, character, key):
    return table.referee.get(table.url("manage", character)).press("Give it", entry=key)


def test_a_gift_needs_nothing_takes_no_slot_and_can_be_taken_back(prepared):
    table, brisa = prepared, prepared.brisa
    manage = give(table, brisa, "medicine")
    sheet = table.ana.get(table.url("sheet", brisa))
    assert "1 of 1" in sheet.part("#extensions")
    assert "Medicine given by the referee" in sheet.part("#extensions")
    assert "Breaks a rule" not in sheet

    manage.press("Take back Medicine")
    assert table.sheet(brisa).build.given == ()
    table.referee.get(sheet.path).press("Undo", within="#history")
    assert table.sheet(brisa).build.given == ("medicine",)


def test_giving_what_was_picked_frees_its_slot(prepared):
    give(prepared, prepared.brisa, "duelist")
    sheet = prepared.sheet(prepared.brisa)
    assert (sheet.picks_left, sheet.problems) == (1, [])


@pytest.mark.parametrize("key", ["secret", "swimming", "affinities", "facao", "cat", "nonsense"])
def test_only_what_is_listed_can_be_given(prepared, key):
    prepared.write(Extension(key="secret", name="Secret", hidden=True))
    assert give(prepared, prepared.brisa, key).status == 422
    assert prepared.sheet(prepared.brisa).build.given == ()


def test_a_gift_survives_a_builder_that_was_already_open(table):
    builder = table.ana.post(table.url("new_character"))
    draft = Character.objects.get()
    give(table, draft, "courage")
    sheet = builder.press("Bruno").press("Finish the build")
    assert "Courage given by the referee" in sheet.part("#extensions")
    assert table.sheet(draft).picks_left == 0


def test_a_gift_that_is_later_hidden_goes_unnamed(prepared):
    prepared.write(Extension(key="mark", name="Moon mark"))
    give(prepared, prepared.brisa, "mark")
    set_availability(prepared.referee.member, "mark", "hide")
    assert "Moon mark" in prepared.referee.get(prepared.url("sheet", prepared.brisa))
    sheet = prepared.bia.get(prepared.url("sheet", prepared.brisa))
    assert "Something unrevealed" in sheet.part("#extensions")
    assert "Moon mark" not in sheet.part("#extensions") + sheet.follow("Print").text
    assert "Moon mark" not in prepared.ana.get(prepared.url("ask_rebuild", prepared.brisa)).html


def test_an_imperial_blessing_that_is_given_costs_no_points(db):
    table = imperial_table()
    give(table, table.basalt, "giants-blood")
    sheet = table.ana.get(table.url("sheet", table.basalt))
    assert (sheet.value("strength"), "0 of 5 points" in sheet.part("#blessings")) == (8, True)
