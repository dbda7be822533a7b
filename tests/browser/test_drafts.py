"""What is typed and not yet saved comes back, with no question on leaving: iPhones ask none."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.people.services.leaving import remove
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over, settled
from tests.browser.using import tap


@pytest.fixture
def noting(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("sheet", prepared.brisa))
    page.get_by_role("radio", name="Story").check()
    page.locator("#private_notes summary").click()
    notes(page).fill("The ferryman lies.")
    return page


def notes(page):
    return page.locator("#private_notes textarea")


def leave_and_return(page):
    address = page.url
    page.goto("/about/")
    page.goto(address)
    settled(page)


def stored(page):
    return page.evaluate("JSON.stringify(localStorage)")


def test_notes_come_back_until_they_are_saved(prepared, noting):
    leave_and_return(noting)
    expect(notes(noting)).to_be_visible()
    expect(notes(noting)).to_have_value("The ferryman lies.")
    look_over(noting, "draft-restored")
    tap(noting, "Save the notes")
    expect(noting.locator("#private_notes .prose")).to_have_text("The ferryman lies.")
    assert stored(noting) == "{}"


def test_a_draft_can_be_discarded(noting):
    leave_and_return(noting)
    noting.once("dialog", lambda question: question.accept())
    with noting.expect_navigation():
        tap(noting, "Discard")
    expect(notes(noting)).to_have_value("")
    assert stored(noting) == "{}"


def test_a_draft_never_overwrites_what_was_saved_meanwhile(prepared, noting):
    sheet = prepared.url("sheet", prepared.brisa)
    noting.goto("/about/")
    prepared.ana.get(sheet).press("Save the notes", text="From the laptop.")
    noting.goto(sheet)
    tap(noting, "Save the notes")
    expect(noting.get_by_role("alert")).to_contain_text("From the laptop.")
    prepared.referee.get(sheet).press("Hurt", amount=1)
    expect(noting.locator('[data-value="damage"]')).to_have_text("1")
    tap(noting, "Keep mine")
    expect(noting.locator("#private_notes .prose")).to_have_text("The ferryman lies.")


def test_an_entry_comes_back_with_its_rows_until_it_is_cancelled(table, open_page):
    page = open_page(table.referee, table.url("new_entry", "extension"))
    page.get_by_label("Name").fill("Duelist")
    for amount, value in ((10, "Attack"), (5, "Defense")):
        page.get_by_label("Add an effect").select_option(label=f"{value} + or −…")
        settled(page)
        page.get_by_label("By", exact=True).last.fill(str(amount))
    for _ in range(2):
        leave_and_return(page)
        expect(page.get_by_label("Name")).to_have_value("Duelist")
        expect(page.locator("#reading")).to_contain_text("Attack +10")
        expect(page.locator("#reading")).to_contain_text("Defense +5")
    with page.expect_navigation():
        page.get_by_role("link", name="Cancel").click()
    assert stored(page) == "{}"


def test_a_changed_build_comes_back_and_is_then_saved(prepared, open_page):
    ego = prepared.sheet(prepared.brisa)["ego"]
    page = open_page(prepared.referee, prepared.url("builder", prepared.brisa), viewport=DESKTOP)
    tap(page, "Raise Ego")
    leave_and_return(page)
    expect(page.locator('[data-value="ego"]')).to_have_text(str(ego + 1))
    assert prepared.sheet(prepared.brisa)["ego"] == ego
    tap(page, "Save the changes")
    expect(page.locator("#in-a-fight")).to_be_visible()
    assert (prepared.sheet(prepared.brisa)["ego"], stored(page)) == (ego + 1, "{}")


def test_a_biography_too_long_to_save_is_kept(builder):
    builder.get_by_label("Biography").fill("a" * 20_001)
    settled(builder)
    leave_and_return(builder)
    expect(builder.get_by_label("Biography")).to_have_value("a" * 20_001)


def test_a_secret_is_never_stored(table, open_page):
    page = open_page(table.referee, table.url("discord"))
    page.locator("#webhook input:not([type=hidden])").fill("s3cret")
    page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    tap(page, "Connect")
    expect(page.locator("#notices")).to_contain_text("Not saved")
    assert stored(page) == "{}"


def test_signing_out_clears_the_drafts(noting):
    noting.goto(reverse("account_logout"))
    assert "ferryman" in stored(noting)
    with noting.expect_navigation():
        tap(noting, "Sign out")
    assert stored(noting) == "{}"


def test_a_removed_players_tab_keeps_no_draft(prepared, noting):
    remove(prepared.referee.member, prepared.ana.seat_id)
    expect(notes(noting)).to_have_count(0)
    assert stored(noting) == "{}"
