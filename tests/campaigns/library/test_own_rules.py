"""Actions, amounts and resources get all that other entries get."""

import pytest

from campaigns.library.cache import library_of
from campaigns.library.services.bulk_add import add_pack
from campaigns.library.services.editing import set_availability
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign
from campaigns.services import create_campaign
from rules.fenaria.entries import Resource
from tests import salt_road
from tests.writing import named


@pytest.fixture
def magic(prepared):
    add_pack(prepared.referee.member, "elemental-magic")
    prepared.witch = prepared.add(prepared.ana, "Wren", salt_road.ILSE.replace(given=["sleep"]))
    prepared.ego = prepared.sheet(prepared.witch)["ego"]
    return prepared


def test_an_edit_is_previewed_kept_as_a_revision_and_restored(magic):
    editor = magic.referee.get(magic.url("edit_entry", "mana"))
    preview = editor.press("Recalculate", maximum="Ego × 2")
    assert f"Mana {magic.ego * 3} → {magic.ego * 2}" in preview.part(f"#affected-{magic.witch.id}")
    page = preview.press("Save")
    assert "Maximum Was: Ego × 3 → Is: Ego × 2" in page.part("#revisions")
    assert "Began as a sample" in page
    page.follow("Compare or restore").press("Save")
    assert magic.sheet(magic.witch)["mana"] == magic.ego * 3


def test_an_edit_of_an_action_lists_its_holders_and_what_changes(magic):
    page = magic.referee.get(magic.url("edit_entry", "sleep")).press(
        "Recalculate", {"actions-0-0-amount": 9}
    )
    assert "Holds it" in page.part(f"#affected-{magic.witch.id}")
    assert "Costs 9 Mana" in page.part("#differences ins")


def test_retiring_what_everyone_holds_says_first_what_it_takes_away(magic):
    page = magic.referee.get(magic.url("entry", "mana"))
    assert "Without it, these sheets change: Brisa Mana" in page
    assert "no longer reaches everyone" in page.press("Switch off")
    assert not magic.sheet(magic.witch).bearer.resources


def test_what_is_hidden_is_named_by_no_rule_search_copy_or_handout(magic):
    referee = magic.referee.member
    save_entry(referee, magic.library["mana"].replace(name="Quintessence"))
    save_entry(referee, magic.library["asleep"].replace(name="Torpor"))
    for key in ("mana", "asleep"):
        set_availability(referee, key, "hide")
    addresses = [magic.url(name) for name in ("library", "print_library")]
    addresses += [
        magic.url(name, key) for name in ("entry", "copy_entry") for key in ("sleep", "siphon")
    ]
    addresses += [magic.url("from_recipe", "buff"), magic.url("sheet", magic.witch)]
    for address in addresses:
        page = magic.ana.get(address)
        assert page.status == 200
        assert ("Quintessence" in page.html, "Torpor" in page.html) == (False, False), address
    assert not magic.ana.get(magic.url("library"), {"q": "torpor"}).select("a.entry")
    assert "Costs 5 something unrevealed" in magic.ana.get(magic.url("entry", "sleep"))


def test_the_handout_prints_actions_and_resources(magic):
    handout = magic.spectator.get(magic.url("print_library")).soup.get_text(" ")
    assert "Costs 4 Mana. Aims at one target" in handout
    assert "Up to Ego × 3, starting full" in handout


def test_a_spell_is_copied_with_its_condition_and_uses_the_other_tables_mana(magic):
    seat = create_campaign(Campaign(name="Other", system_key="fenaria"), magic.referee.user, "Rui")
    save_entry(seat, Resource(key="theirs", name="Mana", maximum=5))
    address = magic.url("copy_from", magic.id).replace(magic.id, seat.campaign_id, 1)
    magic.referee.get(address).press("Copy the ticked ones", entry=["sleep", "siphon"])
    library = library_of(Campaign.objects.get(id=seat.campaign_id))
    assert library["sleep"].mentions() == {"affinities", "asleep", "theirs"}
    assert library["siphon"].actions[0].outcomes[0].amount == "min(5, {target:theirs})"


def test_a_copy_that_names_itself_names_the_copy(magic):
    add_pack(magic.referee.member, "apothecary")
    editor = magic.referee.get(magic.url("edit_entry", "envenomed-blade"))
    editor.press("Save as a new entry", name="Oiled blade")
    magic.referee.get(magic.url("copy_entry", "envenomed-blade")).press("Save", name="Smeared")
    for name in ("Oiled blade", "Smeared"):
        copy = named(magic, name)
        assert copy.mentions() == {"venom", copy.key}


def test_a_past_sheet_keeps_the_resource_as_it_was(magic):
    magic.referee.get(magic.url("end_session")).press("End the session", everyone="1")
    session = magic.campaign.sessions.get()
    save_entry(magic.referee.member, magic.library["mana"].replace(maximum=1))
    past = magic.ana.get(magic.url("past_sheet", magic.witch, session))
    assert f"Mana Ego × 3 {magic.ego * 3} / {magic.ego * 3}" in past


def test_the_rules_page_gives_the_formulas_that_the_table_replaced(prepared):
    assert "replace the formulas" not in prepared.ana.get(prepared.url("rules")).text
    formulas = [{"value": "movement", "amount": "{body} * 5"}]
    Campaign.objects.update(house={"formulas": formulas})
    assert "Movement equals Body × 5" in prepared.ana.get(prepared.url("rules")).text
