"""Homebrew that a referee might write, played with real dice."""

from fractions import Fraction

import pytest

from rules.belongings import Item
from rules.fenaria.attempts import Terms, attempt
from rules.fenaria.state import Wounds
from rules.fenaria.system import FENARIA
from rules.messages import Refusal
from rules.vitals import Owned
from tests.rules.cases import LIBRARY, wren
from tests.rules.table.playing import attack, bandit, end_turn, key_of, lines, seat, sturdy, use

ATTACK_15 = (3, 2, 9, 2)


def test_mana_keeps_what_was_spent_as_its_maximum_grows_and_comes_back_with_a_rest():
    table, witch = seat(wren())
    assert witch.bearer.left("mana") == 27
    table.adjust(witch, "mana", -7)
    table, witch = seat(wren(points=(1, 2, 10, 2), spent=witch.vitals.spent))
    assert witch.bearer.resources["mana"][1:] == (23, 30)
    table.rest([witch])
    assert witch.bearer.left("mana") == 30


def test_fire_bolt_deals_its_margin_and_takes_the_turn():
    table, witch, foe = seat(wren("fire-bolt"), sturdy(), fight=True)
    use(table, witch, "fire-bolt", foe, dice="2 3")
    assert (foe.wounds.damage, witch.bearer.left("mana"), table.acting) == (48, 23, foe)
    assert lines(table) == [
        "wren casts Fire Bolt on npc0",
        "wren rolls for Fire Bolt against npc0. Success",
        "npc0 takes 48 damage",
    ]
    assert str(table.happened[1].detail()) == (
        "23 + (Ego × 5) 45 = 68 against Defense 20. Real dice 2, 3"
    )
    with pytest.raises(Refusal, match="not your turn"):
        use(table, witch, "fire-bolt", foe)


def test_fire_bolt_costs_its_mana_on_a_failure_and_is_refused_without_it():
    table, witch, foe = seat(wren("fire-bolt", spent={"mana": 20}), bandit())
    use(table, witch, "fire-bolt", foe, dice="11")
    assert (foe.wounds.damage, witch.bearer.left("mana")) == (0, 3)
    assert str(table.offers(witch)[0].refusal) == "Needs 4 Mana; you have 3."
    with pytest.raises(Refusal, match="Needs 4 Mana; you have 3"):
        use(table, witch, "fire-bolt", foe)


def test_fire_bolts_odds_and_mean_are_those_of_an_attack_of_45():
    table, witch, foe = seat(wren("fire-bolt"), bandit())
    chance = table.preview(witch, key_of(table, witch, "fire-bolt")).chances[foe.id]
    assert (chance.success, chance.about) == (Fraction(35, 36), ("wren", foe.id))
    readings = [10 * min(a, b) + max(a, b) for a in range(1, 7) for b in range(1, 7)]
    assert chance.damage == Fraction(sum(r + 25 for r in readings if r != 11) + 20, 36)


def test_mending_water_heals_an_npc_by_the_margin():
    table, witch, foe = seat(wren("mending-water"), sturdy())
    table.hurt(foe, 30)
    use(table, witch, "mending-water", foe, dice="4 5")
    assert (foe.wounds.damage, witch.bearer.left("mana")) == (11, 24)


def test_stone_skin_cast_in_round_1_lasts_until_her_turn_of_round_4_ends():
    table, witch, _ = seat(wren("stone-skin"), bandit(), fight=True)
    use(table, witch, "stone-skin", witch)
    end_turn(table, 5)
    assert (table.fight.round, table.acting, witch.defense) == (4, witch, 25)
    end_turn(table)
    assert (witch.defense, witch.vitals.timers) == (10, {})


def test_sleep_skips_its_bearers_turns_until_a_hit_wakes_him():
    table, witch, foe = seat(wren("sleep"), sturdy(), fight=True)
    use(table, witch, "sleep", foe, dice="3 4 3 5")
    assert "34 + Ego 9 = 43 against 35 + Ego 2 = 37" in str(table.happened[1].detail())
    assert (foe.defense, table.acting, table.fight.round) == (0, witch, 2)
    attack(table, foe, "1 2")
    assert (foe.wounds.damage, foe.defense, table.acting) == (17, 20, foe)


def test_crying_again_restarts_battle_cry_and_adds_nothing():
    table, witch, friend, foe = seat(wren("battle-cry"), bandit(side="ally"), bandit(), fight=True)
    for _ in range(2):
        use(table, witch, "battle-cry")
        assert [each.arm("").attack for each in (witch, friend, foe)] == [10, 15, 10]
        assert witch.vitals.timers["roused"].turns == 3
        end_turn(table, 2)


def test_lucky_star_puts_back_all_that_the_first_roll_caused_once_a_session():
    table, witch, foe = seat(wren("lucky-star", "fire-bolt"), sturdy(), fight=True)
    use(table, witch, "fire-bolt", foe, dice="2 3")
    use(table, witch, "lucky-star", replay=table.replays()["wren"], dice="1 2")
    assert (foe.wounds.damage, witch.bearer.left("mana"), table.acting) == (37, 23, foe)
    with pytest.raises(Refusal, match="until the session ends"):
        use(table, witch, "lucky-star", replay=table.replays()["wren"])
    table.end_session()
    assert not any(offer.refusal for offer in table.offers(witch) if offer.rolls_again)


def test_tough_hide_makes_a_small_hit_a_hit_for_nothing():
    table, witch, foe = seat(
        wren("tough-hide", damage=25), bandit(movement=20, attack=0), fight=True
    )
    attack(table, witch, "1 2")
    assert lines(table) == ["npc0 hits wren for 0"]
    assert (witch.wounds.damage, witch.waits, table.acting) == (25, False, foe)
    table.hurt(witch, 2)
    assert witch.wounds.damage == 27


def test_backstab_is_a_switch_on_the_attack_card_and_adds_nothing_to_a_miss():
    table, rogue, foe = seat(wren("backstab", points=ATTACK_15), sturdy(), fight=True)
    (switch,) = table.preview_attack(rogue).switches
    assert str(switch.title) == "unaware target"
    attack(table, foe, "2 5", switches=[switch.key])
    assert foe.wounds.damage == 35
    end_turn(table)
    attack(table, foe, "1 1", switches=[switch.key])
    end_turn(table)
    attack(table, foe, "2 5")
    assert foe.wounds.damage == 55


def test_a_badger_attacks_harder_once_the_meter_is_above_the_cycle():
    table, badger = seat(wren("badger", points=(3, 3, 2, 2)))
    table.hurt(badger, 30)
    assert badger.arm("").attack == 15
    table.hurt(badger, 1)
    assert badger.arm("").attack == 25


def test_a_bat_has_a_switch_on_tests_attacks_and_vitality():
    table, bat, foe = seat(wren("bat", damage=20), sturdy(), fight=True)
    (edge,) = attempt(Terms(value="body"), bat.bearer).unused(bat.bearer)
    test = attempt(Terms(value="body"), bat.bearer, [edge.key]).replace(dice=(3, 4))
    assert table.test(bat, test).total == 26
    assert [each.key for each in table.preview_attack(bat).switches] == [edge.key]
    attack(table, foe, "3 4", switches=[edge.key])
    assert foe.wounds.damage == 34 + 5 - 10 - 20
    table.hurt(bat, 5)
    assert table.vitality_test(bat, table.choices(switches=[edge.key])).added == 11 - 10


def test_a_tortoise_in_mail_is_slow_and_keeps_the_sword_in_hand():
    _, tortoise = seat(wren("tortoise", "chain-mail", "leech-blade", points=(1, 5, 2, 2)))
    assert (tortoise.movement, tortoise.defense, tortoise.arm("").key) == (8, 25, "leech-blade")


def test_a_salamander_takes_half_of_a_fire_bolt():
    table, witch, foe = seat(wren("fire-bolt"), sturdy(holds=["salamander"]))
    use(table, witch, "fire-bolt", foe, dice="2 3")
    assert foe.wounds.damage == 24


def test_a_crossbow_shoots_once_a_turn_and_only_while_it_has_bolts():
    table, archer, foe = seat(wren("crossbow", "bolt", points=(1, 5, 2, 2)), sturdy(), fight=True)
    attack(table, foe, "2 5")
    assert (foe.wounds.damage, table.acting) == (25, foe)
    assert [item.entry for item in archer.vitals.belongings.items] == ["crossbow"]
    end_turn(table)
    with pytest.raises(Refusal, match="Needs 1 Bolt; you have 0"):
        attack(table, foe, "2 5")
    attack(table, foe, "2 5", weapon="unarmed")
    assert foe.wounds.damage == 35


def test_venom_ticks_until_its_test_is_passed():
    table, _, foe = seat(wren("viper-dagger"), sturdy(), fight=True)
    attack(table, foe, "2 3")
    for dice in ("1 2", "3 4", "5 5"):
        assert table.fight.waiting == [foe]
        table.roll_ending(foe, "venom", table.choices(dice=dice))
        table.settle()
        end_turn(table, 2)
    assert (foe.wounds.damage, foe.wounds.conditions, foe.waits) == (8 + 15, (), False)


def test_venom_that_is_never_shaken_off_ticks_four_times():
    table, _, foe = seat(wren("viper-dagger"), sturdy(), fight=True)
    attack(table, foe, "2 3")
    while foe.waits:
        table.roll_ending(foe, "venom", table.choices(dice="1 2"))
        end_turn(table, 2)
    assert (foe.wounds.damage, foe.wounds.conditions) == (8 + 20, ())


def test_a_leech_blade_heals_a_quarter_of_what_it_deals():
    table, leech, foe = seat(
        wren("leech-blade", points=(1, 2, 9, 2), damage=9), sturdy(defense=19), fight=True
    )
    attack(table, foe, "3 6")
    assert (foe.wounds.damage, leech.wounds.damage) == (22, 4)


def test_a_healing_draught_is_used_up_says_what_it_healed_and_wakes_the_fainted():
    table, witch, friend = seat(wren("healing-draught"), bandit(side="ally"))
    table.hurt(friend, 12)
    table.set_standing(friend, "fainted")
    chance = table.preview(witch, key_of(table, witch, "healing-draught")).chances[friend.id]
    assert (chance.success, chance.healing, chance.about) == (None, 17, ("wren",))
    use(table, witch, "healing-draught", friend, dice="3 4")
    assert lines(table)[-1] == "npc0 is healed by 12, and wakes"
    assert (friend.wounds, table.offers(witch)) == (Wounds(), [])


def test_a_fire_flask_is_rolled_once_for_everyone():
    table, witch, *foes = seat(wren("fire-flask"), bandit(), bandit(), bandit(holds=["salamander"]))
    use(table, witch, "fire-flask", *foes, dice="6 6")
    assert [each.wounds.damage for each in foes] == [17, 17, 8]


def test_ox_blood_lasts_until_the_fight_ends_and_then_hurts():
    table, witch, _ = seat(wren("ox-blood-tonic", damage=15), bandit(), fight=True)
    use(table, witch, "ox-blood-tonic")
    assert (witch.cycle, witch.attacks_per_turn) == (50, 2)
    table.end_fight()
    assert (witch.cycle, witch.wounds.damage, witch.wounds.vitality_tests) == (20, 25, (5,))


def test_marsh_fever_wounds_each_day_until_the_meter_is_healed_to_0():
    table, witch = seat(wren())
    table.put_on(witch, "marsh-fever")
    table.pass_time(3, "days")
    assert lines(table)[1:] == ["wren takes 8 damage"] * 3
    assert (witch.wounds.damage, witch.wounds.vitality_tests) == (24, (4,))
    table.heal(witch, 23)
    assert witch.wounds.conditions == ("marsh-fever",)
    table.heal(witch, 1)
    assert witch.wounds.conditions == ()


def test_sanity_is_everyones_and_is_tested_under_any_name():
    table, witch = seat(wren(also=[LIBRARY["sanity"].replace(name="Nerve")]))
    test = attempt(Terms(value="sanity", difficulty=60), witch.bearer).replace(dice=(1, 4))
    assert (table.test(witch, test).total, lines(table)) == (61, ["wren tests Nerve. Success"])


def with_companion(entry):
    return wren(companions=[Owned[Wounds](id="pet", entry=entry, ridden=True, vitals=Wounds())])


def test_a_riding_beetle_carries_its_rider_until_it_faints():
    table, rider, _ = seat(with_companion("riding-beetle"), bandit(), fight=True)
    (beetle,) = rider.companions
    assert (rider.movement, rider.bearer["lifting_capacity"]) == (24, 190)
    assert beetle not in table.fight.order()
    table.hurt(beetle, 60)
    assert table.fight.waiting == [beetle]
    table.roll_vitality(beetle, table.choices(dice="1 2"))
    assert rider.movement == 8
    ((_, state),) = table.changed_states()
    assert FENARIA.revise(wren(), state=state)["movement"] == 8


def test_a_hawk_takes_its_own_turn_at_its_own_movement():
    table, witch, foe = seat(with_companion("hawk"), sturdy(movement=12), fight=True)
    (hawk,) = witch.companions
    assert table.fight.order() == [hawk, foe, witch]
    attack(table, foe, "2 5")
    assert (foe.wounds.damage, table.acting) == (20, hawk)


def test_an_item_in_the_stash_at_home_offers_nothing():
    sheet = wren()
    left = sheet.state.belongings.adding(Item(id="a", entry="fire-flask", carried=False))
    table, witch = seat(FENARIA.revise(sheet, state=sheet.state.replace(belongings=left)))
    assert table.offers(witch) == []
