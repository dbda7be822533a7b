"""The first two evenings' rolls and fight, with everyone on their own phone."""

import pytest
from playwright.sync_api import expect

from characters.play.bestiary.services import save_beast
from characters.play.harm.services import hurt
from tests.browser.looking import look_over, settled
from tests.characters.play.fighting import CAPTAIN, expert, whole_party


@pytest.fixture
def party(table):
    return whole_party(table)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def count_taps(page):
    """The count lives in the document, so a page load would lose it."""
    page.evaluate("window.taps = 0; window.onpointerdown = () => taps++; null")


def type_dice(scope, dice):
    field = scope.get_by_placeholder("Use my dice")
    field.click()
    field.fill(dice)


def test_the_first_evenings_tests(party, open_page):
    ana = open_page(party.ana, party.url("sheet", party.brisa))
    rui = open_page(party.referee, party.url("table"))
    result = ana.locator("#result")

    count_taps(ana)
    ana.get_by_role("radio", name="Luck").click()
    press(ana, "Roll")
    expect(result).to_contain_text("+ Luck 2")
    assert ana.evaluate("taps") == 2

    count_taps(ana)
    ana.get_by_role("radio", name="Body").click()
    ana.get_by_label("Difficulty").fill("43")
    expect(ana.locator("#odds")).to_have_text("25% chance")
    type_dice(ana, "2 5")
    press(ana, "Roll")
    expect(result).to_contain_text("25 + Body 3 = 28")
    assert ana.evaluate("taps") == 3
    expect(ana.get_by_placeholder("Use my dice")).to_have_value("")
    press(ana, "Apply Swimming")
    expect(result).to_contain_text("Success")
    expect(rui.locator("#log")).to_contain_text("52 + Body 3 = 55 against 43")

    call = rui.locator("#call")
    call.get_by_label("Difficulty").fill("38")
    call.get_by_role("checkbox", name="Conceição").check()
    expect(call).to_contain_text("36% chance · 6% tie")
    press(rui, "Ask them to roll")
    caio = open_page(party.caio, party.url("table"))
    type_dice(caio.locator("#waiting"), "4 3")
    press(caio.locator("#waiting"), "Roll")
    expect(rui.locator("#waiting")).to_contain_text("Conceição tests Body. Tie")
    look_over(rui, "tie")
    press(rui, "It succeeds")
    expect(caio.locator("#result")).to_contain_text("Success")

    call.get_by_role("radio", name="Luck").check()
    call.get_by_label("Difficulty").fill("30")
    call.get_by_role("checkbox", name="Ilse").check()
    type_dice(call, "14")
    press(rui, "In secret")
    expect(rui.locator("#log")).to_contain_text("14 + Luck 2 = 16 against 30")

    ana.get_by_label("Amount").fill("many")
    press(ana, "Hurt")
    expect(ana.locator("#harm")).to_contain_text("Enter a whole number")
    ana.get_by_label("Amount").fill("7")
    press(ana, "Hurt")
    expect(caio.locator("#others")).to_contain_text("7 · cycle 30")
    assert "Ilse tests" not in caio.content()


def test_extensions_with_actions_work_at_a_tap(party, open_page):
    sage = expert(party, "1/2/9/2", "medicine", "acrobat", "land-on-your-feet", "beauty")
    page = open_page(party.ana, party.url("sheet", sage))
    page.get_by_label("Damage", exact=True).fill("50")
    type_dice(page, "56")
    press(page, "Land on Your Feet")
    expect(page.locator(".prompt")).to_contain_text("must test Vitality against 5")
    look_over(page, "feats")
    type_dice(page.locator("#roll"), "56")
    press(page, "Medicine")
    expect(page.locator("#damage h2")).to_have_text("Damage 10")


def test_the_second_evenings_fight(party, open_page):
    save_beast(party.referee.member, CAPTAIN)
    hurt(party.referee.member, party.ilse.id, 6)
    rui = open_page(party.referee, party.url("table"))
    caio, ana = (open_page(each, party.url("table")) for each in (party.caio, party.ana))

    def attack(page, name, target, dice, button="Attack"):
        move = page.locator("#move")
        expect(move).to_contain_text(f"{name}'s turn")
        move.get_by_role("radio", name=target).click()
        type_dice(move, dice)
        press(move, button)

    def vitality(name, difficulty, dice):
        prompt = rui.locator(".prompt", has_text=f"{name} must test Vitality against {difficulty}.")
        type_dice(prompt, dice)
        press(prompt, "Roll")

    def does(page, name, button="Pass"):
        expect(page.locator("#move")).to_contain_text(f"{name}'s turn")
        page.locator("#move").get_by_role("button", name=button).press("Enter")

    press(rui, "Add")
    expect(rui.locator("#order")).to_contain_text("Captain")
    rui.get_by_role("link", name="New NPC").click()
    rui.get_by_label("Name").fill("Bandit")
    numbers = {"Attack": 10, "Defense": 20, "Damage Cycle": 20, "Movement": 8, "Vitality": 3}
    for label, number in (numbers | {"How many": 4}).items():
        rui.get_by_label(label, exact=True).fill(str(number))
    look_over(rui, "npc")
    press(rui, "Save and add to the fight")
    bandits = [f"Bandit {n}" for n in range(1, 5)]
    order = caio.locator("#order b")
    expect(order).to_have_text(["Conceição", "Bruk", "Captain", "Brisa", *bandits, "Ilse"])

    attack(caio, "Conceição", "Bandit 3", "34")
    expect(rui.locator("#waiting")).to_contain_text("Bandit 3 must test")
    press(rui.locator("#table-heading"), "Undo Conceição hits Bandit 3 for 49")
    expect(rui.locator("#waiting")).to_be_empty()

    expect(caio.locator("#move")).to_be_visible()
    look_over(caio, "my-turn")
    count_taps(caio)
    attack(caio, "Conceição", "Bandit 1", "34")
    expect(caio.locator("#just-now")).to_contain_text("Conceição hits Bandit 1 for 49")
    assert caio.evaluate("taps") == 3
    vitality("Bandit 1", 29, "13")
    does(rui, "Bruk", "Ready a counter")
    attack(rui, "Captain", "Bruk", "66")
    vitality("Bruk", 31, "11")
    press(rui, "Confirm the death")
    attack(ana, "Brisa", "Bandit 2", "25")
    vitality("Bandit 2", 20, "35")
    attack(rui, "Bandit 2", "Ilse", "24")
    vitality("Ilse", 20, "12")
    attack(rui, "Bandit 3", "Conceição", "35")
    attack(rui, "Bandit 4", "Brisa", "23")

    attack(caio, "Conceição", "Captain", "45", "Grab")
    attack(ana, "Brisa", "Captain", "36")
    expect(rui.locator("#log")).to_contain_text("36 + Attack 35 against Defense 22")
    rui.locator("#order summary", has_text="Captain").click()
    look_over(rui, "fight")
    vitality("Captain", 16, "12")
    for name in ("Captain", *bandits[1:], "Conceição"):
        does(rui, name)
    does(ana, "Brisa", "Ready a counter")
    does(rui, "Captain")
    attack(rui, "Bandit 2", "Brisa", "14")
    vitality("Bandit 2", 55, "26")
    expect(ana.locator("#log")).to_contain_text("Brisa counters Bandit 2 for 35")
    expect(ana.locator("#just-now")).to_have_text("Bandit 2 faints")
    assert "Needle" not in ana.content()

    press(rui, "End fight")
    expect(ana.locator("#others")).to_contain_text("30 · cycle 10")


def test_an_encounter_is_prepared_and_forecast(party, open_page):
    save_beast(party.referee.member, CAPTAIN)
    page = open_page(party.referee, party.url("bestiary"))
    page.get_by_role("link", name="New encounter").click()
    page.get_by_label("Name").fill("The ford")
    for _ in range(2):
        press(page, "Raise Captain")
    look_over(page, "encounter")
    press(page, "Save and forecast")
    expect(page.locator("#method")).to_contain_text("1000 fights")
    look_over(page, "forecast")
    page.get_by_role("link", name="Bestiary").click()
    settled(page)
    look_over(page, "bestiary")
    press(page, "Run The ford")
    expect(page.locator("#order")).to_contain_text("Captain 2")
