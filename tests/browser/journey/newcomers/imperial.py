"""Where the story goes the Imperial System's own way."""

from rules.imperial.system import IMPERIAL
from rules.messages import Message
from rules.review import NOTHING_TO_HURT
from tests.browser.journey.words.keeping import open_part
from tests.browser.journey.words.screen import holding, starting
from tests.browser.journey.words.writing import begin

name = IMPERIAL.name
heroes = {"Ana": "Brasa", "Bento": "Korrin", "Caio": "Issa", "Duda": "Maren"}
swims = {"Ana": "1 2 1 1", "Bento": "2 2 1 1 2 1", "Caio": "1 1 1", "Duda": "2 1 2"}
failure = "Compound failure"  # three ones
BOUGHT = {
    **{"Intelligence": 4, "Perception": 2, "Willpower": 5},
    **{"Strength": 3, "Dexterity": 2, "Fortitude": 4},
    **{"Charisma": 3, "Presence": 2, "Ego": 2},
}


def write_the_bolt(marta):
    begin(marta, "Spell", "")
    marta.follow("Attack spell", "#recipes")
    marta.type("Name", "Ember Dart")
    marta.type("Energy that it costs", 4)
    marta.sees("Ember Dart", at="#reading")
    marta.sees(NOTHING_TO_HURT, at="#cautions")  # until the cure brings Health with it


def build_a_caster(ana):
    ana.type("Name", "Brasa")
    open_part(ana, "Origins")
    ana.choose("Human", "#origins")
    open_part(ana, "Attributes")
    for attribute, score in BOUGHT.items():
        ana.type(attribute, score, "#attributes")
    open_part(ana, "Skills")
    ana.type("Concentration", 3, "#skills")
    open_part(ana, "Talents")
    ana.unfold("Spells", "#talents")
    ana.tick("Ember Dart", "#spells")
    open_part(ana, "Story")
    ana.press("Finish the build")
    ana.sees("Brasa", at="#who h1")
    ana.reads(arcane=9, concentration=3)


def set_the_swim(marta):
    marta.select("What to check", "Swim")
    marta.type("Difficulty", 2, "#call")


def enter_dice(player, faces, at):
    player.unfold("I rolled real dice", at)
    player.page.locator(f"{at} [name=die-1]").fill(faces)


def enter_xp(marta, hero, xp, at):
    marta.type(Message("XP for {name}", name=hero), xp, at)


def advance(ana, marta):
    """The book has no prices, so the referee must set them."""
    marta.follow("End session")
    marta.follow("Set the prices")
    marta.type("XP for an attribute point", 8)
    marta.type("XP for a skill rank", 3)
    marta.press("Save the house rules")
    ana.follow(("Raise scores", "Brasa"))
    ana.press((Message("{n} XP", n=3), "Concentration"))
    ana.sees(Message("{n} XP to spend", n=7), at="#purse")
    ana.go_to("Sheet")
    ana.reads(concentration=4)


def describe_the_foe(marta):
    marta.type("Fortitude", 4)


def seat_of(name):
    """By its heading, since the seat of whoever is acting also names their targets."""
    return f'#order .seat:has(> .glance b:text-is("{name}"))'


def fight(group):
    """Brasa, who was built first, begins. Four dice meet a Guard of 3, so the dart does 3 + 3."""
    marta, ana, bento, tv = group.marta, group.ana, group.bento, group.tv
    tv.sees("Brasa", at="#tv-stage h2")
    ana.tap(ana.page.locator("#alerts a.prompt"))
    ana.sees("Your turn", at="h1")
    ana.tap(ana.page.locator(holding("#turn a.usable", "Ember Dart")))
    ana.choose("Toll man", "#use")
    enter_dice(ana, "8 6 4 3 2", "#use")
    ana.press(starting(ana.worded("Cast")), "#use")
    marta.sees("6 of 12", at=seat_of("Toll man"))
    marta.sees("Arcane 5", at=seat_of("Brasa"))
    tv.sees("Ember Dart", at="#tv-roll")

    tv.sees("Korrin", at="#tv-stage h2")
    bento.tap(bento.page.locator("#alerts a.prompt"))
    bento.choose("Use a skill", "#turn")
    bento.page.locator("#attempt-what").select_option("athletics")
    bento.sees("3d8", at="#odds")
    bento.type("Real dice (optional)", "8 4 1", "#attempt")
    bento.press("Roll", "#attempt")
    tv.sees("Korrin checks Athletics: Success", at="#tv-roll")
