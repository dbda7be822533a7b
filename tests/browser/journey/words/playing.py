"""Tests and turns, always with real dice."""

from playwright.sync_api import expect

from tests.browser.journey.words.screen import holding
from tests.browser.looking import settled


def tap_dice(person, dice, at):
    """Unfolding is a tap. Choosing faces counts as typing."""
    folded = person.page.locator(f"{at} .real-dice:not([open]) summary")
    expect(person.page.locator(f"{at} .real-dice")).to_be_visible()
    if folded.count():
        person.tap(folded)
    for place, face in enumerate(dice.replace(" ", "")):
        person.page.locator(f"{at} .die-picker").nth(place).locator(f'[value="{face}"]').check()


def roll(person, dice, button="Roll", at="#roll"):
    tap_dice(person, dice, at)
    person.press(button, at)


def roll_test(player, attribute, difficulty, dice, *switches):
    """Setting the difficulty is the referee's part, so it is left out of the count."""
    with player.needs_at_most(taps=3 + len(switches), loads=0):
        player.choose(attribute, "#attributes")
        player.field("Difficulty", "#roll").fill(str(difficulty))
        for switch in switches:
            player.tick(switch, "#roll")
        roll(player, dice)


def open_action(person, title):
    person.tap(person.page.locator(".usable", has_text=title))


def put_the_dice_away(person):
    person.tap(person.page.locator("#result").get_by_role("link", name="Done"))
    settled(person.page)


def has_the_turn(person, name):
    person.sees(f"{name}'s turn", at="#move h2")


def attack(person, name, target, dice, button="Attack"):
    has_the_turn(person, name)
    with person.needs_at_most(taps=3, loads=0):
        person.choose(target, "#move")
        roll(person, dice, button, "#move")


def take_turn(person, name, button):
    has_the_turn(person, name)
    person.press(button, "#move")


def roll_vitality(person, name, difficulty, dice):
    roll(person, dice, at=holding(".prompt", f"{name} must test Vitality against {difficulty}."))


def line_of(name):
    return f'.fighter:has(b:text-is("{name}"))'


def has_meter(person, name, damage):
    expect(person.page.locator(f"{line_of(name)} .damage .n")).to_have_text(f"Damage {damage}")


def in_order(person, *names):
    expect(person.page.locator("#order .glance b")).to_have_text(list(names))
