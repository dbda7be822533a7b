"""Tests and turns, always with real dice."""

import re

from playwright.sync_api import expect

from tests.browser.journey.words.screen import holding

DICE = "Use my dice: both faces, such as 2 5"


def roll(person, dice, button="Roll", at="#roll"):
    person.type(DICE, dice, at)
    person.press(button, at)


def roll_test(player, attribute, difficulty, dice, *edges):
    player.type("Difficulty", difficulty, "#roll")
    with player.needs_at_most(taps=3 + len(edges), loads=0):
        player.choose(attribute, "#attributes")
        for edge in edges:
            player.tick(edge, "#edges")
        roll(player, dice)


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
    expect(person.page.locator(f"{line_of(name)} .meter")).to_have_text(re.compile(f"^{damage} ·"))


def in_order(person, *names):
    expect(person.page.locator("#order .glance b")).to_have_text(list(names))
