"""Salt Road, played from an empty database through the pages alone.

`story/` has a module for each part, written in the vocabulary of `words/`. Rui is the referee.
Ana plays Brisa, Caio plays Conceição, Bia plays Ilse, and Davi, a guest, plays Bruk and then Tam.
"""

import pytest

from characters.gear.services.items import buy
from tests.browser.conftest import DESKTOP
from tests.browser.journey.story import (
    after_the_fight,
    between_evenings,
    characters,
    first_evening,
    homebrew,
    parting,
    the_fight,
    third_evening,
)
from tests.browser.journey.words.keeping import correct_award, end_session, have_xp
from tests.browser.journey.words.people import join, start_campaign
from tests.browser.journey.words.screen import Screen


@pytest.mark.long
def test_three_evenings(open_page):
    rui, link = start_campaign(open_page, "Salt Road")
    homebrew.write_species(rui)
    homebrew.write_extensions(rui)
    homebrew.write_wares(rui)
    homebrew.write_the_needle(rui)

    ana, caio, bia = (join(open_page, link, name) for name in ("Ana", "Caio", "Bia"))
    davi = join(open_page, link, "Davi", guest=True)
    characters.build_brisa(ana)
    characters.propose_lobo_guara(caio, rui)
    characters.build_conceicao(caio)
    characters.build_ilse(bia, rui)
    characters.build_bruk(davi)

    first_evening.play(rui, ana, caio, bia, davi)
    the_fight.play(rui, ana, caio, bia, davi)
    after_the_fight.play(rui, ana, caio, bia, davi)
    between_evenings.play(rui, ana, caio, bia)
    third_evening.play(rui, ana, caio, bia)
    parting.play(rui, ana, bia, davi, open_page)


def test_two_evenings_of_bookkeeping(prepared, open_page):
    """The same books for a table that rolls on paper, and the other way out of a correction."""
    party = prepared.url("party")
    buy(prepared.ana.member, prepared.brisa.id, "facao", equip=True)
    rui = Screen("Rui", open_page(prepared.referee, party, viewport=DESKTOP))
    ana = Screen("Ana", open_page(prepared.ana, party))
    bia = Screen("Bia", open_page(prepared.bia, party))

    end_session(rui, Brisa=6, Ilse=7)
    end_session(rui, Brisa=5, Ilse=4)
    have_xp(rui, Brisa=11, Ilse=11)
    between_evenings.level_brisa(ana, attack=40)
    between_evenings.level_ilse(bia, money="$8")

    told = ("11 → 9 XP · drops to level 1", "already spent 4 points")
    correct_award(rui, "Brisa", 2, 5, 3, reason="A slip", told=told, choice="Undo the level-up")
    rui.sees("Brisa, session 2", "5 → 3", at="#corrections")
    ana.sees("Level 1", "9 XP", at="#who")
    ana.reads("4/3/2/2", attack=35, attacks_per_turn=1)
