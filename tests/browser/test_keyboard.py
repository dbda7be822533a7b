"""The main jobs with no pointer: nothing here clicks, and focus moves only by Tab."""

from playwright.sync_api import expect

from characters.play.fights.roster import add_npcs
from rules.fenaria.fighters import Npc
from tests.browser.conftest import DESKTOP
from tests.browser.looking import settled


def tab_to(control, key="Tab"):
    for _ in range(120):
        if control.evaluate("control => control === document.activeElement"):
            return
        control.page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {control}")


def press(control, *keys):
    tab_to(control)
    for key in keys or ["Enter"]:
        control.page.keyboard.press(key)


def test_a_character_is_built(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("party"), viewport=DESKTOP)
    press(page.get_by_role("button", name="Build a character"))
    page.wait_for_url("**/build/")
    press(page.get_by_role("radio").first, "ArrowRight")
    press(page.get_by_role("button", name="Raise Fight"), *["Space"] * 6)
    press(page.get_by_role("checkbox", name="Duelist"), "Space")
    press(page.get_by_label("Name"), *"Mel")
    settled(page)
    press(page.get_by_role("button", name="Finish the build"))
    expect(page.locator("#who")).to_contain_text("Cat-people")
    expect(page.locator("#extensions")).to_contain_text("Duelist")
    expect(page.get_by_role("heading", name="Mel")).to_be_focused()


def test_xp_is_awarded(prepared, open_page):
    page = open_page(prepared.referee, prepared.url("party"), viewport=DESKTOP)
    press(page.get_by_role("link", name="End session"))
    press(page.locator("[name=everyone]").first, *["ArrowRight"] * 4)
    press(page.get_by_role("button", name="Award 8 XP"))
    expect(page.locator("#party")).to_contain_text("4 XP")
    assert prepared.sheet(prepared.ilse).xp == 4


def test_a_fight_is_played(prepared, open_page):
    bandit = Npc(name="Bandit", attack=10, defense=20, damage_cycle=20, movement=8, vitality=3)
    add_npcs(prepared.referee.member, [(bandit, 1)])
    page = open_page(prepared.referee, prepared.url("table"), viewport=DESKTOP)

    press(page.locator("#move").get_by_role("radio", name="Bandit"), "Space")
    press(page.locator("#move").get_by_label("Use my dice"), *"34")
    press(page.locator("#move").get_by_role("button", name="Attack"))
    expect(page.locator("#log")).to_contain_text("Brisa hits Bandit for 34")
    press(page.locator(".prompt").get_by_label("Use my dice"), *"45", "Enter")
    expect(page.locator("#log")).to_contain_text("Bandit stays up")
    press(page.get_by_role("button", name="Pass"))
    expect(page.locator("#move")).to_contain_text("Ilse")
