from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fenaria import harm
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import UNARMED
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.npcs import Npc
from rules.fenaria.state import Wounds
from rules.fenaria.table import Table
from rules.messages import Refusal
from tests import salt_road
from tests.rules.table.playing import attack, end_turn, seeded
from tests.salt_road import equipped, modify, sheet

HIT, MISS = "5 6", "1 1"
LIBRARY = salt_road.LIBRARY.including(Condition(key="weak", name="Weak", effects=modify(body=-1)))


@pytest.fixture
def table():
    return Table(LIBRARY, HouseRules())


def npc(table, name, movement=10, wounds=None, **numbers):
    usual = {"attack": 10, "defense": 20, "damage_cycle": 500, "vitality": 3}
    return table.add_npc(name, Npc(name=name, movement=movement, **usual | numbers), wounds)


def fight_at(table):
    table.start_fight()
    for fighter in table.actors.values():
        table.join(fighter)
    table.settle()
    return table.fight


def ready(table):
    table.fight.ready()
    table.settle()


def test_the_meter_calls_for_a_test_only_above_the_cycle():
    wounds = Wounds()
    for amount in (5, 10, 5, 6, 0, 28):
        wounds = harm.hurt(wounds, amount, 20)
    assert (wounds.damage, wounds.vitality_tests) == (54, (6, 34))


def test_rest_divides_by_body_or_by_the_house_rule_and_the_dead_do_not_heal():
    wounds = Wounds(damage=25)
    assert [harm.rest(wounds, body, HouseRules()).damage for body in (0, 1, 2)] == [25, 25, 12]
    assert harm.rest(wounds, 1, HouseRules(rest_halves=True)).damage == 12
    assert harm.heal(wounds.replace(standing="dead"), 5).damage == 25


def test_the_fastest_goes_first_and_players_before_npcs(table):
    for name, movement in {"a": 6, "b": 3, "c": 12, "d": 12}.items():
        npc(table, name, movement)
    table.add_character("brisa", sheet(salt_road.BRISA))
    assert [each.id for each in fight_at(table).order()] == ["brisa", "c", "d", "a", "b"]


def test_whoever_is_grabbed_after_acting_does_not_act_again(table):
    first, _, _ = npc(table, "a", 20), npc(table, "b", 16), npc(table, "c", 12)
    fight = fight_at(table)
    end_turn(table)
    attack(table, first, HIT, grab=True)
    assert (fight.round, fight.acting.id) == (1, "c")
    end_turn(table)
    assert [each.id for each in fight.order()] == ["b", "c", "a"]


def test_hits_allow_further_attacks_up_to_the_limit_and_nothing_else(table):
    _, target = npc(table, "a", 30), npc(table, "b")
    fight = fight_at(table)
    attack(table, target, HIT)
    with pytest.raises(Refusal, match="never both"):
        fight.ready()
    attack(table, target, HIT)
    assert fight.acting.id == "a"
    attack(table, target, HIT)
    assert fight.acting is target


def test_a_miss_ends_the_turn_and_each_earns_a_counter_that_is_not_countered(table):
    guard, b, c = npc(table, "a", 30, attack=35), npc(table, "b", 20), npc(table, "c")
    fight = fight_at(table)
    ready(table)
    attack(table, guard, MISS)
    attack(table, guard, MISS)
    assert [each.wounds.damage for each in (guard, b, c)] == [0, 35, 35]
    assert (fight.acting, fight.is_ready(guard)) == (guard, False)


@pytest.mark.parametrize(
    ("weapon", "dice", "countered"), [("", HIT, 0), (UNARMED, HIT, 10), (UNARMED, "1 2", 0)]
)
def test_fast_reflex_counters_an_unarmed_hit_once_its_vitality_test_is_passed(
    table, weapon, dice, countered
):
    guard = npc(table, "a", 30, counters_hits=True, damage_cycle=1)
    brawler = npc(table, "b", weapon="facao")
    fight_at(table)
    ready(table)
    attack(table, guard, HIT, weapon=weapon)
    assert brawler.wounds.damage == 0
    table.fight = Fight(table.actors.values(), Turn.model_validate(table.fight.turn.to_json()))
    table.roll_vitality(guard, table.choices(dice=dice))
    table.settle()
    assert brawler.wounds.damage == countered


def test_a_grab_halves_after_bonuses_and_ends_when_the_grabber_falls(table):
    grabber = npc(table, "a", 40)
    bruk = table.add_character("bruk", sheet(salt_road.BRUK, equipped("tower-shield")))
    fight = fight_at(table)
    attack(table, bruk, HIT, grab=True)
    assert (bruk.defense, bruk.movement) == (17, 8)
    table.set_standing(grabber, "fainted")
    table.settle()
    assert (bruk.defense, fight.acting, grabber.defense) == (35, bruk, 0)


def test_whoever_was_loaded_fallen_has_their_defense_back_on_waking(table):
    fallen = npc(table, "a", wounds=Wounds(damage=9, standing="fainted"))
    assert (fallen.defense, fallen.movement) == (0, 10)
    table.heal(fallen, 1)
    assert fallen.defense == 20


def test_a_condition_moves_an_npcs_values_as_the_formulas_would(table):
    weak = npc(table, "a", 20, Wounds(conditions=("weak",)))
    assert (weak.movement, weak.cycle, weak.vitality, weak.attacks_per_turn) == (16, 490, 2, 1)


def test_a_fight_with_nobody_standing_waits(table):
    npc(table, "a", wounds=Wounds(standing="fainted"))
    fight = fight_at(table)
    assert (fight.acting, fight.round) == (None, 1)


@given(st.integers(0, 10**6), st.integers(2, 7))
def test_in_any_fight_everyone_who_stays_up_acts_exactly_once_a_round(seed, size):
    random, table = Random(seed), Table(LIBRARY, HouseRules(ties="fail"), seeded(seed))
    usual = {"damage_cycle": 150, "unarmed": True}
    fighters = [
        npc(table, f"n{n}", random.choice((8, 12, 12, 25)), counters_hits=n % 2, **usual)
        for n in range(size)
    ]
    fight, turns, last = fight_at(table), Counter(), None
    while fight.round < 5 and fight.acting:
        other = random.choice([each for each in fighters if each is not fight.acting])
        if fight.may_cut_in(other) and not fight.waiting and random.random() < 0.1:
            fight.cut_in(other)
        elif fight.waiting:
            table.roll_vitality(fight.waiting[0])
        else:
            assert fight.acting.up
            turn = (fight.round, fight.acting.id)
            turns[turn] += turn != last
            last = turn
            if not fight.attacks and random.random() < 0.3:
                fight.ready()
            else:
                attack(table, other, "", grab=random.random() < 0.3)
        table.settle()
        fight = table.fight = Fight(fighters, Turn.model_validate(fight.turn.to_json()))
        assert sorted(each.id for each in fight.order()) == [each.id for each in fighters]
    assert set(turns.values()) == {1}
    for fighter in fighters:
        assert not fighter.up or all(turns[n, fighter.id] for n in range(1, fight.round))
