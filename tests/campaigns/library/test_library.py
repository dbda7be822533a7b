"""Reading the library, and stocking it."""

import re

import pytest

from campaigns.library.cache import library_of
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign
from campaigns.services import create_campaign
from campaigns.table.services.bestiary import save_beast
from characters.gear.services.items import grant_item
from rules.effects import Grant
from rules.fenaria.entries import Extension, Species
from rules.requirements import Has
from tests import salt_road
from tests.campaigns.table.fighting import BANDIT
from tests.cast import Person
from tests.writing import named, write


def listed(page):
    return [each.text for each in page.select(".entry b")]


def test_search_ignores_case_and_accents_and_reads_the_rules_too(prepared):
    def search(**query):
        return listed(prepared.ana.get(prepared.url("library"), query))

    assert search(q="FACAO") == ["Facão"]
    assert search(q="wielding blade") == ["Duelist"]
    assert search(q="swimming", kind="species") == ["Otter"]
    assert search(q="\0", kind="\0", page="x") == []


def test_the_library_says_who_holds_what(prepared):
    page = prepared.spectator.get(prepared.url("library"))
    assert "Held by Brisa" in page.part("#entry-swimming")
    assert "Brisa" in page.follow("Otter").part("#holders")


def test_the_stash_holds_things_and_only_the_referee_sees_that_an_npc_does(prepared):
    table, rui = prepared, prepared.referee.member
    grant_item(rui, "stash", "facao")
    save_beast(rui, BANDIT.replace(weapon="facao"))
    pages = (table.url("library"), table.url("entry", "facao"))
    for address in (*pages, table.url("edit_entry", "facao")):
        page = table.referee.get(address)
        assert ("the stash" in page, "Bandit" in page) == (True, True)
    for address in pages:
        page = table.ana.get(address)
        assert ("the stash" in page, "Bandit" in page.html) == (True, False)


def test_a_hidden_entry_appears_nowhere_until_it_is_revealed(prepared):
    table = prepared
    write(table.referee, table, "extension", name="Moonstep", hidden="on")
    key = named(table, "Moonstep").key
    table.write(Extension(key="dance", name="Dance", requirements=(Has(entry=key),)))
    table.referee.get(table.url("edit_entry", key)).press("Save", description="Moonlit.")
    addresses = [table.url(name) for name in ("library", "party", "queue")]
    addresses += [table.url("entry", "dance"), table.url("copy_entry", "dance")]
    addresses += [table.url("library") + "?q=step"]
    for address in addresses:
        assert not re.search("Moon(step|lit)", table.ana.get(address).html)
    assert table.ana.get(table.url("entry", key)).status == 404

    table.referee.get(table.url("entry", key)).press("Reveal")
    assert "Moonstep was revealed" in table.ana.get(table.url("party"))
    assert "Needs Moonstep" in table.ana.get(table.url("library"))


def test_users_text_stays_text(table):
    page = write(table.referee, table, "species", name="<b>{x}</b>", flaws="<script>a</script>")
    assert not page.select("main script, h1 b")
    assert "<b>{x}</b> was added" in table.ana.get(table.url("party"))


def test_samples_switch_off_and_a_stale_tab_changes_only_its_own_boxes(table):
    first, second = (table.referee.get(table.url("samples")) for _ in range(2))
    on = first.form("Save")[1]["on"]
    first.press("Save", on=[key for key in on if key != "ox"])
    second.press("Save", on=[key for key in on if key != "dog"])
    retired = [key for key, entry in table.library.items() if entry.status == "retired"]
    assert retired == ["dog", "ox"]
    assert "Ox" not in listed(table.ana.get(table.url("library")))
    table.referee.get(table.url("samples")).press("Save", on=on)
    assert table.library["ox"].status == "active"


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_the_starter_pack_can_be_added_later(db, system):
    rui = Person("Rui")
    seat = create_campaign(
        Campaign(name="Bare", system_key=system), rui.user, "Rui", starter_pack=False
    )
    address = f"/c/{seat.campaign_id}/library/samples/"
    rui.get(address).press("Add the starter pack")
    campaign = Campaign.objects.get()
    assert library_of(campaign).entries == campaign.system.sample_library.entries
    assert "Add the starter pack" not in rui.get(address)


def test_entries_copy_between_a_referees_campaigns_with_what_they_depend_on(prepared):
    seat = create_campaign(
        Campaign(name="Sequel", system_key="fenaria"), prepared.referee.user, "Rui"
    )
    prepared.write(Species(key="eel", name="Eel", effects=(Grant(entry="duelist"),)))
    page = prepared.referee.get(f"/c/{seat.campaign_id}/library/copy/").follow("Salt Road")
    assert "Tick the entries" in page.press("Copy the ticked ones")
    assert "4 entries were added" in page.press("Copy the ticked ones", entry=["eel", "needle"])
    sequel = library_of(Campaign.objects.get(name="Sequel"))
    assert {"duelist", "poisoned"} < set(sequel)
    assert "otter" not in sequel
    assert sequel["needle"].hidden


def test_copying_names_the_edited_sample_that_stays_behind_and_skips_the_retired(prepared):
    rui = prepared.referee.member
    save_entry(rui, prepared.library["ox"].replace(flaws="Stubborn."))
    save_entry(rui, prepared.library["otter"].replace(status="retired"))
    seat = create_campaign(
        Campaign(name="Sequel", system_key="fenaria"), prepared.referee.user, "Rui"
    )
    page = prepared.referee.get(f"/c/{seat.campaign_id}/library/copy/{prepared.id}/")
    assert [each.text for each in page.select("#left-behind a")] == ["Ox"]
    assert "Stubborn." in page.part("#left-behind")
    page.press("Copy them all")
    sequel = library_of(Campaign.objects.get(name="Sequel"))
    assert ("tortoise" in sequel, "otter" in sequel) == (True, False)


def test_nothing_copies_from_a_campaign_that_one_only_plays_in(prepared):
    seat = create_campaign(
        Campaign(name="Ana's own", system_key="fenaria"), prepared.ana.user, "Ana"
    )
    address = f"/c/{seat.campaign_id}/library/copy/"
    assert "no other campaign" in prepared.ana.get(address)
    assert prepared.ana.post(f"{address}{prepared.id}/", {"entry": "needle"}).status == 404


def test_a_large_campaign_costs_no_more_queries_and_is_paged(prepared):
    table = prepared
    addresses = [table.url("library"), table.url("queue")]
    addresses += [table.url(name, "duelist") for name in ("entry", "edit_entry")]

    table.write(Extension(key="first", name="First", status="proposed"))
    small = list(map(table.referee.queries, addresses))
    table.write(*(Extension(key=f"e{n}", name=f"E{n}", status="proposed") for n in range(500)))
    for n in range(60):
        table.add(table.ana, f"Twin {n}", salt_road.BRISA)
    assert list(map(table.referee.queries, addresses)) == small
    page = table.referee.get(table.url("library"))
    assert len(listed(page)) == 60
    assert "Page 1 of 10" in page
