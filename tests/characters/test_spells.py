import pytest

from campaigns.models import Campaign
from characters.models import Character
from rules.fenaria.entries import Spell
from rules.fenaria.house_rules import FromReferee, HouseRules, UpTo
from rules.imperial.entries import Spell as ImperialSpell
from rules.requirements import AtLeast, Confirmed, Has
from tests.imperial_cast import imperial_table


@pytest.fixture
def table(prepared):
    prepared.write(
        Spell(key="glow", name="Glow"),
        Spell(key="hush", name="Hush"),
        Spell(key="blaze", name="Blaze", requirements=[Has(entry="glow")]),
        Spell(key="storm", name="Storm", requirements=[AtLeast(value="ego", amount=9)]),
        Spell(key="doom", name="Doom", hidden=True),
    )
    return prepared


def rule(table, spells):
    Campaign.objects.filter(id=table.id).update(house=HouseRules(spells=spells).to_json())


def known(table, character):
    return [held.entry.key for held in table.sheet(character).spells]


def test_a_spell_is_learned_from_the_sheet_forgotten_and_undone(table):
    page = table.bia.get(table.url("sheet", table.ilse)).follow("Learn a spell")
    assert "Needs Ego 9; you have 6" in page.part("#folded-spells #offer-storm")
    page = page.press("Learn Glow").press("Learn Blaze")
    assert "Blaze: Needs Glow" in page.press("Forget Glow")

    sheet = page.press("Forget Blaze").follow("Back to the sheet")
    assert ("Glow" in sheet.part("#spells"), "1 of 1" in sheet.part("#extensions")) == (True, True)
    sheet.press("Undo", within="#history")
    assert known(table, table.ilse) == ["glow", "blaze"]


@pytest.mark.parametrize("key", ["doom", "storm", "climb", "nonsense", ""])
def test_nobody_learns_what_is_not_open_to_them(table, key):
    for person in (table.bia, table.referee):
        page = person.post(table.url("learn_spell", table.ilse), {"spell": key})
        assert (page.status, "Doom" in page.html, known(table, table.ilse)) == (422, False, [])


def test_forgetting_takes_no_extension_away(table):
    page = table.bia.post(table.url("forget_spell", table.ilse), {"spell": "herb-lore"})
    assert (page.status, len(table.sheet(table.ilse).extensions)) == (422, 1)


def test_the_house_rules_limit_learning_on_the_sheet(table):
    rule(table, UpTo(amount="{ego} / 4"))
    first = table.bia.get(table.url("spells", table.ilse))
    assert "room for 1 more spell" in first
    assert "There is room for 1 spell" in first.press("Learn Glow").part("#offer-hush")
    assert first.press("Learn Hush").status == 422

    rule(table, FromReferee())
    page = table.ana.get(table.url("spells", table.brisa))
    assert ("only from the referee" in page, page.select("#learn button")) == (True, [])


def test_the_builder_learns_spells_within_the_house_rules_and_keeps_them(table):
    rule(table, UpTo(amount=1))
    page = table.ana.post(table.url("new_character")).press("Bruno")
    assert "room for 1 spell" in page.press("Finish", pick=["courage", "glow", "hush"])
    page.person.get(page.path).press("Finish", {"subject-glow": "x"}, pick=["courage", "glow"])
    bruno = Character.objects.get(name="Bruno")
    table.referee.get(table.url("builder", bruno)).press("Save the changes", age="30")
    assert [str(held.title) for held in table.sheet(bruno).holdings] == ["Courage", "Glow"]


def test_the_dead_learn_nothing(table):
    Character.objects.update(status="dead")
    assert table.bia.post(table.url("learn_spell", table.ilse), {"spell": "glow"}).status == 422


def test_an_imperial_spell_needs_its_pool_and_may_wait_for_the_referee(db):
    table = imperial_table()
    table.write(ImperialSpell(key="gate", name="Gate", requirements=[Confirmed(text="a teacher")]))
    page = table.bia.get(table.url("spells", table.wren)).press("Learn Gate")
    assert "waiting for the referee" in page.part("#known")
    assert "waiting for the referee" not in table.referee.get(page.path).press("Confirm Gate")
    lacking = table.ana.post(table.url("learn_spell", table.basalt), {"spell": "spark"})
    assert "Needs the Arcane pool, which you lack" in lacking


def test_a_long_list_of_spells_is_searched(table):
    table.write(*(Spell(key=f"rite-{n}", name=f"Rite {n}") for n in range(90)))
    page = table.bia.get(table.url("spells", table.ilse))
    assert len(page.select(".spell-row")) == 30
    found = table.bia.get(page.path, {"find-spell": "rite 89"})
    assert "Rite 89" in found.press("Learn").part("#known")
