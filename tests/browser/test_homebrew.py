"""The homebrew cases, played with real dice: Wren on Ana's phone, and the referee on a desktop.

Ordinarily a few are played, from their records. `PROOF=full` enters them all in the browser first,
and plays every one.
"""

import re

from playwright.sync_api import expect

from rules.imperial.build import Build as ImperialBuild
from rules.imperial.values import ATTRIBUTES
from tests.browser.conftest import DESKTOP
from tests.browser.homebrew import Game, line, stock, throw
from tests.browser.journey.words.screen import Screen, holding
from tests.cast import Table
from tests.factories import CharacterFactory
from tests.homebrew.entering import enter_fenaria_cases, enter_imperial_cases
from tests.proof.calls import FULL
from tests.rules.cases import FENARIA_CASES, IMPERIAL_CASES
from tests.writing import named

ATTACK_15 = (3, 2, 9, 2)


def mana(game):
    game.wren().go("sheet")
    gauge = holding(".resource", "Mana")
    game.ana.sees("27 of 27", at=gauge)
    game.ana.unfold("Mana", gauge)
    game.ana.type("Change Mana by", 7)
    game.ana.press("Lower Mana")
    game.ana.sees("20 of 27", at=gauge)
    wren = game.table.reload(game.character)
    wren.build["attributes"]["ego"] = 10
    wren.save()
    game.table.campaign.restamp()
    game.go("sheet")
    game.ana.sees("23 of 30", at=gauge)
    game.ana.press("Rest")
    game.ana.sees("30 of 30", at=gauge)


def fire_bolt(game):
    game.wren("Fire Bolt", spent={game.key("Mana"): 16}).meets()
    game.act("Fire Bolt", "Bandit", dice="2 3")
    game.has("Bandit", Damage=48)
    game.passes("Bandit")
    game.act("Fire Bolt", "Bandit", dice="1 1")
    game.has("Wren", Mana=3)
    game.passes("Bandit")
    game.act("Fire Bolt", "Bandit", dice="2 3")
    game.ana.sees("Needs 4 Mana; you have 3", at="#move")
    game.has("Bandit", Damage=48)


def mending_water(game):
    game.wren("Mending Water").meets()
    game.by_hand("Bandit", "Hurt", "Amount", 30)
    game.act("Mending Water", "Bandit", dice="4 5")
    game.has("Bandit", Damage=30 - 19)
    game.has("Wren", Mana=24)


def stone_skin(game):
    game.wren("Stone Skin").meets()
    game.act("Stone Skin", "Wren")
    game.passes("Bandit", "Wren", "Bandit", "Wren", "Bandit")
    game.rui.sees("Round 4", at="h1")
    game.has("Wren", Defense=25)
    game.passes("Wren")
    game.has("Wren", Defense=10)


def sleep(game):
    game.wren("Sleep").meets()
    game.act("Sleep", "Bandit", dice="3 4 3 5", by=game.rui)  # who alone throws for an NPC
    game.rui.sees("= 43 against", "= 37", at="#log")
    game.has("Bandit", Defense=0)
    game.act("Attack", "Bandit", dice="1 2")
    game.has("Bandit", Damage=17, Defense=20)


def battle_cry(game):
    game.wren("Battle Cry").meets()
    for _ in range(2):
        game.act("Battle Cry")
        game.passes("Bandit")
        game.has("Wren", Attack=10)
        game.rui.sees("3 turns left", at=line("Wren"))
    game.has("Bandit", Attack=10)


def lucky_star(game):
    game.wren("Lucky Star", "Fire Bolt").meets()
    game.act("Fire Bolt", "Bandit", dice="2 3")
    game.has("Bandit", Damage=48)
    game.ana.tap(game.ana.page.get_by_role("link", name="Roll again with Lucky Star"))
    throw(game.ana, "1 2", "#use")
    game.ana.tap(game.ana.page.locator("#use button.big"))
    game.has("Bandit", Damage=37)
    game.has("Wren", Mana=23)
    game.go("sheet")
    game.ana.sees("until the session ends", at="#actions")
    game.rui.page.goto(game.table.url("end_session"))
    game.rui.choose("1", "#award-everyone")
    game.rui.tap(game.rui.page.locator("#award"))
    game.ana.no_longer_sees("until the session ends", at="#actions")


def tough_hide(game):
    game.wren("Tough Hide", damage=25).meets({"movement": 9, "attack": 0})
    game.act("Attack", "Wren", dice="1 2", who="Bandit")
    game.rui.sees("Bandit hits Wren for 0", at="#log")
    game.has("Wren", Damage=25)
    game.whose("Wren")


def backstab(game):
    game.wren("Backstab", points=ATTACK_15).meets()
    game.act("Attack", "Bandit", dice="2 5", switch="unaware target")
    game.has("Bandit", Damage=35)
    game.passes("Bandit")
    game.act("Attack", "Bandit", dice="1 1", switch="unaware target")
    game.whose("Bandit")
    game.has("Bandit", Damage=35)


def badger(game):
    game.wren("Badger", points=(3, 3, 2, 2), damage=30).go("sheet")
    game.ana.reads(attack=15)
    game.ana.type("Amount", 1, "#harm")
    game.ana.press("Hurt")
    game.ana.reads(attack=25)


def bat(game):
    game.wren("Bat").go("sheet")
    game.rolls("Body", "3 4", "bright daylight")
    game.ana.sees("= 26", at="#result")


def tortoise_in_chain_mail(game):
    game.wren("Tortoise", "Chain mail", "Leech blade", points=(1, 5, 2, 2)).meets()
    game.has("Wren", Movement=8, Defense=25)
    game.ana.sees("Leech blade", at="#move .gist")


def salamander(game):
    game.wren("Fire Bolt").meets({"holds": [game.key("Salamander")]})
    game.act("Fire Bolt", "Bandit", dice="2 3")
    game.has("Bandit", Damage=24)


def crossbow(game):
    game.wren("Crossbow", "Bolt", points=(1, 5, 2, 2)).meets()
    game.act("Attack", "Bandit", dice="2 5")
    game.passes("Bandit")
    game.act("Attack", "Bandit", dice="2 5")
    game.ana.sees("Needs 1 Bolt; you have 0", at="#move")
    game.has("Bandit", Damage=25)


def venom_and_the_viper_dagger(game):
    game.wren("Viper dagger").meets({}, {"name": "Bandit chief", "movement": 2})
    game.act("Attack", "Bandit chief", dice="2 3")
    game.has("Bandit chief", Damage=8 + 5)
    game.rui.tap(game.rui.page.get_by_role("button", name=re.compile("^Undo")))
    game.has("Bandit chief", Damage=0)
    game.lacks("Bandit chief", "Venom")
    game.act("Attack", "Bandit chief", dice="2 3")
    for dice in ("1 2", "3 4", "5 5"):
        game.answers(game.rui, "Venom", dice)
        game.passes("Bandit chief", "Bandit", "Wren")
    game.has("Bandit chief", Damage=8 + 15)
    game.lacks("Bandit chief", "Venom")


def leech_blade(game):
    game.wren("Leech blade", damage=9).meets({"defense": 19})
    game.act("Attack", "Bandit", dice="3 6")
    game.has("Bandit", Damage=22)
    game.has("Wren", Damage=4)


def healing_draught(game):
    game.wren("Healing draught").meets({"side": "ally", "name": "Guide"}, {})
    game.by_hand("Guide", "Hurt", "Amount", 12)
    game.by_hand("Guide", "Fainted", "Amount", "")
    game.act("Healing draught", "Guide", dice="3 4")
    game.rui.sees("Guide is healed by 12, and wakes", at="#log")
    game.has("Guide", Damage=0)
    assert not game.table.sheet(game.character).state.belongings.items


def fire_flask(game):
    scaly = {"name": "Newt", "holds": [game.key("Salamander")]}
    game.wren("Fire flask").meets({}, {"name": "Thug"}, scaly)
    game.act("Fire flask", "Bandit", "Thug", "Newt", dice="6 6")
    for name, damage in (("Bandit", 17), ("Thug", 17), ("Newt", 8)):
        game.has(name, Damage=damage)


def ox_blood_tonic(game):
    game.wren("Ox-blood tonic").meets()
    game.act("Ox-blood tonic")
    game.has("Wren", above=50)
    game.passes("Bandit")
    game.ana.sees("attack 1 of 2", at="#move h2")
    game.rui.press("End fight")
    game.has("Wren", Damage=10, above=20)


def marsh_fever(game):
    game.wren(points=(1, 3, 8, 2)).go("table")
    game.by_hand("Wren", "Put on", "Condition", "Marsh fever")
    game.rui.type("How long", 3)
    game.rui.select("Unit of time", "days")
    game.rui.press("Let it pass")
    game.has("Wren", Damage=24)
    expect(game.rui.page.locator("#log li", has_text="Wren takes 8 damage")).to_have_count(3)
    game.by_hand("Wren", "Heal", "Amount", 24)
    game.lacks("Wren", "Marsh fever")


def sanity(game):
    game.wren()
    game.rui.page.goto(game.table.url("edit_entry", game.key("Sanity")))
    game.rui.type("Name", "Nerve")
    game.rui.tap(game.rui.page.locator("#save"))
    game.rui.sees("Who holds it")
    game.go("sheet")
    game.ana.sees("Nerve 47", at="#attributes")
    game.rolls("Nerve", "1 4")
    game.ana.sees("= 61", at="#result")


def riding_beetle(game):
    game.wren("Riding beetle").meets()
    game.has("Wren", Movement=24)
    game.by_hand("Riding beetle", "Hurt", "Amount", 60)
    game.answers(game.ana, "Riding beetle", "1 2")
    game.has("Wren", Movement=8)


def hawk(game):
    game.wren("Hawk").meets({"movement": 12})
    expect(game.rui.page.locator("#order .glance b")).to_have_text(["Hawk", "Bandit", "Wren"])
    game.act("Attack", "Bandit", dice="2 5", who="Hawk")
    game.has("Bandit", Damage=20)


USUAL = (fire_bolt, venom_and_the_viper_dagger, healing_draught)
OTHERS = (
    *(mana, mending_water, stone_skin, sleep, battle_cry, lucky_star, tough_hide, backstab),
    *(badger, bat, tortoise_in_chain_mail, salamander, crossbow, leech_blade, fire_flask),
    *(ox_blood_tonic, marsh_fever, sanity, riding_beetle, hawk),
)


def test_the_cases_of_fenaria(table, open_page, subtests):
    game = Game(table, open_page)
    stock(table, game.rui.page, enter_fenaria_cases, FENARIA_CASES)
    for case in (*USUAL, *OTHERS) if FULL else USUAL:
        with subtests.test(case.__name__):
            case(game)


def test_knit_flesh_and_dazed(site, open_page):
    table = Table("imperial")
    editor = open_page(table.referee, viewport=DESKTOP)
    stock(table, editor, enter_imperial_cases, IMPERIAL_CASES)
    health, knit = named(table, "Health").key, named(table, "Knit Flesh").key
    scores = dict.fromkeys(ATTRIBUTES, 3) | {"perception": 5, "heal": 3, "melee": 4}
    priest = CharacterFactory(
        campaign=table.campaign,
        player_id=table.ana.seat_id,
        name="Wren",
        status="active",
        build=ImperialBuild(race="human", scores=scores, given=[knit]).to_json(),
        state=table.campaign.system.state(spent={health: 7}).to_json(),
    )
    ana = Screen("Ana", open_page(table.ana, table.url("sheet", priest), viewport=DESKTOP))
    ana.tap(ana.page.locator(holding("a.usable", "Knit Flesh")))
    ana.unfold("I rolled real dice", "#use")
    ana.page.locator("#use [name=die-1]").fill("4 5 6 4 1")
    ana.tap(ana.page.locator("#use button.big"))
    ana.sees("5 of 9", at=holding(".resource", "Health"))
    expect(ana.page.locator("[data-energy=divine]")).to_have_text("12")
    ana.tap(ana.page.get_by_role("link", name="Done"))

    ana.unfold("Hurt, heal and conditions")
    ana.select("Condition", "Dazed")
    ana.press("Put on")
    for dice in ("2d8", "3d8"):
        ana.choose("Melee")
        ana.sees(dice, at="#odds")
        ana.tap(ana.page.locator("#attempt-go"))
        ana.tap(ana.page.get_by_role("link", name="Done"))
