"""How few taps each job takes, from the campaign's home or the screen already open.

A field costs a tap unless it has the focus, and a list costs two.
"""

from fenaria.games.fenaria.fights.services.roster import add_npcs
from rules.fenaria.npcs import Npc
from rules.imperial.values import ATTRIBUTES
from tests import salt_road
from tests.browser.journey.words.keeping import add_points, draft, finish, open_part
from tests.browser.journey.words.playing import put_the_dice_away, roll
from tests.browser.journey.words.screen import Screen, holding, starting
from tests.browser.journey.words.writing import modifies, needs, save
from tests.imperial_cast import BASALT, imperial_table

NAMES = ("Brisa", "Ilse", "Bruk", "Tam", "Mel", "Gil")


def test_from_the_landing_page_to_a_first_character(open_page):
    rui = Screen("Rui", open_page())
    with rui.needs_at_most(taps=3, loads=2):
        rui.follow("Start a campaign")
        rui.type("Campaign name", "Salt Road")
        rui.type("Your name", "Rui")
        rui.press("Create the campaign")
        rui.sees("Now gather your players")
    with rui.needs_at_most(taps=8, loads=1):
        rui.follow("Write an Extension")
        rui.type("Name", "Duelist")
        needs(rui, "Fight", 4)
        modifies(rui, Attack=10)
        save(rui, "Needs Fight 4", "Attack +10")
    rui.go_to("Home")
    rui.follow("Invite people")

    ana = Screen("Ana", open_page())
    with ana.needs_at_most(taps=1, loads=1):
        ana.press("Build a character", ".hero")
        ana.sees("6 points left")
    with ana.needs_at_most(taps=1, loads=2):
        ana.page.goto(rui.field("Link for players").input_value())
        ana.type("Your name", "Ana")
        ana.press("Join")
        ana.sees("6 points left")
    ana.go_to("Home")
    with ana.needs_at_most(taps=15, loads=1):
        ana.press("Build a character")
        draft(ana, "Brisa", "Fox", Fight=5, Body=2, Ego=2)
        finish(ana, "Duelist")


def test_awards_a_correction_and_a_level_up(prepared, open_page):
    table = prepared
    for name in NAMES[2:]:
        table.add(table.bia, name, salt_road.BRUK)
    rui = Screen("Rui", open_page(table.referee, table.url("party")))
    with rui.needs_at_most(taps=8, loads=1):
        rui.follow("End session")
        for xp, name in enumerate(NAMES, 1):
            rui.choose(str(xp), holding(".award", name))
        rui.press("Award 21 XP")
        rui.sees("Session 1", at="#last-session")
    with rui.needs_at_most(taps=3, loads=1):
        rui.follow("End session")
        rui.choose("7", "#award-everyone")
        rui.press("Award 42 XP")
        rui.sees("Session 2", at="#last-session")
    with rui.needs_at_most(taps=4, loads=1):
        rui.go_to("Ledger")
        rui.press("2", "#ledger")
        rui.choose("3", ".correction")
        rui.type("Reason", "Misread my notes")
        rui.press("Save the correction")
        rui.sees("Misread my notes", at="#corrections")

    bia = Screen("Bia", open_page(table.bia, table.url("party")))
    with bia.needs_at_most(taps=7, loads=1):
        bia.follow("Level up Ilse")
        add_points(bia, Body=1, Ego=3)
        bia.tick("Medicine")
        bia.press("Confirm level 2")
        bia.sees("In a fight")


def test_rolls_an_attack_and_an_undo(prepared, open_page):
    table = prepared
    rui = Screen("Rui", open_page(table.referee, table.url("sheet", table.brisa)))
    with rui.needs_at_most(taps=2, loads=0):
        rui.choose("Luck")
        rui.press("Roll")
        rui.sees("App dice", at="#result")
    put_the_dice_away(rui)
    with rui.needs_at_most(taps=3, loads=0):
        rui.choose("Ego")
        roll(rui, "2 5")
        rui.sees("25 + Ego", at="#result")
    put_the_dice_away(rui)

    ogre = Npc(name="Ogre", attack=10, defense=20, damage_cycle=90, movement=8, vitality=3)
    add_npcs(table.referee.member, [(ogre, 1)])
    rui.go_to("Table")
    with rui.needs_at_most(taps=3, loads=0):
        rui.choose("Ogre", "#move")
        roll(rui, "3 4", "Attack", "#move")
        rui.sees("Damage 34", at="#order")
    with rui.needs_at_most(taps=1, loads=0):
        rui.press("Undo: Brisa hits Ogre for 34", "#undo-bar")
        rui.sees("Damage 0", at="#order")


def test_from_the_landing_page_to_a_first_imperial_character(open_page):
    rui = Screen("Rui", open_page())
    with rui.needs_at_most(taps=3, loads=2):
        rui.follow(starting("Start a campaign"), holding(".game", "Imperial"))
        rui.type("Campaign name", "The Drowned Bell")
        rui.type("Your name", "Rui")
        rui.press("Create the campaign")
        rui.sees("Imperial System", "Now gather your players")
    with rui.needs_at_most(taps=9, loads=1):
        rui.follow("Write a blessing")
        rui.type("Name", "Gills")
        needs(rui, "Fortitude", 4)
        modifies(rui, Swim=2)
        save(rui, "Needs Fortitude 4", "Swim +2")
    rui.go_to("Home")
    with rui.needs_at_most(taps=16, loads=1):
        rui.press("Build a character")
        rui.type("Name", "Flint")
        open_part(rui, "Origins")
        rui.choose("Stonekin")
        open_part(rui, "Attributes")
        for attribute, points in zip(ATTRIBUTES.values(), (4, 3, 4, 2, 4, 3, 2, 3, 2), strict=True):
            rui.type(str(attribute), points)
        open_part(rui, "Story")
        rui.press("Finish the build")
        rui.sees("none for Stonekin", at="#pool-arcane")


def test_imperial_awards_a_correction_a_raise_and_a_check(open_page):
    table, names = imperial_table(attribute_price=10, skill_price=4), ("Basalt", "Wren", *NAMES[2:])
    for name in names[2:]:
        table.add(table.bia, name, BASALT)
    rui = Screen("Rui", open_page(table.referee, table.url("party")))
    with rui.needs_at_most(taps=8, loads=1):
        rui.follow("End session")
        for xp, name in enumerate(names, 5):
            rui.type(f"XP for {name}", xp)
        rui.press("Award 45 XP")
        rui.sees("Session 1", at="#last-session")
    with rui.needs_at_most(taps=4, loads=1):
        rui.go_to("Ledger")
        rui.press("6", "#ledger")
        rui.type("XP for Wren", 3)
        rui.type("Reason", "Misread my notes")
        rui.press("Save the correction")
        rui.sees("6 → 3", at="#corrections")

    ana = Screen("Ana", open_page(table.ana, table.url("party")))
    with ana.needs_at_most(taps=2, loads=1):  # and one more, to say yes
        ana.follow("Raise scores Basalt")
        ana.press("4 XP Swim")
        ana.sees("1 XP to spend", at="#purse")
    ana.go_to("Sheet")
    with ana.needs_at_most(taps=2, loads=0):
        ana.choose("Athletics")
        ana.press("Roll")
        ana.sees("3d8", at="#last-check")
