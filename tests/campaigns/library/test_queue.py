"""Proposals, story conditions and requests to change a build."""

from random import Random

import pytest

from campaigns.journal.actions import Who, action
from campaigns.services import personal_seat
from characters.builder.services import start_draft
from characters.gear.models import Stash
from characters.rebuilds.models import Rebuild
from characters.services.copying import copy_character
from rules.fenaria.system import FENARIA
from rules.sheets import Pick
from tests import salt_road
from tests.cast import Table
from tests.writing import modifiers, named, rows, write


@pytest.fixture
def lobo(table):
    """Ana has proposed Lobo-guará from her builder, and is building with it."""
    builder = table.ana.get(table.url("party")).press("Build a character")
    builder = builder.press("Recalculate", name="Conceição", fight=4, body=3, ego=2)
    editor = builder.follow("Species: propose your own")
    back = editor.press("Propose it", modifiers(body=2, fight=1), name="Lobo-guará")
    assert back.path == builder.path
    table.key = named(table, "Lobo-guará").key
    table.builder = back.press("Recalculate", species=table.key)
    return table


def queue(table, person=None):
    return (person or table.referee).get(table.url("queue"))


def test_a_proposal_is_returned_revised_and_approved_and_the_draft_survives(lobo):
    table = lobo
    assert table.builder.value("body") == 5
    assert "awaits the referee's approval" in table.builder.press("Finish the build")

    page = table.referee.get(table.url("party")).follow("Review")
    assert "net +3; the samples run from 0 to +2" in page
    assert "Nothing is waiting" in page.press("Return", note="Too strong")

    page = table.ana.get(table.url("party")).follow("See why")
    assert "Returned: “Too strong”" in page
    page.follow("Revise").press("Propose it", modifiers(body=1, luck=1, ego=-1))
    assert "Earlier note: “Too strong”" in queue(table)
    queue(table).press("Approve")

    sheet = table.ana.get(table.builder.path).press("Finish the build")
    assert [sheet.value(key) for key in ("attack", "damage_cycle", "vitality")] == [20, 40, 5]


def test_the_referee_can_amend_and_approve_at_once(lobo):
    queue(lobo).follow("Amend").press("Save and approve", modifiers(body=1))
    entry = lobo.library[lobo.key]
    assert (entry.status, entry.effects[0].amount) == ("active", 1)
    assert lobo.ana.get(lobo.url("edit_entry", lobo.key)).status == 403


def test_a_proposal_changed_behind_the_referees_back_is_not_approved(lobo):
    seen = queue(lobo)
    lobo.ana.get(lobo.url("edit_entry", lobo.key)).press("Propose it", modifiers(body=99))
    assert "has changed since" in seen.press("Approve")
    assert lobo.library[lobo.key].status == "proposed"


def test_a_proposer_cannot_approve_hide_or_waive(lobo):
    editor = lobo.ana.get(lobo.url("edit_entry", lobo.key))
    editor.press("Propose it", approve="", hidden="on", status="active", description="Shy.")
    entry = lobo.library[lobo.key]
    assert (entry.status, entry.hidden, entry.description) == ("proposed", False, "Shy.")


def test_other_players_do_not_see_a_proposal(lobo):
    for name in ("library", "queue"):
        assert "Lobo" not in lobo.bia.get(lobo.url(name)).html
    for name in ("entry", "edit_entry", "copy_entry"):
        assert lobo.bia.get(lobo.url(name, lobo.key)).status == 404


def test_approving_brings_along_what_was_proposed_with_it(table):
    gift = rows("effects", {"type": "grant", "entry": "new:extension", "entry-new-name": "Stilts"})
    write(table.ana, table, "species", name="Heron", **gift)
    assert "also approves: Stilts" in queue(table)
    queue(table).press("Approve Heron")
    assert named(table, "Stilts").status == "active"


def test_a_name_that_clashes_with_a_hidden_one_is_the_referees_to_settle(prepared):
    write(prepared.ana, prepared, "weapon", name="widow's needle")
    assert "Choose another name" in queue(prepared).press("Approve")


def test_a_proposal_is_dropped_only_once_nobody_uses_it(lobo):
    assert "still used by Conceição" in queue(lobo, lobo.ana).press("Drop")
    lobo.builder.press("Recalculate", species="cat")
    queue(lobo, lobo.ana).press("Drop")
    assert lobo.key not in lobo.library
    lobo.ana.get(lobo.url("party")).press("Undo")
    assert lobo.key in lobo.library


def test_entries_that_arrive_with_a_character_wait_in_the_queue(table):
    elsewhere = Table().prepare()
    brisa = elsewhere.reload(elsewhere.brisa)
    action(Who.PLAYER)(lambda act: copy_character(act, brisa, act.member.id).id)(table.ana.member)
    assert {"Otter", "Duelist"} == {a.text for a in queue(table).select("h2 a")}


def test_someone_building_alone_writes_entries_that_need_no_approval(table):
    seat = personal_seat(table.ana.user, FENARIA)
    builder = table.ana.get(f"/c/{seat.campaign_id}/characters/{start_draft(seat)}/build/")
    back = builder.follow("Species: write your own").press("Save", name="Heron")
    assert back.path == builder.path
    assert "proposed" not in back.part("#species")
    assert "Edit" in back.follow("Heron")


def test_a_story_condition_is_confirmed_or_refunded_from_the_queue(prepared):
    table = prepared
    waiting = salt_road.ILSE.replace(picks=(Pick(entry="herb-lore"),))
    one, two = (table.add(table.bia, name, waiting) for name in ("Ivy", "Iris"))
    assert "Ivy's Herb Lore · Iris's Herb Lore" in table.referee.get(table.url("party"))
    queue(table).press("Confirm").press("Refund the pick")
    assert [pick.confirmed for pick in table.sheet(one).build.picks] == [True]
    assert table.sheet(two).build.picks == ()


@pytest.fixture
def asked(prepared):
    editor = prepared.ana.get(prepared.url("sheet", prepared.brisa)).follow("Ask to change")
    editor.press("Ask the referee", body=3, ego=1, reason="She has been rowing")
    return prepared


def test_a_finished_build_changes_only_when_the_referee_grants_it(asked):
    assert asked.sheet(asked.brisa)["body"] == 3
    page = queue(asked)
    assert "She has been rowing" in page
    assert "Body 3 → 4, Ego 2 → 1" in page
    page.press("Grant")
    page.press("Grant")
    assert (asked.sheet(asked.brisa)["body"], asked.reload(asked.brisa).name) == (4, "Brisa")
    assert not Rebuild.objects.exists()
    asked.referee.get(asked.url("party")).press("Undo")
    assert (asked.sheet(asked.brisa)["body"], Rebuild.objects.count()) == (3, 1)


def test_a_returned_request_reopens_as_it_was_asked(asked):
    queue(asked).press("Return", note="After the next session")
    assert "rowing" not in asked.bia.get(asked.url("party"))
    editor = queue(asked, asked.ana).follow("Revise")
    assert editor.value("body") == 4
    assert "After the next session" in editor
    editor.press("Ask the referee").press("Withdraw")
    assert "Nothing is waiting" in queue(asked)


def test_a_request_never_overwrites_a_later_change(asked):
    seen = queue(asked)
    asked.referee.get(asked.url("builder", asked.brisa)).press("Save the changes", luck=2)
    assert "has changed since" in seen.press("Grant")
    assert asked.sheet(asked.brisa)["luck"] == 3


def test_a_request_must_change_something(prepared):
    editor = prepared.ana.get(prepared.url("ask_rebuild", prepared.brisa))
    assert "Change something first" in editor.press("Ask the referee")


def test_an_imperial_build_is_asked_for_in_the_same_way(db):
    table = Table("imperial")
    draft = table.add(table.ana, "Draft", status="draft")
    build = table.campaign.system.surprise(table.sheet(draft), Random(1))
    hero = table.add(table.ana, "Vex", build)
    race = "gnome" if build.race != "gnome" else "human"
    table.ana.get(table.url("ask_rebuild", hero)).press("Ask the referee", race=race)
    queue(table).press("Grant")
    assert table.sheet(hero).build.race == race


def test_a_proposed_weapon_is_not_dropped_from_under_the_stash(table):
    write(table.ana, table, "weapon", name="Sling")
    belongings = salt_road.equipped(named(table, "Sling").key).belongings
    Stash.objects.create(campaign_id=table.id, belongings=belongings.to_json())
    assert "still used by the stash" in queue(table).press("Drop")
