"""The second evening's three rounds against the Captain and his Bandits."""

from playwright.sync_api import expect

from tests.browser.journey.words.keeping import open_part
from tests.browser.journey.words.playing import (
    attack,
    has_meter,
    in_order,
    line_of,
    put_the_dice_away,
    roll_vitality,
    take_turn,
)
from tests.browser.sleeping import asleep

BANDITS = ("Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4")


def write_npc(rui, name, *numbers):
    rui.follow("New NPC")
    rui.type("Name", name)
    labels = ("Attack", "Defense", "Damage Cycle", "Movement", "Vitality")
    for label, number in zip(labels, numbers, strict=True):
        rui.type(label, number)


def send_in_the_foes(rui):
    rui.go_to("Table")
    write_npc(rui, "Captain", 35, 45, 40, 16, 8)
    rui.select("Weapon", "Widow's Needle")
    rui.press("Save and add to the fight")
    write_npc(rui, "Bandit", 10, 20, 20, 8, 3)
    rui.type("How many", 4)
    rui.press("Save and add to the fight")


def first_round(rui, ana, caio, davi):
    attack(caio, "Conceição", "Bandit 1", "3 4")
    caio.sees("Conceição hits Bandit 1 for 49", at="#just-now")
    roll_vitality(rui, "Bandit 1", 29, "1 3")
    rui.sees("Bandit 1 faints", at="#log")

    take_turn(davi, "Bruk", "Ready a counter")

    attack(rui, "Captain", "Ilse", "6 6")  # the wrong target
    rui.sees("Poisoned", at=f"{line_of('Ilse')} .glance")
    rui.sees("Ilse must test Vitality", at="#held")
    with rui.needs_at_most(taps=1, loads=0):
        rui.press("Undo: Captain hits Ilse for 101", "#undo-bar")
    has_meter(rui, "Ilse", 6)
    rui.no_longer_sees("Poisoned", at=f"{line_of('Ilse')} .glance")
    expect(rui.page.locator(".prompt")).to_have_count(0)

    attack(rui, "Captain", "Bruk", "6 6")
    davi.sees("Captain hits Bruk for 101", at="#just-now")
    roll_vitality(davi, "Bruk", 31, "1 1")
    put_the_dice_away(davi)
    davi.sees("Bruk is dying")
    rui.press("Confirm the death")
    davi.sees("Your character has died")

    attack(ana, "Brisa", "Bandit 2", "2 5")
    ana.sees("Brisa hits Bandit 2 for 40", at="#just-now")
    roll_vitality(rui, "Bandit 2", 20, "3 5")
    rui.sees("Bandit 2 stays up", at="#log")

    attack(rui, "Bandit 2", "Ilse", "2 4")
    rui.sees("Bandit 2 hits Ilse for 24", at="#log")
    has_meter(rui, "Ilse", 30)
    roll_vitality(rui, "Ilse", 20, "1 2")
    rui.sees("Ilse faints", at="#log")

    attack(rui, "Bandit 3", "Conceição", "3 5")
    rui.sees("Bandit 3 hits Conceição for 5", at="#log")
    expect(rui.page.locator(".prompt")).to_have_count(0)

    attack(rui, "Bandit 4", "Brisa", "2 3")
    rui.sees("Bandit 4 misses Brisa", at="#log")


def second_round(rui, ana, caio):
    caio.sees("Round 2", at="h1")
    attack(caio, "Conceição", "Captain", "4 5", "Grab")
    caio.sees("Conceição grabs Captain for 7", at="#just-now")
    rui.sees("Defense 22", "Movement 8", at=line_of("Captain"))

    attack(ana, "Brisa", "Captain", "3 6")
    ana.sees("Brisa hits Captain for 49", at="#just-now")
    has_meter(rui, "Captain", 56)
    roll_vitality(rui, "Captain", 16, "1 2")
    rui.sees("Captain stays up", at="#log")

    for name in ("Captain", *BANDITS[1:]):
        take_turn(rui, name, "Pass")


def third_round(rui, ana, caio):
    caio.sees("Round 3", at="h1")
    take_turn(caio, "Conceição", "Pass")
    take_turn(ana, "Brisa", "Ready a counter")
    take_turn(rui, "Captain", "Pass")
    attack(rui, "Bandit 2", "Brisa", "1 4")
    ana.sees("Bandit 2 misses Brisa", "Brisa counters Bandit 2 for 35", at="#just-now")
    has_meter(rui, "Bandit 2", 75)
    roll_vitality(rui, "Bandit 2", 55, "2 6")
    ana.sees("Bandit 2 faints", at="#just-now")


def play(rui, ana, caio, bia, davi):
    for player in (ana, caio, davi):
        player.go_to("Table")
    send_in_the_foes(rui)
    for person in (rui, ana):
        in_order(person, "Conceição", "Bruk", "Captain", "Brisa", *BANDITS, "Ilse")

    open_part(bia, "Story")
    bia.unfold("Edit the story")
    bia.type("Biography", "She learned her herbs from")
    with asleep(bia.page):
        first_round(rui, ana, caio, davi)
        bia.reads(damage=6)
    bia.reads(damage=30)
    bia.sees("fainted", at="#who")
    bia.page.keyboard.type(" a heron.")
    bia.press("Save the story")
    bia.sees("She learned her herbs from a heron.", at="#story .prose")

    second_round(rui, ana, caio)
    third_round(rui, ana, caio)
    ana.is_never_sent("Needle")

    ana.sees("ready", at=line_of("Brisa"))
    rui.sees("grabbed", at=f"{line_of('Captain')} .glance")
    rui.press("End fight")
    ana.sees("Table", at="h1")
    ana.no_longer_sees("ready", at=line_of("Brisa"))
    rui.no_longer_sees("grabbed", at="#board")
    has_meter(ana, "Conceição", 5)
    has_meter(ana, "Ilse", 30)
