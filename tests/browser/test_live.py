"""Open pages follow their campaign, and never at the cost of what somebody is doing."""

import subprocess
import sys
import threading
from contextlib import contextmanager, nullcontext

import pytest
from django.db import connection
from playwright.sync_api import expect

from campaigns.library.services.entries import save_entry
from campaigns.people.services.leaving import remove
from campaigns.people.services.membership import change_role
from campaigns.table.services.moves import hurt
from fenaria.games.fenaria.rolls.services import roll_test
from rules.fenaria.attempts import Terms
from rules.fenaria.entries import Condition
from tests.browser.looking import settled
from tests.browser.sleeping import asleep
from tests.proof.site import ROOT, Site

MOST_CHANGES = 600


@pytest.fixture
def sheet(prepared, open_page):
    """Ana's phone on Brisa's sheet, once it has shown that it is listening."""
    page = open_page(prepared.ana, prepared.url("sheet", prepared.brisa))
    # A stream that opened during the wound would name its topic again, with the next change.
    page.locator("html[data-present]").wait_for()
    wound(prepared)
    shows_damage(page, 1)
    return page


def wound(table):
    hurt(table.referee.member, table.brisa.id, 1)


def shows_damage(page, damage):
    expect(page.locator('[data-value="damage"]')).to_have_text(str(damage))


def roll_in_secret(table):
    roll_test(table.referee.member, [table.brisa.id], Terms(value="luck"), secret=True)


def requests_of(page):
    """But for pictures and fonts, which come when they will."""
    made = []
    page.on("request", lambda request: "/static/" in request.url or made.append(request.url))
    return made


@contextmanager
def busy_table(table):
    """Brisa's Luck is rolled over and over, so that her pages are always refreshing."""
    done = threading.Event()

    def keep_rolling():
        for _ in range(MOST_CHANGES):
            roll_test(table.referee.member, [table.brisa.id], Terms(value="luck"))
            if done.wait(0.08):
                break
        connection.close()

    roller = threading.Thread(target=keep_rolling)
    roller.start()
    try:
        yield
    finally:
        done.set()
        roller.join()


def refreshed(page):
    changes = page.locator("#page").get_attribute("data-changes")
    expect(page.locator("#page")).not_to_have_attribute("data-changes", changes)


def test_a_change_reaches_every_open_page_without_a_load(prepared, sheet, open_page):
    party, table = (
        open_page(prepared.spectator, prepared.url(each)) for each in ("party", "table")
    )
    loads = []
    for page in (sheet, party, table):
        page.on("load", loads.append)

    wound(prepared)
    expect(party.locator("#party")).to_contain_text("Damage 2")
    expect(table.locator("#others")).to_contain_text("Damage 2")
    roll_test(
        prepared.ana.member, [prepared.brisa.id], Terms(value="body", difficulty=9), dice=(2, 5)
    )
    for page in (sheet, party, table):
        expect(page.locator("#announcer")).to_have_text("Brisa tests Body. Success")
    save_entry(prepared.referee.member, Condition(key="dazed", name="Dazed"))
    expect(sheet.locator("#harm-more")).to_contain_text("Dazed")
    assert loads == []


def test_a_secret_roll_stirs_no_players_page(prepared, sheet, open_page):
    referee = open_page(prepared.referee, prepared.url("table"))
    requests = requests_of(sheet)
    roll_in_secret(prepared)
    expect(referee.locator("#log")).to_contain_text("Brisa tests Luck")
    wound(prepared)
    shows_damage(sheet, 2)
    assert len(requests) == 1


def test_a_sheet_passes_over_another_characters_wounds(prepared, sheet, open_page):
    party, requests = open_page(prepared.ana, prepared.url("party")), requests_of(sheet)
    hurt(prepared.bia.member, prepared.ilse.id, 3)
    expect(party.locator("#party")).to_contain_text("Damage 3")
    wound(prepared)
    shows_damage(sheet, 2)
    assert requests.count(sheet.url) == 1


def test_the_table_is_sent_anothers_wound_and_fetches_its_own(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("table"))
    page.evaluate(
        "patched = 0; fits = patchedPage; patchedPage = () => fits() && (patched++, fits()); 0"
    )
    page.get_by_role("textbox", name="Say something").fill("Half a thought")
    for total in range(1, 20):  # the first has no earlier rendering, and a slow one is given up
        hurt(prepared.bia.member, prepared.ilse.id, 1)
        expect(page.locator(f"#line-{prepared.ilse.id}")).to_contain_text(f"Damage {total}")
        expect(page.locator("#log [data-event]")).to_have_count(total)
        if page.evaluate("patched") == 2:
            break
    expect(page.locator("#announcer")).to_have_text("Ilse takes 1 damage")
    expect(page.get_by_role("textbox", name="Say something")).to_have_value("Half a thought")
    expect(page.locator("#talk")).to_have_css("position", "fixed")
    wound(prepared)
    expect(page.locator(f"#line-{prepared.brisa.id}")).to_contain_text("Damage 1")
    assert page.evaluate("patched") == 2


def test_a_patched_table_drops_an_undo_or_a_redo_that_has_lapsed(prepared, open_page, monkeypatch):
    def ilse_is_hurt():
        hurt(prepared.referee.member, prepared.ilse.id, 1)
        expect(page.locator(f"#line-{prepared.ilse.id}")).to_contain_text(f"Damage {next(totals)}")

    monkeypatch.setattr("campaigns.table.talk.panels.LOG_LINES", 3)
    page, totals = open_page(prepared.ana, prepared.url("table")), iter(range(1, 5))
    bar = page.locator("#undo-bar")
    hurt(prepared.ana.member, prepared.brisa.id, 2)
    ilse_is_hurt()
    ilse_is_hurt()
    expect(bar).to_contain_text("Undo: Brisa takes 2 damage")
    ilse_is_hurt()
    expect(bar).to_have_count(0)

    hurt(prepared.ana.member, prepared.brisa.id, 3)
    bar.get_by_role("button", name="Undo").click()
    expect(bar).to_contain_text("Redo: Brisa takes 3 damage")
    prepared.bia.post(prepared.url("say"), {"text": "Ouch"})  # the first after an undo has no patch
    expect(page.locator("#log")).to_contain_text("Ouch")
    ilse_is_hurt()
    expect(bar).to_have_count(0)


def test_a_phone_that_slept_catches_up(prepared, sheet):
    with asleep(sheet):
        wound(prepared)
        wound(prepared)
        shows_damage(sheet, 1)
    shows_damage(sheet, 3)


def test_a_lost_connection_is_shown_until_it_is_back(prepared, sheet):
    sheet.context.set_offline(True)
    wound(prepared)
    expect(sheet.locator("#link-strip")).to_contain_text("No connection")
    sheet.context.set_offline(False)
    expect(sheet.locator("#link-strip")).to_be_hidden()
    shows_damage(sheet, 2)


def test_a_refresh_that_fails_is_made_again(prepared, sheet):
    sheet.route(sheet.url, lambda route: route.abort(), times=1)
    wound(prepared)
    shows_damage(sheet, 2)


def test_a_removed_members_tab_stops(prepared, sheet):
    remove(prepared.referee.member, prepared.ana.seat_id)
    expect(sheet.get_by_role("heading", level=1)).to_have_text("There is nothing here")
    expect(sheet.locator("main")).to_contain_text("a copy of Brisa")
    expect(sheet.locator("[data-value]")).to_have_count(0)
    expect(sheet.locator("[data-stream]")).to_have_count(0)


@pytest.mark.parametrize("meanwhile", [nullcontext, asleep], ids=["awake", "asleep"])
def test_a_referee_who_steps_down_gets_a_players_page(prepared, open_page, meanwhile):
    change_role(prepared.referee.member, prepared.bia.seat_id, "referee")
    page = open_page(prepared.bia, prepared.url("table"))
    for _ in range(3):
        roll_in_secret(prepared)
    expect(page.locator("#log li", has_text="Brisa tests Luck")).to_have_count(3)
    with meanwhile(page):
        change_role(prepared.referee.member, prepared.bia.seat_id, "player")
    expect(page.locator("main")).not_to_contain_text("Brisa tests Luck")
    wound(prepared)
    expect(page.locator("#others")).to_contain_text("Damage 1")


def test_a_busy_table_takes_no_typing_caret_focus_or_scroll(prepared, sheet):
    sheet.get_by_role("radio", name="Story").check()
    sheet.get_by_text("Edit the story").click()
    biography = sheet.get_by_label("Biography")
    biography.fill("Born a storm.")
    for _ in "a storm.":
        biography.press("ArrowLeft")
    place = pytest.approx(biography.bounding_box(), abs=1)
    with busy_table(prepared):
        for word in ("on ", "a ferry ", "in "):
            sheet.keyboard.type(word)
            refreshed(sheet)
    expect(biography).to_be_focused()
    expect(biography).to_have_value("Born on a ferry in a storm.")
    assert biography.bounding_box() == place


def test_a_busy_table_takes_no_tap(prepared, sheet):
    amount, damage = sheet.get_by_label("Amount"), 1
    with busy_table(prepared):
        refreshed(sheet)
        for _ in range(6):
            amount.fill("2")
            sheet.get_by_role("button", name="Hurt").click(delay=150)
            shows_damage(sheet, damage := damage + 2)
            expect(amount).to_have_value("")
    settled(sheet)
    assert prepared.sheet(prepared.brisa).state.damage == 13


def test_pages_stay_fresh_under_runserver(prepared, open_page, tmp_path):
    with Site.of_the_suite(tmp_path) as server, server.log.open("w") as log:
        command = [sys.executable, "manage.py", "runserver", "--noreload", str(server.port)]
        server.process = subprocess.Popen(
            command, cwd=ROOT, env=server.environment, stdout=log, stderr=log
        )
        page = open_page(prepared.ana, server.ready().url + prepared.url("sheet", prepared.brisa))
        expect(page.locator("nav.tabs")).to_have_css("position", "fixed")
        page.get_by_label("Amount").fill("4")
        page.get_by_role("button", name="Hurt").click()
        shows_damage(page, 4)
        wound(prepared)
        shows_damage(page, 5)
        expect(page.locator("#notices")).to_be_empty()
        page.close()
