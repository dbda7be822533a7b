from datetime import date

from playwright.sync_api import expect

from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.sessions.services import end_session
from fenaria.games.fenaria.levels.services import level_up
from rules.fenaria.build import Attributes
from rules.sheets import Pick
from tests import salt_road
from tests.browser.looking import look_over, settled
from tests.cast import Table
from tests.imperial_cast import BASALT, imperial_table


def chip(page, who, label):
    return page.get_by_role("group", name=who).get_by_role("radio", name=label, exact=True)


def two_evenings(table):
    table.conceicao = table.add(table.bia, "Conceição", salt_road.CONCEICAO)
    ids = (table.brisa.id, table.conceicao.id, table.ilse.id)
    for day, title, awards in ((5, "The Gate", (6, 5, 7)), (19, "The Captain", (5, 8, 4))):
        account = SessionDetails(date(2026, 3, day), title, "Bruk **fell** at the ford.")
        session = end_session(table.referee.member, account, dict(zip(ids, awards, strict=True)))
    return session


def stays_loaded(page):
    page.evaluate("window.sameDocument = true")
    return lambda: page.evaluate("window.sameDocument")


def test_everyone_sets_each_row_and_the_award_needs_no_further_load(prepared, open_page):
    table = prepared
    two_evenings(table)
    page = open_page(table.referee, table.url("end_session"))
    same_document = stays_loaded(page)
    chip(page, "Everyone", "4").check()
    chip(page, "Ilse", "9").check()
    expect(page.get_by_role("button", name="Award 17 XP")).to_be_visible()
    expect(chip(page, "Everyone", "4")).not_to_be_checked()
    expect(page.get_by_role("group", name="Ilse")).to_contain_text("11 → 20 XP · reaches level 3")
    chip(page, "Conceição", "Absent").check()
    settled(page)
    look_over(page, "end-session")

    chip(page, "Everyone", "2").check()
    expect(chip(page, "Ilse", "2")).to_be_checked()
    page.get_by_role("button", name="Award 4 XP").dblclick()
    expect(page.locator("#last-session")).to_contain_text("Session 3")
    assert page.url.endswith(table.url("party"))
    assert same_document()
    assert [table.reload(c).xp for c in (table.brisa, table.conceicao, table.ilse)] == [13] * 3


def test_a_correction_opens_over_the_ledger_and_offers_both_ways_out(prepared, open_page):
    table = prepared
    session = two_evenings(table)
    level_up(table.bia.member, table.conceicao.id, Attributes(fight=0, body=1, ego=3, luck=0))
    page = open_page(table.referee, table.url("ledger"))
    same_document = stays_loaded(page)
    page.locator(f"#session-{session}").get_by_role("button", name="8").click()
    expect(page.get_by_role("heading", name="Conceição")).to_be_focused()
    chip(page, "Conceição", "3").check()
    page.keyboard.type("Misread my notes", delay=20)
    adjust_xp(table.referee.member, table.ilse.id, 2, "A fine map")
    expect(page.locator("#adjustments")).to_contain_text("A fine map")
    expect(page.get_by_label("Reason")).to_be_focused()
    expect(page.locator(".correction")).to_contain_text("13 → 8 XP · drops to level 1")
    settled(page)
    look_over(page, "correction")

    page.get_by_role("button", name="Keep it as an advance").click()
    expect(page.locator("#corrections")).to_contain_text("Misread my notes")
    expect(page.locator(".correction")).to_have_count(0)
    assert same_document()
    look_over(page, "ledger")


def test_two_queued_level_ups_and_the_news_that_announced_them(prepared, open_page):
    table = prepared
    two_evenings(table)
    adjust_xp(table.referee.member, table.ilse.id, 9, "The ferry")
    page = open_page(table.bia, table.url("party"))
    page.get_by_text("Since you were last here").click()
    expect(page.locator("#news").get_by_text("The ferry")).to_be_visible()
    look_over(page, "party-news")
    page.get_by_role("link", name="Level up Ilse").click()
    page.wait_for_url("**/level-up/")
    same_document = stays_loaded(page)
    for attribute in ("Body", "Ego", "Ego", "Ego"):
        page.get_by_role("button", name=f"Raise {attribute}").click()
    page.get_by_role("checkbox", name="Medicine").check()
    expect(page.locator("#extensions h2")).to_contain_text("2 of 2")
    look_over(page, "level-up")
    page.get_by_role("button", name="Confirm level 2").click()

    expect(page.get_by_role("heading", name="Ilse reaches level 3")).to_be_in_viewport()
    expect(page.locator("#pinned")).to_contain_text("4 points left")
    page.get_by_role("button", name="Raise Luck").click()
    page.get_by_role("button", name="Confirm level 3").click()
    expect(page.locator("#to-spend")).to_contain_text("3 points to spend")
    assert same_document()

    adjust_xp(table.referee.member, table.ilse.id, 1, "Watched live")
    expect(page.locator("#news")).to_contain_text("Watched live")
    page.get_by_role("button", name="Got it").click()
    expect(page.locator("#news")).to_have_count(0)


def test_imperial_awards_are_typed(site, open_page):
    table = Table("imperial")
    for name in ("Kesh", "Oru"):
        table.add(table.ana, name, status="draft")
    table.campaign.characters.update(status="active")
    page = open_page(table.referee, table.url("end_session"))
    page.get_by_label("XP for everyone").press_sequentially("25")
    expect(page.get_by_label("XP for Oru")).to_have_value("25")
    page.get_by_role("group", name="Oru").get_by_role("checkbox", name="Absent").check()
    expect(page.get_by_role("button", name="Award 25 XP")).to_be_visible()


def test_a_deletion_shows_what_it_takes_and_a_past_sheet_what_overtook_it(prepared, open_page):
    table = prepared
    last = two_evenings(table)
    level_up(table.bia.member, table.conceicao.id, Attributes(fight=0, body=1, ego=3, luck=0))
    page = open_page(table.referee, table.campaign.sessions.first().get_absolute_url())
    page.get_by_text("Delete…").click()
    expect(page.locator("#deletion")).to_contain_text("Conceição has already spent 4 points")
    look_over(page, "delete-session")
    page.get_by_role("button", name="Delete, and undo the level-up").click()
    expect(page.locator("#ledger")).to_contain_text("1 · The Captain")

    page.goto(table.url("past_sheet", table.conceicao, last))
    expect(page.locator("#overtaken")).to_contain_text("the ledger now has 8 XP")
    look_over(page, "past-sheet-overtaken")


def test_an_imperial_rank_is_bought_under_a_penalty(site, open_page):
    table = imperial_table(skill_price=4, attribute_price=10)
    mole = table.add(table.ana, "Mole", BASALT.replace(picks=[Pick(entry="weak-eyes")]))
    table.award({mole: 20})
    page = open_page(table.ana, table.url("imperial_raise", mole))
    look_over(page, "raise-scores")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="12 XP Archery").click()
    expect(page.locator("#raise-archery")).to_contain_text("Archery 1 → 2")
    page.get_by_role("link", name="Back to the sheet").click()
    expect(page.locator("#balance")).to_have_text("20 XP earned · 12 spent · 8 left")
    look_over(page, "imperial-balance")
