"""The main jobs with no pointer: nothing here clicks, and focus moves only by Tab."""

from playwright.sync_api import expect

from fenaria.games.fenaria.fights.services.roster import add_npcs
from rules.fenaria.npcs import Npc
from tests.browser.conftest import DESKTOP
from tests.browser.looking import settled
from tests.imperial_cast import imperial_table

# An unseen radio button or checkbox lends its ring to its label.
FOCUS_IS_SEEN = """() => {
    const focused = document.activeElement;
    const ringed = focused.matches(".chip input") ? focused.nextElementSibling
        : focused.closest(".tile, .skill, .choice, .die-picker label, .swatches label") ?? focused;
    const { outlineStyle, outlineWidth } = getComputedStyle(ringed);
    return focused !== document.body && outlineStyle !== "none" && outlineWidth !== "0px";
}"""


def tab_to(control, key="Tab"):
    element = control.element_handle()
    for _ in range(120):
        if element.evaluate("control => control === document.activeElement"):
            return
        control.page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {control}")


def follow(control):
    tab_to(control)
    with control.page.expect_navigation():
        control.page.keyboard.press("Enter")


def press(control, *keys, by="Tab"):
    """The focus must be in sight before the keys, and again once the page has answered them."""
    page = control.page
    tab_to(control, by)
    assert page.evaluate(FOCUS_IS_SEEN), f"No ring on {control}"
    for key in keys or ["Enter"]:
        page.keyboard.press(key)
    settled(page)
    assert page.evaluate(FOCUS_IS_SEEN), f"The focus is lost after {control}"


def test_a_character_is_built(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("party"), viewport=DESKTOP)
    follow(page.get_by_role("button", name="Build a character"))
    press(page.get_by_role("radio").first, "ArrowRight")
    press(page.get_by_role("button", name="Raise Fight"), *["Space"] * 6)
    press(page.get_by_role("checkbox", name="Duelist"), "Space")
    press(page.get_by_label("Name"), *"Mel")
    press(page.get_by_role("button", name="Finish the build"))
    expect(page.locator("#who")).to_contain_text("Cat-people")
    expect(page.locator("#extensions")).to_contain_text("Duelist")
    expect(page.get_by_role("heading", name="Mel")).to_be_focused()


def test_xp_is_awarded(prepared, open_page):
    page = open_page(prepared.referee, prepared.url("party"), viewport=DESKTOP)
    follow(page.get_by_role("link", name="End session"))
    press(page.locator("[name=everyone]").first, *["ArrowRight"] * 4)
    press(page.get_by_role("button", name="Award 8 XP"))
    expect(page.locator("#party")).to_contain_text("4 XP")
    assert prepared.sheet(prepared.ilse).xp == 4


def test_a_fight_is_played(prepared, open_page):
    bandit = Npc(name="Bandit", attack=10, defense=20, damage_cycle=20, movement=8, vitality=3)
    add_npcs(prepared.referee.member, [(bandit, 1)])
    page = open_page(prepared.referee, prepared.url("table"), viewport=DESKTOP)

    press(page.locator("#move").get_by_role("radio", name="Bandit"), "Space")
    press(page.locator("#move").get_by_text("I rolled real dice"), "Enter", *"34")
    press(page.locator("#move").get_by_role("button", name="Attack"), by="Shift+Tab")
    expect(page.locator("#log")).to_contain_text("Brisa hits Bandit for 34")
    press(page.locator(".prompt").get_by_text("I rolled real dice"), "Enter", *"45", "Enter")
    expect(page.locator("#log")).to_contain_text("Bandit stays up")
    press(page.get_by_role("button", name="Pass"))
    expect(page.locator("#move")).to_contain_text("Ilse")
    press(page.get_by_role("button", name="End fight"), by="Shift+Tab")
    expect(page.get_by_role("heading", level=1)).to_have_text("Table")


def test_an_imperial_character_is_built_fights_and_earns_xp(site, open_page):
    table = imperial_table()
    page = open_page(table.referee, table.url("party"), viewport=DESKTOP)
    follow(page.get_by_role("button", name="Build a character"))
    press(page.get_by_role("radio").first, "Space")
    for attribute, score in (("Strength", 9), ("Intelligence", 7), ("Presence", 5)):
        press(page.get_by_label(attribute, exact=True), str(score))
    press(page.get_by_label("Athletics"), "3")
    press(page.get_by_label("Name"), *"Mel")
    press(page.get_by_role("button", name="Finish the build"))
    expect(page.get_by_role("heading", name="Mel")).to_be_focused()

    follow(page.get_by_role("link", name="Table", exact=True))
    press(page.get_by_role("button", name="Start without NPCs"))
    check = page.get_by_role("radio").first
    press(check, "Space")
    press(page.get_by_role("button", name="Roll", exact=True))
    expect(page.locator("#log")).to_contain_text(" checks ")
    expect(check).to_be_focused()
    turn = page.locator("#turn b.grow").inner_text()
    press(page.get_by_role("button", name="End turn"), by="Shift+Tab")
    expect(page.locator("#turn b.grow")).not_to_have_text(turn)

    page.goto(table.url("end_session"))
    press(page.get_by_label("XP for everyone"), "7")
    press(page.get_by_role("button", name="Award 21 XP"))
    expect(page.locator("#party")).to_contain_text("7 XP")
