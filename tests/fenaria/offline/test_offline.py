"""The server's part in offline use. `tests/browser/test_offline.py` has the browser's."""

import json
import re

import pytest

from campaigns.journal.models import Event
from campaigns.people.services.leaving import remove
from campaigns.table.models import Roll
from tests.cast import Person, Table
from tests.imperial_cast import imperial_table

AHEAD = {"HX-Request": "true", "X-Visit": "ahead"}


def test_the_frame_and_the_worker_are_the_same_for_everybody(table, visitor):
    for address in ("/offline/", "/service-worker.js"):
        assert table.ana.get(address).html == visitor.get(address).html


def test_every_file_that_the_worker_installs_is_there(visitor):
    site = json.loads(re.search("const SITE = (.*);", visitor.get("/service-worker.js").html)[1])
    assert {visitor.get(each).status for each in site["files"]} == {200}
    assert any(each.endswith(".woff2") for each in site["files"])


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_every_main_tab_and_the_rules_are_kept(db, system):
    table = Table().prepare() if system == "fenaria" else imperial_table()
    for person in (table.ana, table.referee):
        tabs = person.get(table.url("party")).select("nav.tabs a:not(.wide)")
        for address in ("/", table.url("rules"), *(each["href"] for each in tabs)):
            assert person.get(address, headers=AHEAD).select("#page[data-keeps]"), address


def test_nothing_is_kept_of_an_invitation_or_a_view_as_player(prepared):
    referee = prepared.referee
    assert not referee.get(prepared.url("invite")).select("[data-keeps]")
    referee.post(prepared.url("view_as_player"), {"seat": prepared.ana.seat_id})
    party = referee.get(prepared.url("party"))
    assert "Viewing as Ana" in party
    assert not party.select("#page[data-keeps], #page[data-edition]")


def test_a_page_fetched_ahead_marks_nothing_as_read(prepared):
    sheet = prepared.url("sheet", prepared.brisa)
    prepared.referee.get(sheet).press("Save the story", biography="Born in a storm.")
    prepared.ana.get(sheet, headers=AHEAD)
    assert prepared.ana.member.bookmarks == {}
    prepared.ana.get(sheet, headers=AHEAD | {"X-Visit": "opening"})
    assert prepared.brisa.id in prepared.ana.member.bookmarks


def test_only_a_lost_seat_is_word_to_forget_a_campaign(table):
    party = table.url("party")
    assert "X-Lost-Seat" not in Person("Zé").get(party).response
    assert "X-Lost-Seat" not in table.ana.get(table.url("sheet", "0" * 16)).response
    remove(table.referee.member, table.ana.seat_id)
    assert table.ana.get(table.url("library")).response["X-Lost-Seat"] == party
    assert table.ana.get("/").select_one("[data-lost-seat]")["data-lost-seat"] == party


def test_leaving_and_deleting_are_word_too_but_need_no_dismissing(table):
    party = table.url("party")
    table.ana.post(table.url("leave"))
    assert "You left Salt Road." in table.ana.get(party)
    table.referee.post(table.url("delete_campaign"), {"name": "Salt Road"})
    for person in (table.ana, table.referee):
        assert person.get(party).response["X-Lost-Seat"] == party
        assert person.get("/").select_one("[hidden][data-lost-seat]")["data-lost-seat"] == party


def test_the_scripts_are_told_who_is_signed_in_and_who_signed_out(table):
    table.ana.get("/")
    cookies = table.ana.client.cookies
    assert (cookies["person"].value, "signed_out" in cookies) == (table.ana.user.pk, False)
    table.ana.post("/accounts/logout/")
    cookies = table.ana.client.cookies
    assert (cookies["person"].value, cookies["signed_out"].value) == ("", table.ana.user.pk)


def test_a_test_takes_the_faces_that_were_thrown_offline(prepared):
    values = {"value": "body", "difficulty": 20, "thrown": "d6 2 5"}
    prepared.ana.post(prepared.url("roll", prepared.brisa), values)
    assert Roll.objects.get().definition["dice"] == [2, 5]
    assert "Thrown offline, by the browser" in prepared.bia.get(prepared.url("table"))


@pytest.mark.parametrize(
    "thrown", ["d6 0 5", "d6 2 7", "d6", "2 5", "d6 \uff12 5", "d6" + " 1" * 101]
)
def test_faces_that_no_die_has_are_refused(prepared, thrown):
    page = prepared.ana.post(
        prepared.url("roll", prepared.brisa), {"value": "body", "thrown": thrown}
    )
    assert "cannot be read" in page
    assert not Roll.objects.exists()


def test_a_check_whose_dice_have_changed_since_is_refused(db):
    table = imperial_table()
    address, events = table.url("imperial_attempt", table.basalt), Event.objects.count()
    page = table.ana.post(address, {"what": "athletics", "thrown": "d8 8 8 8 8"})
    assert "This roll no longer takes 4d8" in page
    assert Event.objects.count() == events
    table.ana.post(address, {"what": "athletics", "thrown": "d8 8 1 4"})
    assert Roll.objects.get().definition["roll"]["faces"] == [8, 1, 4]
    assert "Thrown offline, by the browser" in table.bia.get(table.url("table"))


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_a_result_can_come_ahead_of_its_page_and_a_repeat_gets_both(db, system):
    table = Table().prepare() if system == "fenaria" else imperial_table()
    hers = table.campaign.characters.get(player=table.ana.seat_id)
    address = table.url("roll" if system == "fenaria" else "imperial_attempt", hers)
    values = {"value": "body", "what": "athletics", "once": "a"}
    headers = {"HX-Request": "true", "X-Result-First": "1"}
    first, again = (table.ana.post(address, values, headers=headers) for _ in range(2))
    assert (first.select("#page"), Roll.objects.count()) == ([], 1)
    assert first.part("#result") == again.part("#page #result")
    assert first.response["HX-Replace-Url"] == again.response["HX-Replace-Url"]
