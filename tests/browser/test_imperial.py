import pytest
from playwright.sync_api import expect

from fenaria.games.imperial.services.tallies import count
from rules.imperial.values import ATTRIBUTES
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over, settled
from tests.browser.stalling import stall
from tests.browser.using import open_step
from tests.imperial_cast import imperial_table


@pytest.fixture
def table(site):
    return imperial_table(attribute_price=10, skill_price=4)


def write(page, table, kind, name):
    page.goto(table.url("new_entry", kind))
    page.get_by_label("Name", exact=True).fill(name)


def add_effect(page, value, amount):
    page.get_by_label("Add an effect").select_option(label=f"{value} + or −…")
    page.get_by_label("By", exact=True).fill(str(amount))


def save(page):
    page.get_by_role("button", name="Save").click()
    page.wait_for_url(lambda address: "/new/" not in address)


def begin(page, name, race, attributes):
    page.get_by_role("button", name="Build a character").click()
    page.get_by_label("Name", exact=True).fill(name)
    open_step(page, "Origins")
    page.get_by_role("radio", name=race).check()
    page.get_by_label("Primary profession").select_option(label="Diver")
    open_step(page, "Attributes")
    for attribute, points in zip(ATTRIBUTES.values(), attributes, strict=True):
        page.get_by_label(str(attribute), exact=True).fill(str(points))
    open_step(page, "Talents")
    page.get_by_role("checkbox", name="Tide-born").check()
    page.locator("#spells > summary").click()
    page.get_by_role("checkbox", name="Still Water").check()


def finish(page):
    open_step(page, "Story")
    page.get_by_role("button", name="Finish the build").click()


def test_a_stonekin_and_a_fae_from_the_referees_entries_to_their_first_xp(table, open_page):
    referee = open_page(table.referee, table.url("party"), viewport=DESKTOP)
    write(referee, table, "profession", "Diver")
    add_effect(referee, "Swim", 2)
    save(referee)
    write(referee, table, "blessing", "Tide-born")
    referee.get_by_label("Cost in points").fill("3")
    add_effect(referee, "Spirit pool", 6)
    save(referee)
    write(referee, table, "spell", "Still Water")
    referee.get_by_label("Cast from").select_option(label="Spirit pool")
    referee.get_by_label("Energy that it costs").fill("9")
    referee.get_by_label("Drain, if any").select_option(label="Fortitude")
    expect(referee.locator("#reading")).to_contain_text("Drains Fortitude by 1")
    save(referee)

    ana = open_page(table.ana, table.url("party"))
    begin(ana, "Flint", "Stonekin", (4, 3, 4, 2, 4, 3, 2, 3, 2))
    open_step(ana, "Skills")
    ana.get_by_label("Athletics").fill("4")
    expect(ana.locator('[data-dice="athletics"]')).to_have_text("3d8")
    finish(ana)
    expect(ana.locator("#pool-arcane")).to_contain_text("none for Stonekin")
    ana.get_by_role("radio", name="Athletics").check()
    ana.get_by_role("button", name="Raise Successes needed").click()
    expect(ana.locator("#odds")).to_contain_text("68% to pass")
    ana.get_by_text("I rolled real dice").click()
    for face in (1, 7, 2):
        ana.get_by_role("button", name=f"A die shows {face}").click()
    expect(ana.get_by_label("Real dice")).to_have_value("1 7 2")
    look_over(ana, "imperial-check")
    ana.get_by_role("button", name="Roll").click()
    expect(ana.locator("#last-check")).to_contain_text("Critical failure")
    ana.get_by_role("link", name="Done").click()
    ana.get_by_role("radio", name="Swim").check()
    ana.get_by_role("link", name="Close").click()
    expect(ana.get_by_role("radio", name="Swim")).not_to_be_checked()

    bia = open_page(table.bia, table.url("party"))
    begin(bia, "Sedge", "Fae", (3, 1, 3, 4, 3, 4, 3, 3, 3))
    open_step(bia, "Origins")
    bia.get_by_label("Parent spirit").select_option(label="Reed spirit")
    settled(bia)
    look_over(bia, "imperial-builder")
    finish(bia)
    swim = bia.locator('#skills [data-dice="swim"]')
    expect(swim).to_have_text("2d8")
    bia.get_by_role("radio", name="Actions").check()
    bia.locator(".usable", has_text="Still Water").click()
    bia.get_by_role("button", name="Cast").click()
    expect(bia.locator('[data-energy="spirit"]')).to_have_text("24")
    bia.get_by_role("link", name="Done").click()
    bia.get_by_role("radio", name="Skills").check()
    expect(swim).to_have_text("1d8")

    referee.goto(table.url("end_session"))
    referee.get_by_label("XP for everyone", exact=True).fill("12")
    referee.get_by_role("button", name="Award 48 XP").click()
    expect(bia.locator("#spend")).to_contain_text("12 XP to spend")
    look_over(bia, "imperial-sheet")
    bia.get_by_role("link", name="Raise scores").click()
    bia.once("dialog", lambda dialog: dialog.accept())
    bia.get_by_role("button", name="4 XP Swim").click()
    expect(bia.locator("#purse")).to_contain_text("8 XP to spend")
    look_over(bia, "imperial-raise")


def test_a_fight_is_arranged_and_played_on_two_screens(table, open_page):
    referee = open_page(table.referee, table.url("table"), viewport=DESKTOP)
    ana = open_page(table.ana, table.url("table"))
    referee.get_by_role("button", name="Start without NPCs").click()
    referee.locator("#npcs").get_by_label("Name").fill("Smuggler")
    referee.locator("#npcs").get_by_label("How many").fill("2")
    referee.get_by_role("button", name="Add to the fight").click()
    referee.get_by_role("button", name="Move Smuggler 1 up").click()
    expect(ana.locator("#order .seat").nth(1)).to_contain_text("Smuggler 1")

    ana.get_by_role("radio", name="Check Basalt").check()
    ana.locator("#attempt").get_by_label("Skill").select_option("melee")
    ana.get_by_label("Real dice").fill("2345678")
    expect(ana.locator("#odds")).to_contain_text("7d10")
    referee.get_by_text("More Basalt").click()
    referee.locator(f"#seat-{table.basalt.id}").get_by_role(
        "button", name="Add", exact=True
    ).click()
    expect(ana.locator("#order")).to_contain_text("Wounds")
    expect(ana.get_by_label("Real dice")).to_have_value("2345678")
    look_over(ana, "imperial-table-check")

    ana.get_by_role("button", name="Roll").click()
    expect(referee.locator("#log")).to_contain_text("Basalt checks Melee: Success")
    ana.get_by_role("link", name="Done").click()
    ana.get_by_role("button", name="End turn").click()
    expect(referee.locator("#turn")).to_contain_text("It is Smuggler 1's turn")
    look_over(referee, "imperial-table")


def test_quick_taps_on_a_counter_all_count(table, open_page):
    count(table.ana.member, table.basalt.id, "Wounds", 1)
    page = open_page(table.ana, table.url("table"))
    button = page.get_by_role("button", name="Raise Wounds")
    stall(page, "**/count/", lambda: button.click(click_count=5)).continue_()
    expect(page.locator(".tally .n")).to_have_text("6")


def test_the_tray_starts_afresh_for_the_next_roller(table, open_page):
    page = open_page(table.referee, table.url("table"), viewport=DESKTOP)
    page.get_by_role("radio", name="Check Wren").check()
    page.locator("#attempt").get_by_label("Skill").select_option("athletics")
    page.locator("#attempt").get_by_label("Attribute").select_option("ego")
    page.get_by_role("button", name="Raise Penalty").click()
    settled(page)
    page.get_by_role("radio", name="Check Basalt").check()
    expect(page.locator("#attempt-tray-title")).to_have_text("Basalt: Athletics")
    expect(page.locator("#attempt").get_by_label("Attribute")).to_have_value("dexterity")
    expect(page.locator("#attempt").get_by_label("Penalty in ranks", exact=True)).to_have_value("0")
