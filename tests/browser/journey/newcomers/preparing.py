"""The referee alone, from the site's first page to the invitation."""

from datetime import date, timedelta

from rules.messages import Message
from tests.browser.journey.words.writing import begin

CAMPAIGN, PITCH = "Vau do Sal", "The ferry has stopped, and nobody will say why."
TOWN, QUEST, SMUGGLER = "Porto Seco", "Find the ferryman", "Dona Zefa"
FIRST_SECRET = "The bell tower hides a tunnel."
SECOND_SECRET = "The mayor sank the ferry."
LAST_SECRET = "The river is rising."  # which the players never learn
DATES = [date.today() + timedelta(days=n) for n in (9, 10)]


def pitch(marta, game):
    marta.page.goto("/")
    marta.follow("Start a campaign", ".ways")
    marta.type("Campaign name", CAMPAIGN)
    marta.type("Your name", marta.name)
    marta.choose(game.name)
    marta.press("Create the campaign")
    marta.press("I have saved it")
    marta.open("Say what it is about")
    marta.type("Pitch", PITCH)
    marta.press("Save the cover")
    marta.sees(PITCH, Message("{n} of {total} done", n=1, total=6))


def offer_two_dates(marta):
    marta.open("Find a date")
    marta.field("Date").first.fill(str(DATES[0]))
    marta.unfold("Offer other dates for a vote")
    marta.field("Date").nth(1).fill(str(DATES[1]))
    marta.type("Where", "Marta's cellar")
    marta.press("Save and tell everyone")
    marta.sees("Which date suits you?")


def write_magic(marta, game):
    """A bolt, and a cure from a recipe."""
    game.write_the_bolt(marta)
    marta.press("Save")
    marta.sees("Who holds it", "Ember Dart")

    begin(marta, "Spell", "")
    marta.follow("Healing", "#recipes")
    marta.type("Name", "Salt Balm")
    marta.press("Save")
    marta.sees("Who holds it", "Salt Balm")


def write_page(marta, kind, title, text, *, shown):
    marta.go_to("World")
    marta.follow("New page")
    marta.type("Title", title)
    marta.choose(kind)
    marta.type("Text", text)
    if shown:
        marta.tick("Everyone can read it")
    marta.press("Save the page")
    marta.sees(title, at="h1")


def write_the_town(marta):
    write_page(marta, "Person", SMUGGLER, "She runs salt by night.", shown=False)
    write_page(marta, "Place", TOWN, "A town of salt pans, with one bell tower.", shown=True)
    for secret in (FIRST_SECRET, SECOND_SECRET, f"{LAST_SECRET} Ask [[{SMUGGLER}]]."):
        marta.unfold("Add a secret")
        marta.type("Secret", secret)
        marta.press("Keep the secret")
    marta.sees(FIRST_SECRET, SECOND_SECRET, LAST_SECRET, at="#secrets")

    write_page(marta, "Quest", QUEST, f"He was last seen in [[{TOWN}]].", shown=True)
    marta.follow("Set a reward")
    marta.type("XP for each character", 3)
    marta.press("Save")
    marta.sees("Pay the reward")


def invite(marta):
    marta.go_to("Home")
    marta.open("Now gather your players")
    return marta.field("Link for players").input_value()


def play(group, game):
    pitch(group.marta, game)
    offer_two_dates(group.marta)
    write_magic(group.marta, game)
    write_the_town(group.marta)
    return invite(group.marta)
