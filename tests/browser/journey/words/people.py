"""Arriving: accounts, the campaign and its invitation."""

from tests.browser.conftest import DESKTOP
from tests.browser.journey.words.screen import Screen


def sign_up(person):
    person.follow("Sign in")
    person.follow("Make an account")
    person.type("Email", f"{person.name.lower()}@example.org")
    person.type("Password", "salt and otters")
    person.press("Make the account")
    person.sees("Your campaigns")


def start_campaign(open_page, name):
    """The referee, on a desktop, and the link for their players."""
    referee = Screen("Rui", open_page(viewport=DESKTOP))
    sign_up(referee)
    with referee.needs_at_most(taps=3, loads=2):
        referee.follow("Start a campaign")
        referee.type("Campaign name", name)
        referee.type("Your name", referee.name)
        referee.press("Create the campaign")
        referee.sees("Now gather your players")
    referee.follow("Invite people")
    return referee, referee.field("Link for players").input_value()


def join(open_page, link, name, *, guest=False):
    """A player, on a phone, who ends up in the builder."""
    player = Screen(name, open_page())
    if not guest:
        sign_up(player)
    with player.needs_at_most(taps=3, loads=2):
        player.page.goto(link)
        player.type("Your name", name)
        player.press("Join")
        player.sees("6 points left")
    player.sees(name, at="nav.me")
    return player


def open_seat(referee, name):
    referee.go_to("Settings")
    referee.unfold(name, "#seated")
