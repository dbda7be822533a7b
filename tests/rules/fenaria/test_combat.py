from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.fenaria import forecast as forecasting
from rules.fenaria import harm
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import UNARMED, character_fighter, npc_fighter
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.npcs import Npc
from rules.fenaria.rolls import ALL_DICE
from rules.fenaria.state import Wounds
from rules.messages import Refusal
from tests import salt_road
from tests.salt_road import equipped, modify, sheet

HIT, MISS = (5, 6), (1, 1)
LIBRARY = salt_road.LIBRARY.including(Condition(key="weak", name="Weak", effects=modify(body=-1)))


def npc(name, movement=10, wounds=None, **numbers):
    usual = {"attack": 10, "defense": 20, "damage_cycle": 500, "vitality": 3}
    made = Npc(name=name, movement=movement, **usual | numbers)
    return npc_fighter(name, made, wounds or Wounds(), LIBRARY)


def fight_of(*fighters):
    fight = Fight((), Turn())
    for fighter in fighters:
        fight.join(fighter)
    fight.settle()
    return fight


def strike(fight, target, dice, weapon="", **options):
    fight.attack(target, fight.acting.arm(weapon), dice, **options)
    return fight.settle()


def go_by(fight, move=Fight.end_turn):
    move(fight)
    fight.settle()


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


def test_the_fastest_goes_first_and_players_before_npcs():
    brisa = character_fighter("brisa", sheet(salt_road.BRISA))
    fight = fight_of(npc("a", 6), npc("b", 3), npc("c", 12), npc("d", 12), brisa)
    assert [each.id for each in fight.order()] == ["brisa", "c", "d", "a", "b"]


def test_whoever_is_grabbed_after_acting_does_not_act_again():
    first = npc("a", 20)
    fight = fight_of(first, npc("b", 16), npc("c", 12))
    go_by(fight)
    strike(fight, first, HIT, grab=True)
    assert (fight.round, fight.acting.id) == (1, "c")
    go_by(fight)
    assert [each.id for each in fight.order()] == ["b", "c", "a"]


def test_hits_allow_further_attacks_up_to_the_limit_and_nothing_else():
    target = npc("b")
    fight = fight_of(npc("a", 30), target)
    strike(fight, target, HIT)
    with pytest.raises(Refusal, match="never both"):
        fight.ready()
    strike(fight, target, HIT)
    assert fight.acting.id == "a"
    strike(fight, target, HIT)
    assert fight.acting is target


def test_a_miss_ends_the_turn_and_each_earns_a_counter_that_is_not_countered():
    guard, b, c = npc("a", 30, attack=35), npc("b", 20), npc("c")
    fight = fight_of(guard, b, c)
    go_by(fight, Fight.ready)
    strike(fight, guard, MISS)
    strike(fight, guard, MISS)
    assert [each.wounds.damage for each in (guard, b, c)] == [0, 35, 35]
    assert (fight.acting, fight.is_ready(guard)) == (guard, False)


@pytest.mark.parametrize(
    ("weapon", "dice", "countered"), [("", HIT, 0), (UNARMED, HIT, 10), (UNARMED, (1, 2), 0)]
)
def test_fast_reflex_counters_an_unarmed_hit_once_its_vitality_test_is_passed(
    weapon, dice, countered
):
    guard, brawler = npc("a", 30, counters_hits=True, damage_cycle=1), npc("b", weapon="facao")
    fight = fight_of(guard, brawler)
    go_by(fight, Fight.ready)
    assert strike(fight, guard, HIT, weapon) is None
    guard.wounds = harm.roll_vitality(guard.wounds, dice, 3, "referee")
    fight.settle()
    assert brawler.wounds.damage == countered


def test_a_grab_halves_after_bonuses_and_ends_when_the_grabber_falls():
    grabber = npc("a", 40)
    bruk = character_fighter("bruk", sheet(salt_road.BRUK, equipped("tower-shield")))
    fight = fight_of(grabber, bruk)
    strike(fight, bruk, HIT, grab=True)
    assert (bruk.defense, bruk.movement) == (17, 8)
    grabber.wounds = harm.stand(grabber.wounds, "fainted")
    fight.settle()
    assert (bruk.defense, fight.acting, grabber.defense) == (35, bruk, 0)


def test_a_condition_moves_an_npcs_values_as_the_formulas_would():
    weak = npc("a", 20, Wounds(conditions=("weak",)))
    assert (weak.movement, weak.cycle, weak.vitality, weak.attacks_per_turn) == (16, 490, 2, 1)


def test_a_fight_with_nobody_standing_waits():
    fight = fight_of(npc("a", wounds=Wounds(standing="fainted")))
    assert (fight.acting, fight.round) == (None, 1)


@given(st.integers(0, 10**6), st.integers(2, 7))
def test_in_any_fight_everyone_who_stays_up_acts_exactly_once_a_round(seed, size):
    random = Random(seed)
    fighters = [
        npc(
            f"n{n}",
            random.choice((8, 12, 12, 25)),
            damage_cycle=150,
            unarmed=True,
            counters_hits=n % 2,
        )
        for n in range(size)
    ]
    fight, turns, last = fight_of(*fighters), Counter(), None
    while fight.round < 5 and fight.acting:
        others = [each for each in fighters if each is not fight.acting]
        other = random.choice(others)
        if fight.may_cut_in(other) and not fight.waiting and random.random() < 0.1:
            fight.cut_in(other)
        elif fight.waiting:
            tested = fight.waiting[0]
            tested.wounds = harm.roll_vitality(tested.wounds, random.choice(ALL_DICE), 3, "fail")
        else:
            assert fight.acting.up
            turn = (fight.round, fight.acting.id)
            turns[turn] += turn != last
            last = turn
            if not fight.attacks and random.random() < 0.3:
                fight.ready()
            else:
                arm, dice = fight.acting.arm(""), random.choice(ALL_DICE)
                fight.attack(other, arm, dice, grab=random.random() < 0.3)
        fight.settle()
        fight = Fight(fighters, Turn.model_validate(fight.turn.to_json()))
        assert sorted(each.id for each in fight.order()) == [each.id for each in fighters]
    assert set(turns.values()) == {1}
    for fighter in fighters:
        assert not fighter.up or all(turns[n, fighter.id] for n in range(1, fight.round))


def test_the_forecast_of_a_duel_agrees_with_its_exact_odds():
    """Only a double 6 hits, and only a double 6 survives it, so whoever lands one first wins."""
    hero = npc("hero", 12, attack=0, defense=999, damage_cycle=0, vitality=0, side="ally")
    foe = npc("foe", 11, attack=0, defense=999, damage_cycle=0, vitality=0)
    result = forecasting.forecast([hero], [foe], "referee", Random(1))
    fells = 1 / 36 * 35 / 36
    exact = sum(fells * (1 - fells) ** (2 * n) for n in range(forecasting.LONGEST))
    wins = result.estimate(result.wins)
    assert (result.fights, wins.points) == (1000, 4)
    assert abs(wins.chance - exact) < wins.margin
    assert result.fainted["hero"] + result.died["hero"] + result.wins + result.undecided == 1000
    assert hero.wounds == Wounds()


def test_a_large_forecast_plays_fewer_fights_and_owns_to_a_wider_margin(monkeypatch):
    monkeypatch.setattr(forecasting, "MOST_WORK", 20_000)
    party = [character_fighter(f"p{n}", sheet(salt_road.BRISA)) for n in range(20)]
    result = forecasting.forecast(party, [npc(f"n{n}") for n in range(20)], "fail", Random(1))
    assert 1 <= result.fights < 10
    assert result.estimate(result.wins).points > 20
