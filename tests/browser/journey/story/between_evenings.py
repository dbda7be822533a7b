"""Three level-ups, and an award that was wrong."""

from tests.browser.journey.words.keeping import correct_award, has_money, level_up
from tests.browser.journey.words.screen import starting


def level_brisa(ana, *, attack):
    level_up(ana, "Brisa", Fight=1, Body=2, Ego=1)
    ana.reads("5/5/3/2", attacks_per_turn=2, attack=attack)


def level_conceicao(caio):
    level_up(caio, "Conceição", "Room for 2 Extensions at Ego 8", Body=1, Ego=3)
    caio.reads("4/5/4/2")


def level_ilse(bia, *, money):
    level_up(bia, "Ilse", Body=1, Ego=3, pick="Medicine")
    bia.reads("1/2/9/2")
    bia.sees("2 of 2", "Medicine", at="#extensions")
    has_money(bia, money)


def correct_conceicao(rui, caio):
    told = ("13 → 8 XP · drops to level 1", "already spent 4 points")
    choice = "Keep it as an advance"
    correct_award(rui, "Conceição", 2, 8, 3, reason="Misread my notes", told=told, choice=choice)
    caio.sees("4 points are an advance on level 2")
    caio.reads("4/5/4/2")
    caio.go_to("Home")
    caio.follow("Every session")
    caio.follow(starting("Ledger"), "main")
    caio.sees("Conceição, session 2", "8 → 3", "Rui", "Misread my notes", at="#corrections")


def play(rui, ana, caio, bia):
    level_brisa(ana, attack=45)
    level_conceicao(caio)
    level_ilse(bia, money="$10.33")
    correct_conceicao(rui, caio)
