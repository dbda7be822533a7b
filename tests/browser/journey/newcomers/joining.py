"""Four players open the invitation, make characters, and settle on a date."""

from urllib.parse import urlsplit

from rules.messages import Plural
from tests.browser.journey.newcomers.preparing import PITCH
from tests.browser.journey.words.keeping import open_part
from tests.browser.journey.words.screen import starting


def join(player, link, press=None):
    player.page.goto(link)
    player.sees(PITCH)
    player.type("Your name", player.name)
    (press or player.press)("Join")
    player.sees("Who will you be?")
    player.press("I have saved it")


def learn_to_play(player):
    player.open("Never played?")
    for step in ("Your part", "The dice", "Try it"):
        open_part(player, step)
    player.press("Roll the dice")
    player.sees("Roll again")
    player.follow("I am ready to play")


def take_ready_made(player, hero, press=None):
    player.press(starting(hero), "#ready-made")
    (press or player.press)("Finish the build")
    player.sees(hero, at="#who h1")


def vote(group):
    """Only the second date suits everyone."""
    first, second = ".option >> nth=0", ".option >> nth=1"
    for player in group.players:
        player.go_to("Home")
    group.duda.sees("07:30", "19:30", "São Paulo", at=first)
    group.duda.press("No", first)
    group.duda.press_and_lose_the_answer("I can", second)
    for player in (group.ana, group.bento, group.caio):
        player.press("I can", second)

    marta = group.marta
    marta.go_to("Home")
    everyone = Plural("{n} of {most} can come", "{n} of {most} can come", 4, most=4)
    marta.sees(everyone, at=second)
    marta.press(starting(marta.worded("Choose this date")), second)
    coming = Plural("{n} of {most} is coming", "{n} of {most} are coming", 4, most=4)
    group.duda.sees(coming, "Marta's cellar", at="#next-session")


def play(group, game, link):
    ana, bento, caio, duda = group.players
    join(ana, link)
    game.build_a_caster(ana)

    join(bento, link)
    learn_to_play(bento)
    take_ready_made(bento, game.heroes["Bento"])

    join(caio, link)
    take_ready_made(caio, game.heroes["Caio"])

    join(duda, group.far_away + urlsplit(link).path, duda.press_and_lose_the_answer)
    take_ready_made(duda, game.heroes["Duda"], duda.press_and_lose_the_answer)
    vote(group)
