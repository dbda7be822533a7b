"""Where the story goes Fenária's own way."""

from rules.fenaria.system import FENARIA
from rules.messages import Message
from tests.browser.journey.words.keeping import open_part
from tests.browser.journey.words.playing import line_of, tap_dice
from tests.browser.journey.words.writing import add_row, begin
from tests.browser.looking import settled

name = FENARIA.name
heroes = {"Ana": "Brasa", "Bento": "Bruno", "Caio": "Tico", "Duda": "Faro"}
swims = {"Ana": "4 5", "Bento": "4 5", "Caio": "1 2", "Duda": "4 6"}
failure = "Failure"
enter_dice = tap_dice
COST = Message("{amount} {resource}", amount=4, resource="Mana")


def write_the_bolt(marta):
    begin(marta, "Spell", "Ember Dart")
    add_row(marta, "Add an action…", "Deal damage", {"Amount": marta.worded("margin")})
    cost = add_row(marta, "Add a line…", "Some of a resource", {"Amount": 4})
    marta.select("Resource", Message("{kind}: write a new one…", kind=Message("Resource")), cost)
    marta.type("Its name", "Mana", ".in-passing")
    marta.type("Maximum", "Ego x 3", ".in-passing")
    settled(marta.page)
    against = "Against a target's value, as an attack"
    add_row(marta, "Add a line…", against, {"Added to the dice": "ego x 5"})
    marta.sees("Ego × 5", COST, at="#reading")


def mana(n):
    return Message("{n} of {most}", n=n, most=n)


def add_points(player, **points):
    for attribute, times in points.items():
        for _ in range(times):
            player.press(Message("Raise {name}", name=Message(attribute)))


def build_a_caster(ana):
    ana.type("Name", "Brasa")
    open_part(ana, "Species")
    ana.choose("Fox", "#species")
    open_part(ana, "Attributes")
    add_points(ana, Body=2, Ego=3, Fight=1)
    open_part(ana, "Extensions")
    ana.tick("Beauty", "#extensions")
    ana.unfold("Spells", "#extensions")
    ana.tick("Ember Dart", "#spells")
    open_part(ana, "Story")
    ana.press("Finish the build")
    ana.sees(mana(15), at=".resource")
    ana.reads("1/4/5/1")


def set_the_swim(marta):
    marta.choose("Body", "#call")
    marta.type("Difficulty", 40, "#call")


def enter_xp(marta, hero, xp, at):
    marta.choose(str(xp), at)


def advance(ana, marta):
    ana.follow(("Level up", "Brasa"))
    add_points(ana, Body=2, Ego=2)
    ana.press(Message("Confirm level {n}", n=2))
    ana.sees(mana(21), at=".resource")
    ana.reads("1/6/7/1")


def describe_the_foe(marta):
    numbers = {"Attack": 10, "Defense": 20, "Damage Cycle": 70, "Movement": 1, "Vitality": 3}
    for label, number in numbers.items():
        marta.type(label, number)


def take_the_turn(player, tv):
    tv.sees(heroes[player.name], at="#tv-stage h2")
    player.tap(player.page.locator("#alerts a.prompt"))
    player.sees("Your turn", at="h1")


def fight(group):
    """Brasa moves first, and her dart does 34 + 35 − 20."""
    marta, ana, bento, tv = group.marta, group.ana, group.bento, group.tv
    take_the_turn(ana, tv)
    ana.choose("Ember Dart", "#move .deeds")
    ana.sees(COST, at="#move button.big")
    ana.choose("Toll man", "#move")
    tap_dice(ana, "3 4", "#move")
    ana.tap(ana.page.locator("#move button.big"))
    marta.sees(Message("Damage {n}", n=49), at=f"{line_of('Toll man')} .glance")
    marta.sees("Mana 17", at=f"{line_of('Brasa')} .glance")
    tv.sees("Ember Dart", at="#tv-roll")

    take_the_turn(bento, tv)
    bento.choose("Toll man", "#move")
    tap_dice(bento, "1 2", "#move")
    bento.press("Attack", "#move")
    marta.sees(Message("Damage {n}", n=49 + 12), at=f"{line_of('Toll man')} .glance")
