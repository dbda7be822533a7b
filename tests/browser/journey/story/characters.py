"""The players build their characters."""

from tests.browser.journey.words.keeping import (
    add_points,
    draft,
    finish,
    has_money,
    open_part,
    reads_sheet,
)
from tests.browser.journey.words.screen import starting
from tests.browser.journey.words.writing import modifies


def build_brisa(ana):
    draft(ana, "Brisa", "Otter", Fight=5, Body=2, Ego=2, Luck=1)
    ana.sees("Never for Otter", at="#offer-furtive")
    finish(ana, "Duelist")
    reads_sheet(ana, "4/3/2/2", (20, 40, 30, 60, 12, 5))
    has_money(ana, "$4")
    ana.sees("Duelist", "Swimming", "free from Otter", at="#extensions")


def propose_lobo_guara(caio, rui):
    caio.type("Name", "Conceição")
    open_part(caio, "Attributes")
    add_points(caio, Fight=3, Body=2, Ego=1)
    open_part(caio, "Species")
    caio.follow("Species: propose your own")
    caio.type("Name", "Lobo-guará")
    modifies(caio, Body=2, Fight=1)
    caio.press("Propose it")
    caio.choose("Lobo-guará", "#species")
    caio.reads("5/5/2/1")

    rui.go_to("Home")
    rui.follow("Review")
    rui.sees("net +3; the samples run from 0 to +2")
    rui.type("Or return it with a note", "Too strong: give it a weakness")
    rui.press("Return")

    caio.follow("Lobo-guará returned")
    caio.sees("Too strong: give it a weakness")
    caio.follow(starting("Revise"))
    caio.type("By", 1, "#effects-0")
    caio.tick("Remove", "#effects-1")
    modifies(caio, Luck=1, Ego=-1)
    caio.press("Propose it")

    rui.sees("Body +1", "Luck +1", "Ego −1", "net +1")
    rui.press("Approve Lobo-guará")


def build_conceicao(caio):
    """Her draft has survived the proposal."""
    caio.go_to("Sheet")
    caio.sees("Conceição", at="h1")
    caio.reads("4/4/1/2")
    finish(caio, "Duelist")
    reads_sheet(caio, "4/4/1/2", (20, 40, 40, 80, 16, 5))
    has_money(caio, "$3")


def build_ilse(bia, rui):
    draft(bia, "Ilse", "Cat", Fight=1, Body=2, Ego=5, Luck=1)
    bia.sees("Cat", "0", at="#attribute-body .error")
    add_points(bia, Body=1)
    bia.sees("At Body 1, rest will not heal you.")
    bia.sees("Needs Ego 8; you have 6", at="#offer-medicine")
    finish(bia, "Herb Lore")
    reads_sheet(bia, "1/1/6/2", (5, 10, 10, 20, 4, 7))
    has_money(bia, "$8")
    bia.sees("waiting for the referee", at="#extensions")

    rui.go_to("Home")
    rui.follow("Review")
    rui.sees("a teacher")
    rui.press("Confirm Herb Lore")
    bia.no_longer_sees("waiting for the referee", at="#extensions")


def build_bruk(davi):
    draft(davi, "Bruk", "Tortoise", Fight=2, Body=4, Ego=2, Luck=2)
    finish(davi, "Pack Mule")
    reads_sheet(davi, "1/7/2/1", (5, 20, 70, 160, 20, 9))
    has_money(davi, "$3")
