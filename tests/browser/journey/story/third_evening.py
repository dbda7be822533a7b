"""Medicine, a settled advance, and a rule that changes under two duelists."""

from tests.browser.journey.words.keeping import end_session, have_xp, open_part
from tests.browser.journey.words.playing import open_action, put_the_dice_away, roll
from tests.browser.journey.words.screen import holding
from tests.browser.journey.words.writing import open_entry


def mend_ilse(bia):
    bia.sees("Rest would leave 12")
    bia.press("Rest")
    bia.reads(damage=12)
    open_action(bia, "Medicine")
    roll(bia, "5 6", "Roll for Medicine", ".feat")
    bia.sees("56 + Ego 9 = 65 against 50", at="#result")
    put_the_dice_away(bia)
    bia.sees("Ilse is healed by 12", at="#history")
    bia.reads(damage=0)


def award_xp(rui, caio):
    caio.go_to("Sheet")
    end_session(rui, Brisa=4, Conceição=6, Ilse=9, Tam=5)
    have_xp(rui, Brisa=15, Conceição=14, Ilse=20, Tam=5)
    caio.sees("14 XP", "Level 2", at="#who")
    for gone in ("points are an advance", "to spend"):
        caio.no_longer_sees(gone, at="#notes")


def weaken_duelist(rui, ana, caio):
    brisa, conceicao = (holding("#affected .line", name) for name in ("Brisa", "Conceição"))
    open_entry(rui, "Duelist")
    rui.follow("Edit")
    rui.type("At least", 5)
    rui.type("By", 5)
    rui.sees("Attack 45 → 40", at=brisa)
    rui.sees("Attack 35 → 30", "Would break a rule", "Needs Fight 5", at=conceicao)
    rui.choose("Waive", conceicao)
    rui.press("Save for everyone")

    for player, name, attack in ((ana, "Brisa", 40), (caio, "Conceição", 30)):
        player.reads(attack=attack)
        player.sees(f"A change to Duelist affects {name}", at="#news")
    caio.sees("allowed by the referee", at="#extensions")
    caio.no_longer_sees("Breaks a rule", at="#notes")

    open_part(caio, "Story")
    caio.follow("The whole history")
    caio.sees("34 + Attack 35", at=holding("#history li", "Conceição hits Bandit 1 for 49"))


def play(rui, ana, caio, bia):
    mend_ilse(bia)
    award_xp(rui, caio)
    weaken_duelist(rui, ana, caio)
