"""Leaving a page while a slow connection is still carrying what was done on it."""

import pytest
from playwright.sync_api import expect

from tests.browser import stalling
from tests.browser.looking import settled


@pytest.fixture
def awarding(prepared, open_page):
    page = open_page(prepared.referee, prepared.url("end_session"))
    page.locator("#award-everyone").get_by_role("radio", name="7").check()
    expect(page.get_by_role("button", name="Award 14 XP")).to_be_visible()
    settled(page)
    return page


def stall(page, control):
    return stalling.stall(page, page.url, control.click)


def button(page, name):
    return page.get_by_role("button", name=name)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click(no_wait_after=True)


def test_a_link_waits_for_the_taps_that_came_before_it(builder):
    first = stall(builder, button(builder, "Raise Body"))
    button(builder, "Raise Ego").click()
    follow(builder, "See the sheet")
    expect(builder.locator("#notices")).to_have_text("Saving…")
    with builder.expect_navigation():
        first.continue_()
    for key in ("body", "ego"):
        expect(builder.locator(f'[data-value="{key}"]')).to_have_text("2")


def test_a_link_is_forgotten_by_whoever_carries_on(builder):
    first = stall(builder, button(builder, "Raise Body"))
    button(builder, "Raise Ego").click()
    follow(builder, "Home")
    builder.get_by_label("Name").fill("Marola")
    expect(builder.locator("#notices")).to_be_empty()
    first.continue_()
    settled(builder)
    builder.reload()
    expect(builder.get_by_label("Ego", exact=True)).to_have_value("2")


def test_a_link_goes_once_an_award_has_landed(awarding):
    award = stall(awarding, button(awarding, "Award 14 XP"))
    follow(awarding, "Ledger")
    award.continue_()
    expect(awarding.locator("#totals")).to_contain_text("7")


def test_a_link_stays_when_the_award_fails(awarding):
    award = stall(awarding, button(awarding, "Award 14 XP"))
    follow(awarding, "Ledger")
    award.abort()
    button(awarding, "Try again").click()
    expect(awarding.locator("#last-session")).to_contain_text("Session 1")


def test_a_link_stays_when_an_entry_is_refused(prepared, open_page):
    page = open_page(prepared.referee, prepared.url("new_entry", "extension"))
    page.get_by_label("Name", exact=True).fill("Duelist")
    expect(page.locator("#reading")).to_contain_text("Duelist")
    settled(page)
    save = stall(page, button(page, "Save"))
    follow(page, "Home")
    save.continue_()
    expect(page.locator("#notices")).to_be_empty()
    expect(page.get_by_label("Name", exact=True)).to_have_attribute("aria-invalid", "true")


def test_a_link_does_not_wait_for_a_preview(awarding):
    stall(awarding, awarding.locator("#award-everyone").get_by_role("radio", name="3"))
    follow(awarding, "Ledger")
    expect(awarding.locator("#ledger")).to_contain_text("No sessions yet")
