"""The buttons that only some turn of events brings out. A fight is under way."""

from decimal import Decimal
from unittest.mock import patch

from campaigns.sessions.ledger.services import adjust_xp
from campaigns.table.services import moves
from campaigns.table.services.fights import end_fight, leave_fight
from campaigns.table.sides import Side
from characters.gear.services.items import add_one_off
from characters.selectors import character_of
from fenaria.games.fenaria.harm import services as harm
from fenaria.games.fenaria.levels.services import level_up
from fenaria.games.fenaria.rolls.services import roll_test, set_test
from rules.fenaria.attempts import Terms
from rules.fenaria.build import Attributes
from rules.fenaria.npcs import Npc
from tests.benchmarks.scenarios.steps import press, unnamed
from tests.benchmarks.wire import Job


def fenaria(world):
    referee, member, hero = world.referee, world.member, world.hero
    sheet, table, gear = world.pages["sheet"], world.pages["table"], world.url("gear", hero)
    body = character_of(member.campaign, hero).sheet["body"]
    roll_test(member, [hero], Terms(value="body", difficulty=25 + body), dice=(2, 5))
    yield press(referee, table, "decide_tie")
    roll_test(member, [hero], Terms(value="body", difficulty=40), dice=(2, 5))
    yield press(referee, f"{sheet}?rolled={hero}", "apply_edge")
    roll_test(member, [hero], Terms(value="body"), secret=True)
    yield press(referee, table, "reveal_roll")
    set_test(member, Side(), Terms(value="ego"), "secret")
    yield press(referee, table, "reveal_group")
    guard = Npc(name="Guard", attack=0, defense=0, damage_cycle=0, movement=0, vitality=0)
    with patch("rules.table.changes.Changes.throw", lambda *_: (6, 6)):
        set_test(member, Side([hero]), Terms(value="ego"), "roll", against=Side((), [(guard, 1)]))
    yield press(referee, table, "break_tie")
    moves.set_condition(member, hero, "poisoned")
    yield press(referee, table, "cure")
    yield unnamed(press(referee, table, "reveal_numbers"))
    yield press(referee, table, "hide_numbers")
    leave_fight(member, hero)
    yield press(referee, table, "join_fight")
    for route in ("unequip", "leave_behind"):
        yield unnamed(press(referee, gear, route))
    yield press(referee, gear, "carry")
    yield press(referee, gear, "equip")
    add_one_off(member, hero, "Anvil", Decimal(500))
    yield press(referee, sheet, "suffer_overload", seconds="1")
    level_up(member, hero, Attributes(fight=1, body=1, ego=2, luck=0))
    adjust_xp(member, hero, -character_of(member.campaign, hero).xp)
    yield press(referee, sheet, "undo_level_up")


def a_tied_vitality_test(world):
    member, hero = world.member, world.hero
    sheet = character_of(member.campaign, hero).sheet
    harm.set_standing(member, hero, "up")
    moves.heal(member, hero, sheet.state.damage)
    moves.hurt(member, hero, sheet["damage_cycle"] + sheet["vitality"] + 25)
    harm.roll_vitality(member, hero, (2, 5))
    yield press(world.referee, world.pages["table"], "decide_vitality")


def shaking_off_a_condition(world):
    member, hero = world.member, world.hero
    end_fight(member)
    harm.set_standing(member, hero, "up")
    moves.heal(member, hero, character_of(member.campaign, hero).sheet.state.damage)
    moves.set_condition(member, hero, "venom")
    moves.pass_time(member, 1, "rounds")
    yield press(world.referee, world.pages["table"], "roll_ending")


def imperial(world):
    referee, hero = world.referee, world.hero
    sheet, table = world.pages["sheet"], world.pages["table"]
    for what in ("brawl", "spirit"):
        label, attempt = f"POST imperial_attempt {what}", world.url("imperial_attempt", hero)
        yield Job(label, referee, attempt, {"what": what}, sheet)
    check = {"who": hero, "what": "brawl"}
    yield Job("POST imperial_table_check", referee, world.url("imperial_table_check"), check, table)
    yield press(referee, table, "imperial_call", who=hero, how="call")
    yield press(referee, table, "imperial_answer")
    yield unnamed(press(referee, table, "imperial_call", who=hero, how="secret"))
    yield press(referee, table, "imperial_reveal")
    yield unnamed(press(referee, table, "leave_fight", about=hero))
    yield press(referee, table, "join_fight")
    yield unnamed(press(referee, table, "end_fight"))
    yield press(referee, table, "start_fight")
    raising = world.url("imperial_raise", hero)
    yield unnamed(press(referee, raising, "imperial_raise"))
    yield press(referee, raising, "imperial_take_back")
