"""The main tabs, shown at once from their copies, and dice that move before the answer."""

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from campaigns.people.services.leaving import remove
from campaigns.table.services.moves import hurt
from tests.browser.looking import settled
from tests.browser.using import READY, damage, go_to, heading, strip, take_damage, tap


@pytest.fixture
def party(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("party"), installs=True)
    page.evaluate(READY, [prepared.url(each) for each in ("my_sheet", "table", "library")])
    page.evaluate("window.sameDocument = true")
    return page


def hold(page, address):
    held = []
    page.route(f"**{address}", lambda route: held.append(route), times=1)
    return held


def let_go(page, held):
    while not held:
        page.wait_for_timeout(10)
    held.pop().continue_()


def test_a_tab_shows_before_its_answer_and_back_returns_to_the_place(prepared, party):
    hurt(prepared.referee.member, prepared.brisa.id, 4)
    held = hold(party, prepared.url("my_sheet"))
    go_to(party, "Sheet")
    heading(party).to_be_focused()
    heading(party).to_have_text("Brisa")
    expect(party).to_have_title("Brisa · Fenária")
    expect(party.locator("#announcer")).to_have_text("Brisa · Fenária")
    expect(party.locator('[data-value="damage"]')).to_have_text("0")
    assert party.url.endswith(prepared.url("sheet", prepared.brisa))
    let_go(party, held)
    expect(party.locator('[data-value="damage"]')).to_have_text("4")

    party.get_by_role("radio", name="Extensions").check()
    party.evaluate("scrollTo(0, 200)")
    go_to(party, "Library")
    heading(party).to_have_text("Library")
    assert party.evaluate("scrollY") == 0
    party.go_back()
    expect(party.get_by_role("radio", name="Extensions")).to_be_checked()
    expect(party.locator("nav.tabs").get_by_role("link", name="Library")).to_be_focused()
    assert party.evaluate("scrollY") == 200
    hurt(prepared.referee.member, prepared.brisa.id, 1)
    expect(party.locator('[data-value="damage"]')).to_have_text("5")
    party.go_forward()
    heading(party).to_have_text("Library")
    assert party.evaluate("window.sameDocument")


def test_a_tap_on_a_copy_counts_only_if_the_page_has_not_changed_under_it(prepared, party):
    hurt(prepared.referee.member, prepared.brisa.id, 9)
    for outcome in ("out of date", ""):
        held = hold(party, prepared.url("my_sheet"))
        go_to(party, "Sheet")
        tap(party, "Rest")
        assert damage(prepared) == 9
        let_go(party, held)
        expect(party.locator("[data-stale]")).to_have_count(0)
        settled(party)
        expect(party.locator("#notices")).to_contain_text(outcome)
        go_to(party, "Home")
        heading(party).to_have_text("Salt Road")
    assert damage(prepared) < 9


def test_taps_that_may_wait_are_held_on_a_copy_too_with_what_was_typed(prepared, party):
    hurt(prepared.referee.member, prepared.brisa.id, 9)
    for outcome, total in (("out of date", 9), ("", 9 + 2 + 3)):
        held = hold(party, prepared.url("my_sheet"))
        go_to(party, "Sheet")
        take_damage(party, 2)
        take_damage(party, 3)
        go_to(party, "Home")  # which waits for them
        assert damage(prepared) == 9
        let_go(party, held)
        if outcome:
            expect(party.locator("#notices")).to_contain_text(outcome)
            expect(party.get_by_label("Amount")).to_have_value("3")
            go_to(party, "Home")
        heading(party).to_have_text("Salt Road")
        settled(party)
        assert damage(prepared) == total


def test_a_tap_that_is_held_waits_in_the_queue_once_the_link_is_down(prepared, party):
    hold(party, prepared.url("my_sheet"))
    go_to(party, "Sheet")
    take_damage(party, 2)
    party.context.set_offline(True)
    strip(party).to_contain_text("Waiting: 1")
    party.context.set_offline(False)
    expect(party.locator('[data-value="damage"]')).to_have_text("2")


def test_a_plain_form_on_a_page_that_back_brings_waits_until_it_is_current(prepared, open_page):
    remove(prepared.referee.member, prepared.ana.seat_id)
    page = open_page(prepared.ana, "/")
    page.goto("/about/")
    held = []
    page.route(
        "/", lambda to: to.continue_() if to.request.is_navigation_request() else held.append(to)
    )
    page.go_back()
    expect(page.locator("[data-stale]")).to_have_count(1)
    tap(page, "Dismiss")
    assert page.evaluate("heldTaps.length") == 1
    let_go(page, held)
    expect(page.locator("main")).not_to_contain_text("A referee removed you")


def test_dice_move_until_the_answer_brings_their_faces(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("sheet", prepared.brisa))
    page.get_by_role("radio", name="Body").check()
    expect(page.locator("#roll-tray-title")).to_have_text("Body test")
    held = hold(page, prepared.url("roll", prepared.brisa))
    tap(page, "Roll")
    assert page.locator(".tumbling .die").count() == 2
    sheet = hold(page, "/?rolled=*")
    let_go(page, held)
    expect(page.locator("#result .verdict")).to_be_visible()
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator(".tumbling")).to_have_count(0)
    expect(page.locator("#roll-tray")).to_be_hidden()

    # The result came ahead of its page, which must not bring it back once it is closed.
    page.get_by_role("link", name="Done").click()
    plain = hold(page, prepared.url("sheet", prepared.brisa))
    let_go(page, sheet)
    expect(page.locator("main")).to_contain_text("Brisa tests Body")
    assert page.locator("#result").count() == 0
    let_go(page, plain)


def test_enter_sends_a_message_before_the_tables_own_script_has_come(prepared, party):
    party.evaluate("script => scriptsRun.add(script)", static("js/talk.js"))  # so it never does
    go_to(party, "Table")
    heading(party).to_have_text("Table")
    settled(party)
    party.locator("#talk-text").fill("Good evening")
    party.keyboard.press("Enter")
    expect(party.locator("#log .happening")).to_contain_text("Good evening")
    assert not party.locator("script[src*=talk]").count()
