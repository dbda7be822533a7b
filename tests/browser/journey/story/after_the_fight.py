"""The rest of the second evening: a replacement, the loot and a night's sleep."""

from tests.browser.journey.words.keeping import (
    ABSENT,
    draft,
    end_session,
    finish,
    has_money,
    have_xp,
    open_part,
)
from tests.browser.journey.words.screen import holding
from tests.browser.journey.words.writing import open_entry


def replace_bruk(davi):
    with davi.needs_at_most(taps=18, loads=1):
        davi.press("Build a replacement")
        draft(davi, "Tam", "Fox", Fight=3, Body=3, Ego=3, Luck=1)
        finish(davi, "Beauty")
    davi.reads("2/4/4/1")
    davi.no_longer_sees("waiting for the referee", at="#extensions")

    davi.visit("Bruk")
    davi.sees("Dead", at="#who .caption")
    davi.reads("1/7/2/1", damage=101)


def share_the_loot(rui, ana, caio, bia):
    rui.go_to("Home")
    rui.follow("The party's stash")
    rui.unfold("Split loot")
    rui.tick("Tam", "#loot")
    rui.type("Amount", 10, "#loot")
    rui.press("Split the loot")
    rui.sees("$0.01", at="#money")
    for player, money in ((ana, "$4.83"), (caio, "$3.83"), (bia, "$10.33")):
        player.go_to("Sheet")
        has_money(player, money)

    open_entry(rui, "Widow's Needle")
    rui.press("Reveal")
    rui.visit("Brisa")
    rui.follow("Gear and money")
    rui.unfold("Add from the library")
    rui.select("Which", "Widow's Needle")
    rui.press("Hand it over")
    open_part(ana, "Gear")
    ana.press("Wield Widow's Needle")
    ana.reads(attack=40)
    ana.no_longer_sees("wielded", at=holding("#gear .thing-row", "Facão"))


def rest(rui, caio, bia):
    rui.go_to("Home")
    rui.follow("Rest the party")
    rui.sees("5 → 1", at=holding("label", "Conceição"))
    rui.sees("30 → 30", at=holding("label", "Ilse"))
    rui.press("Rest")
    caio.reads(damage=1)

    rui.visit("Ilse")
    rui.reads(damage=30)
    rui.sees("fainted", at="#who")
    rui.type("Amount", 5, "#harm")
    rui.press("Heal")
    bia.reads(damage=25)
    bia.no_longer_sees("fainted", at="#who")


def play(rui, ana, caio, bia, davi):
    replace_bruk(davi)
    share_the_loot(rui, ana, caio, bia)
    rest(rui, caio, bia)
    end_session(rui, Brisa=5, Conceição=8, Ilse=4, Tam=ABSENT)
    have_xp(rui, Brisa=11, Conceição=13, Ilse=11, Tam=0)
