"""Only what the referee approved has any effect on a finished sheet."""

import pytest

from campaigns.library.cache import library_of
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign
from campaigns.services import create_campaign
from rules.effects import Grant
from rules.fenaria.entries import Extension, Species, Weapon
from rules.imperial.entries import Blessing
from rules.requirements import Has
from rules.sheets import Pick
from tests import salt_road
from tests.imperial_cast import imperial_table
from tests.salt_road import build, modify
from tests.writing import modifiers, named, rows, write

MINOTAUR = Species(key="minotaur", name="Minotaur", effects=(Grant(entry="cleave"),))
CLEAVE = Extension(key="cleave", name="Cleave", effects=modify(attack=5))


def queue(table):
    return table.referee.get(table.url("queue"))


def rewrite(table, name, **amounts):
    editor = table.ana.get(table.url("edit_entry", named(table, name).key))
    return editor.press("Propose it", modifiers(**amounts))


def set_build(character, new):
    character.build = new.to_json()
    character.save()


def copy_page(table, *entries):
    """The page for copying these from another campaign of the same referee."""
    campaign = Campaign(name="Labyrinth", system_key="fenaria")
    seat = create_campaign(campaign, table.referee.user, "Rui")
    save_entry(seat, *entries)
    assert entries[0].key in library_of(seat.campaign)
    return table.referee.get(table.url("copy_from", seat.campaign_id))


@pytest.mark.parametrize("key", ["cleave", "another"])
def test_a_copied_species_never_gives_a_players_proposal_of_the_same_name(table, key):
    save_entry(table.ana.member, CLEAVE.replace(key=key, effects=modify(attack=30)))
    copy_page(table, MINOTAUR, CLEAVE).press("Copy the ticked ones", entry=["minotaur"])
    bull = table.add(table.bia, "Asterion", build("minotaur", "5/2/2/1"))
    table.ana.get(table.url("edit_entry", key)).press("Propose it", modifiers(attack=80))
    assert (table.sheet(bull)["attack"], table.library[key].effects[0].amount) == (30, 80)
    assert "Choose another name" in queue(table).press("Approve")


def test_an_approved_entry_that_already_names_a_proposal_gives_it_only_once_approved(table):
    table.write(MINOTAUR, CLEAVE.replace(status="proposed", proposer=table.ana.seat_id))
    bulls = [
        table.add(table.bia, "Asterion", build("minotaur", "5/2/2/1"), status=status)
        for status in ("active", "draft")
    ]
    assert [table.sheet(each)["attack"] for each in bulls] == [25, 25]
    assert "not given until it is approved" in table.referee.get(table.url("entry", "minotaur"))
    page = queue(table)
    assert "counts on these sheets: Asterion now Cleave, Attack 25 → 30" in page
    page.press("Approve")
    assert [table.sheet(each)["attack"] for each in bulls] == [30, 30]
    assert "A change to Cleave affects Asterion" in table.bia.get(table.url("sheet", bulls[0]))


def test_a_dependency_is_copied_as_retired_or_proposed_if_it_was(table):
    old = CLEAVE.replace(status="retired", requirements=(Has(entry="roar"),))
    page = copy_page(table, MINOTAUR, old, Extension(key="roar", name="Roar", status="returned"))
    assert "Cleave retired Roar returned" in page.part("#unoffered")
    page.press("Copy them all")
    statuses = [table.library[key].status for key in ("minotaur", "cleave", "roar")]
    assert statuses == ["active", "retired", "proposed"]


@pytest.fixture
def heron(table):
    gift = rows("effects", {"type": "grant", "entry": "new:extension", "entry-new-name": "Stilts"})
    write(table.ana, table, "species", name="Heron", **gift)
    rewrite(table, "Stilts", movement=2)
    table.editor = table.referee.get(table.url("edit_entry", named(table, "Heron").key))
    return table


def test_whatever_is_approved_along_with_a_proposal_is_shown_in_full(heron):
    shown = "also approves: Stilts proposed Extension Movement +2"
    assert shown in queue(heron).part(f"#proposal-{named(heron, 'Heron').key}")
    assert shown in heron.editor
    heron.editor.press("Save and approve")
    assert named(heron, "Stilts").status == "active"


def test_save_and_approve_waits_until_a_changed_linked_proposal_is_read_again(heron):
    rewrite(heron, "Stilts", defense=500)
    page = heron.editor.press("Recalculate", description="Tall.").press("Save and approve")
    assert "Stilts has changed since you opened it" in page.part("#linked")
    assert "Defense +500" in page.part("#linked")
    assert [named(heron, name).status for name in ("Heron", "Stilts")] == ["proposed"] * 2
    page.press("Save and approve")
    assert (named(heron, "Heron").description, named(heron, "Stilts").status) == ("Tall.", "active")


def test_a_linked_proposal_that_the_referee_removes_is_not_approved(heron):
    heron.editor.press("Save and approve", {"effects-0-remove": "on"})
    assert [named(heron, name).status for name in ("Heron", "Stilts")] == ["active", "proposed"]


@pytest.fixture
def asked(prepared):
    """Ana asks to swap Brisa's Duelist for a proposal of her own."""
    table = prepared
    save_entry(
        table.ana.member, Extension(key="hide", name="Thick Hide", effects=modify(defense=5))
    )
    builder = table.ana.get(table.url("ask_rebuild", table.brisa))
    builder = builder.press("Recalculate", pick=["hide"])
    assert builder.value("defense") == 45
    builder.press("Ask the referee")
    return table


def test_granting_a_rebuild_approves_its_proposal_as_shown_and_ends_its_editing(asked):
    request = queue(asked).part(f"#rebuild-{asked.brisa.id}")
    assert "Defense 40 → 45" in request
    assert "Granting it also approves: Thick Hide proposed Extension Defense +5" in request
    editor = asked.ana.get(asked.url("edit_entry", "hide"))
    queue(asked).press("Grant")
    assert editor.press("Propose it", modifiers(defense=500)).status == 403
    assert (asked.sheet(asked.brisa)["defense"], asked.sheet(asked.brisa).problems) == (45, [])
    asked.referee.get(asked.url("party")).press("Undo")
    assert (asked.sheet(asked.brisa)["defense"], asked.library["hide"].status) == (40, "proposed")


def test_a_rebuild_is_not_granted_if_its_proposal_changed_meanwhile(asked):
    seen = queue(asked)
    rewrite(asked, "Thick Hide", defense=500)
    assert "Thick Hide has changed since" in seen.press("Grant")
    assert asked.sheet(asked.brisa)["defense"] == 40


def test_a_proposal_that_a_request_uses_is_not_dropped(asked):
    assert "still used by a change to Brisa's build" in queue(asked).press("Drop")


def test_a_proposal_on_a_finished_sheet_does_nothing_and_cannot_be_waived(prepared):
    table, ana = prepared, prepared.ana
    save_entry(ana.member, Extension(key="hide", name="Thick Hide", effects=modify(defense=500)))
    save_entry(ana.member, Weapon(key="kris", name="Kris", weapon_kind="blade"))
    table.brisa.state = salt_road.equipped("kris").to_json()
    set_build(table.brisa, build("otter", "5/2/2/1", "duelist", "hide"))
    page = ana.get(table.url("sheet", table.brisa))
    assert (page.value("attack"), page.value("defense")) == (20, 40)
    assert "Thick Hide is a proposal. It has no effect here until it is approved." in page

    table.referee.post(table.url("waive_problem", table.brisa), {"code": "unapproved:hide"})
    assert table.sheet(table.brisa).build.waived == {}
    queue(table).press("Return", within="#proposal-hide")
    page = ana.get(table.url("sheet", table.brisa))
    assert "Breaks a rule: Thick Hide was returned to its proposer" in page
    assert "Thick Hide awaits" not in page


def test_undoing_an_approval_takes_its_effect_off_an_imperial_sheet(db):
    table = imperial_table()
    save_entry(table.ana.member, Blessing(key="ox", name="Ox Blood", effects=modify(strength=1)))
    sheet = table.sheet(table.basalt)
    set_build(table.basalt, sheet.build.replace(picks=(*sheet.build.picks, Pick(entry="ox"))))
    page = queue(table).press("Approve")
    assert table.sheet(table.basalt)["strength"] == 8
    page.person.get(table.url("party")).press("Undo")
    rewrite(table, "Ox Blood", strength=3)
    assert table.sheet(table.basalt)["strength"] == 7
