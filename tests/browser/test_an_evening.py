"""A referee, three phones and a TV play an evening of each game, with no other tool."""

from collections.abc import Callable
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from campaigns.table.services.bestiary import save_beast, save_encounter
from rules.imperial.npcs import Npc
from rules.random_tables.entries import RandomTable, Result
from tests import salt_road
from tests.browser.conftest import DESKTOP, FULL_HD
from tests.browser.journey.words.playing import attack, put_the_dice_away, roll
from tests.browser.journey.words.screen import Screen
from tests.campaigns.table.fighting import BANDIT
from tests.cast import Table
from tests.imperial_cast import BASALT

HEROES = {"Ana": "Alba", "Bia": "Bruma", "Caio": "Cedro"}
FINDS = RandomTable(key="finds", name="Finds", hidden=True, results=[Result(text="A brass key")])


def strike(player, hero, tv):
    attack(player, hero, "Guard", "66")
    tv.sees(f"{hero} hits Guard", at="#tv-roll")
    expect(tv.page.locator("#tv-roll .die")).to_have_text(["6", "6"])


def check_and_end_turn(player, hero, tv):
    player.choose(f"Check {hero}")
    player.page.locator("#attempt-what").select_option("athletics")
    player.sees("3d8", at="#odds")
    player.type("Real dice (optional)", "8 4 1", "#attempt")
    player.press("Roll", "#attempt")
    tv.sees(f"{hero} checks Athletics: Success", at="#tv-roll")
    expect(tv.page.locator("#tv-roll .die")).to_have_text(["8", "4", "1"])
    put_the_dice_away(player)
    player.press("End turn")


class Game(NamedTuple):
    homebrew: tuple
    build: object
    guard: object
    answer: Callable
    take_turn: Callable
    award: Callable


GAMES = {
    "fenaria": Game(
        salt_road.ENTRIES,
        salt_road.BRISA,
        BANDIT.replace(name="Guard", damage_cycle=900, movement=1),
        lambda player: roll(player, "4 5", at="#alerts"),
        strike,
        lambda referee: referee.choose("4", "#award-everyone"),
    ),
    "imperial": Game(
        (),
        BASALT,
        Npc(name="Guard"),
        lambda player: player.press("Roll", "#alerts"),
        check_and_end_turn,
        lambda referee: referee.type("XP for everyone", 4),
    ),
}


def prepare(system):
    """What a referee does before the evening."""
    game, table = GAMES[system], Table(system)
    table.write(*game.homebrew, FINDS)
    table.players = {"Ana": table.ana, "Bia": table.bia, "Caio": table.seat("Caio")}
    for name, person in table.players.items():
        table.add(person, HEROES[name], game.build)
    table.add(table.seat("Duda"), "Duna", game.build)
    referee = table.referee.member
    save_encounter(referee, "The gate", {save_beast(referee, game.guard): 1})
    return table


def say(person, text):
    person.page.locator("#talk-text").fill(text)
    person.press("Send it", "#talk")


def open_panel(person, panel):
    person.tap(person.page.locator(f"#talk-{panel} > summary"))


@pytest.mark.parametrize("system", GAMES)
def test_an_evening(open_page, system):
    game, table = GAMES[system], prepare(system)
    rui = Screen("Rui", open_page(table.referee, table.url("tv_link"), viewport=DESKTOP))
    rui.press("Make a link")
    tv = Screen("TV", open_page(address="/tv/", viewport=FULL_HD))
    tv.type("Code", rui.page.locator("#tv-code").inner_text())
    tv.press("Show the table")
    rui.page.goto(table.url("table"))
    ana, bia, caio = phones = [
        Screen(name, open_page(person, table.url("table")))
        for name, person in table.players.items()
    ]

    # Duda could not come.
    rui.unfold("Who is here")
    rui.press("Duna here", "#attendance")
    expect(tv.page.locator("#tv-party h3")).to_have_text(list(HEROES.values()))

    # Talk, a whisper, a private draw and free dice.
    say(rui, "The gate is shut.")
    tv.sees("The gate is shut.")
    open_panel(ana, "who")
    ana.tick("Bia", "#talk")
    say(ana, "I stole the seal")
    bia.sees("I stole the seal", at="#log")
    open_panel(rui, "dice")
    rui.tap(rui.page.locator("#draw-finds"))
    rui.sees("A brass key", at="#log")
    say(caio, "3d6+2 to climb")
    expect(tv.page.locator("#tv-roll .die")).to_have_count(3)
    for other in (rui, caio, tv):
        other.sees("to climb")
        other.is_never_sent("I stole the seal")
    tv.is_never_sent("A brass key")
    rui.press("Show everyone", "#log")
    tv.sees("A brass key")

    # Everyone who is here is called on.
    rui.type("Difficulty", 1, "#call")
    rui.press("Ask them to roll")
    expect(tv.page.locator(".tv-waits li")).to_have_count(3)
    for phone in phones:
        game.answer(phone)
        put_the_dice_away(phone)
    tv.sees("3 of 3 succeed", at="#tv-roll")
    rui.sees("3 of 3 succeed", at="#groups")

    # A fight, in which the TV says whose turn it is.
    rui.press("Run The gate")
    expect(tv.page.locator("#tv-order li")).to_have_text([*HEROES.values(), "Guard"])
    for phone in phones:
        tv.sees(HEROES[phone.name], at="#tv-stage h2")
        game.take_turn(phone, HEROES[phone.name], tv)
    tv.sees("Guard", at="#tv-stage h2")
    rui.sees("Guard's turn")
    rui.tap(rui.page.locator(".undo-bar button").first)
    tv.sees("Cedro", at="#tv-stage h2")
    rui.press("End fight")
    expect(tv.page.locator("#tv-order li")).to_have_count(0)

    rui.page.goto(table.url("end_session"))
    game.award(rui)
    rui.press("Award 12 XP")
    expect(tv.page.locator("#tv-party h3")).to_have_count(4)
    earned = {each.name: each.xp for each in table.campaign.characters.all()}
    assert earned == {"Alba": 4, "Bruma": 4, "Cedro": 4, "Duna": 0}
