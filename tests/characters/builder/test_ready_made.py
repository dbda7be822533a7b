import pytest

from campaigns.models import Campaign
from characters.models import Character
from rules.fenaria.entries import Extension, Species
from tests.cast import Table


def draft():
    return Character.objects.get(status="draft")


@pytest.fixture
def builder(table):
    return table.ana.get(table.url("party")).press("Build a character")


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_each_of_the_six_is_finished_with_one_more_press(db, system):
    table = Table(system)
    names = []
    for place in range(6):
        page = table.ana.post(table.url("new_character"))
        name = page.select("#ready-made b")[place].text
        page = page.press(name)
        assert page.select("#pinned.complete")
        assert page.press("Finish the build").part("h1") == name
        names.append(name)
    party = table.campaign.characters.filter(status="active")
    assert (len(set(names)), len({each.face.colour for each in party})) == (6, 6)


def test_a_ready_made_character_can_be_changed(builder):
    page = builder.press("Bruno").press("Recalculate", fight=2, luck=2, name="Bruna")
    sheet = page.press("Finish the build")
    assert (sheet.part("h1"), sheet.value("attack")) == ("Bruna", 15)
    assert "A wagon guard" in sheet.part("#story")


def test_two_players_who_take_the_same_one_get_different_names(table):
    def take_bruno(player):
        builder = player.get(table.url("party")).press("Build a character")
        return builder.press("Bruno").press("Bruno").press("Finish the build")

    first, second = take_bruno(table.ana), take_bruno(table.bia)
    assert (first.part("h1"), second.part("h1")) == ("Bruno", "Amora")
    assert "Ready to play" in second


def test_trying_another_replaces_the_suggested_story_but_not_what_was_typed(builder):
    page = builder.press("Bruno").press("Vera")
    assert (draft().name, draft().biography[:13]) == ("Vera", "A fast talker")
    assert page.part('#ready-made [aria-pressed="true"] b') == "Vera"
    page.press("Pip", name="Marola").press("Surprise me")
    assert (draft().name, draft().biography) == ("Marola", "")


def test_choices_made_by_hand_are_set_aside(builder):
    page = builder.press("Bruno", species="sheep", fight=5).press("Vera")
    page = page.press("Bring back my earlier choices")
    assert (draft().build["species"], draft().build["attributes"]["fight"]) == ("sheep", 5)
    assert not page.select('#ready-made [aria-pressed="true"]')


def test_they_follow_the_library_and_the_house_rules_as_those_change(table, builder):
    assert "Bruno Ox" in builder
    table.campaign.entries.filter(kind="species").delete()
    table.write(Species(key="newt", name="Newt"))
    Campaign.objects.filter(id=table.id).update(house={"starting_points": 20})
    page = table.ana.get(builder.path)
    assert "Bruno Newt" in page
    page.press("Bruno")
    assert sum(draft().build["attributes"].values()) == 20


def test_a_character_who_cannot_be_built_here_is_refused_with_the_reason(table, builder):
    table.campaign.entries.filter(kind="species").delete()
    table.campaign.restamp_library()
    assert not table.ana.get(builder.path).select("#ready-made")
    assert "Bruno cannot be built under this table's rules" in builder.press("Bruno")
    assert "Choose one of the ready-made" in builder.press("Finish", ready_made="nobody")


def test_what_cannot_be_taken_is_folded_and_a_tick_moves_no_card(builder):
    def cards(page):
        return [each["id"] for each in page.select("#extensions > .offers > .offer")]

    page = builder.press("Recalculate", species="human", ego=2)
    assert "Needs Ego 8; you have 2" in page.part("#folded-extensions #offer-medicine")
    ticked = page.press("Recalculate", pick="acrobat")
    assert cards(ticked) == [*cards(page), "offer-land-on-your-feet"]
    assert "Must be the first one picked" in ticked.part("#offer-courage")
    assert "offer-medicine" in cards(page.press("Recalculate", pick="medicine"))


def test_each_thing_to_settle_leads_to_its_step(builder):
    def links(page):
        return [each["href"] for each in page.select("#ending .problems a")]

    assert links(builder) == ["#species", "#who"]
    page = builder.press("Recalculate", species="human", name="Mel")
    assert (links(page), "Spend your last 6 points" in page) == (["#attributes"], True)
    assert links(page.press("Recalculate", pick="medicine")) == ["#extensions"]


def test_the_builder_proposes_only_what_it_can_then_offer(builder):
    kinds = {each["id"].removeprefix("propose-") for each in builder.select("[id^=propose-]")}
    assert kinds == {"species", "extension"}
    assert "Weapons and other gear come from the shop" in builder


def test_a_hidden_rule_that_everyone_holds_is_not_offered(table, builder):
    table.write(Extension(key="doom", name="Doomed", everyone=True, hidden=True))
    assert "Doomed" not in table.ana.get(builder.path).html
