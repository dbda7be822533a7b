"""The parts of an action, one at a time."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.actions import Action
from rules.belongings import Belongings, Item
from rules.costs import Spend, Suffer, Uses, UseUp
from rules.durations import Time, Until
from rules.effects import Bonus, Cannot, CannotUse, ChangeDamage, Immune, Invert, Modify
from rules.fenaria.attempts import Terms, attempt
from rules.fenaria.entries import Condition, Consumable, Extension, Resource
from rules.fenaria.system import FENARIA
from rules.messages import Refusal
from rules.outcomes import Damage, Drain, Heal, PutOn, RollAgain, Say
from rules.rolls import Against, Opposed, Resisted, Test
from rules.table.replays import Replay
from rules.table.trials import try_out
from rules.table.uses import TypedDice
from rules.triggers import On, OnChange
from rules.whens import Comparison, Switch
from tests.rules.cases import BANDIT, wren
from tests.rules.table.playing import (
    attack,
    bandit,
    end_turn,
    key_of,
    lines,
    seat,
    sturdy,
    told_to_players,
    use,
)


def talent(key="talent", *effects, hidden=False, **action):
    actions = [Action(**action)] if action else []
    return Extension(key=key, name=key.title(), effects=effects, actions=actions, hidden=hidden)


def holder(*entries, holds=(), others=(), **more):
    return wren(*(each.key for each in entries), *holds, also=[*entries, *others], **more)


HURTS = [Damage(amount="{margin} + 1")]
OPPOSED = Opposed(value="{ego}", theirs="{ego}")
RESISTED = Resisted(theirs="{ego}", difficulty=37)


@pytest.mark.parametrize(
    ("roll", "dice", "damage"),
    [
        (Test(value="{ego}", difficulty=43), "3 5", 2),
        (Test(value="{ego}", difficulty=43), "3 4", 0),
        (Test(value="{ego}", difficulty=999), "6 6", 1),
        (Against(value=0), "2 2", 3),
        (Against(value=-2), "2 2", 0),
        (Against(value=0), "6 6", 67),
        (Against(value=0, theirs="damage_cycle"), "6 6", 1),
        (OPPOSED, "2 6 3 3", 0),
        (OPPOSED, "3 4 3 5", 7),
        (Opposed(value=500, theirs=0), "5 6 6 6", 0),
        (Opposed(value=0, theirs=500), "1 2 1 1", 1),
        (OPPOSED, "6 6 6 6", 0),
        (OPPOSED, "1 1 1 1", 0),
        (RESISTED, "3 5", 0),
        (RESISTED, "3 4", 2),
        (Resisted(theirs=99, difficulty=5), "1 1", 1),
        (Resisted(theirs=0, difficulty=999), "6 6", 0),
    ],
)
def test_an_automatic_result_beats_totals_and_a_tie_goes_to_the_target(roll, dice, damage):
    table, witch, foe = seat(holder(talent(aim="one", roll=roll, outcomes=HURTS)), sturdy())
    use(table, witch, "talent", foe, dice=dice)
    assert foe.wounds.damage == damage


@pytest.mark.parametrize(
    "roll", [Test(value="{ego}", difficulty=43), Against(value=3), RESISTED, OPPOSED]
)
def test_the_odds_and_the_mean_are_those_of_every_throw_played_out(roll):
    outcomes = [*HURTS, Damage(amount=7, kind="fire", on="failure"), Damage(amount=50, on="best")]
    sheet = holder(talent(aim="one", roll=roll, outcomes=outcomes))
    foe_block = sturdy(holds=["salamander", "tough-hide"])
    table, witch, foe = seat(sheet, foe_block)
    preview = table.preview(witch, "talent::0", table.choices(targets=[foe.id]))
    pairs = Counter(tuple(sorted(dice)) for dice in product("123456", repeat=2))
    throws, successes, damage = 36 ** len(preview.dice), 0, 0
    for thrown in product(pairs.items(), repeat=len(preview.dice)):
        table, witch, foe = seat(sheet, foe_block)
        use(table, witch, "talent", foe, dice=" ".join("".join(dice) for dice, _ in thrown))
        ways = thrown[0][1] * (thrown[1][1] if thrown[1:] else 1)
        successes += ways * (
            table.happened[1].outcome == ("failure" if roll is RESISTED else "success")
        )
        damage += ways * foe.wounds.damage
    assert preview.chances[foe.id][:2] == (Fraction(successes, throws), Fraction(damage, throws))


def test_the_actor_rolls_once_each_resister_apart_and_the_fallen_not_at_all():
    table, witch, *foes = seat(
        holder(talent(aim="foes", roll=OPPOSED, outcomes=HURTS)), *[sturdy()] * 4
    )
    table.set_standing(foes[2], "fainted")
    foes[3].hidden = True
    use(table, witch, "talent", dice="34 35 55")
    assert [each.wounds.damage for each in foes] == [7, 0, 44, 0]


def test_damage_passes_the_dealer_a_grabs_fifth_the_target_and_then_absorption():
    ward = Resource(key="ward", name="Ward", maximum=3, absorbs="first")
    sheet = wren("backstab", points=(3, 2, 9, 2), also=[ward])
    table, _, foe = seat(sheet, sturdy(holds=["tough-hide"]), fight=True)
    attack(table, foe, "5 5", grab=True, switches=["switch:unaware target"])
    assert lines(table) == ["wren grabs npc0 for 10", "npc0 loses 3 Ward"]
    assert (foe.wounds.damage, foe.bearer.left("ward")) == ((50 + 15) // 5 - 3 - 3, 0)
    assert "Ward" not in told_to_players(table)


def test_damage_paid_as_a_cost_is_neither_reduced_nor_absorbed():
    thick = ChangeDamage(side="taken", amount=-5)
    rite = talent("rite", thick, costs=[Suffer(amount="d6")], outcomes=[Say(text="Ow")])
    ward = Resource(key="ward", name="Ward", absorbs="first")
    table, witch = seat(holder(rite, others=[ward]))
    use(table, witch, "rite", dice="4")
    assert (witch.wounds.damage, witch.bearer.left("ward")) == (4, 10)


def test_an_action_that_takes_an_attack_leaves_the_others_unless_it_misses():
    jab = talent(takes="attack", aim="one", roll=Against(value="{attack}"), outcomes=HURTS)
    sheet = holder(jab, holds=["viper-dagger", "sleep"], points=(3, 8, 2, 2))
    table, witch, foe = seat(sheet, sturdy(), fight=True)
    use(table, witch, "talent", foe, dice="2 3")
    assert (table.acting, foe.wounds.conditions) == (witch, ("venom",))
    with pytest.raises(Refusal, match="never both"):
        use(table, witch, "sleep", foe)
    use(table, witch, "talent", foe, dice="1 1")
    assert table.acting is foe


def test_a_spell_that_hits_sets_off_no_weapon_and_each_ready_target_that_it_misses_counters():
    volley = talent(aim="several", roll=Against(value=0), outcomes=HURTS)
    guards = [sturdy(movement=9, defense=50), sturdy(movement=9, defense=50), sturdy()]
    table, witch, *foes = seat(holder(volley, holds=["viper-dagger"]), *guards, fight=True)
    for _ in range(2):
        table.fight.ready()
        table.settle()
    use(table, witch, "talent", *foes, dice="2 3")
    assert (witch.wounds.damage, foes[2].wounds.damage, foes[2].wounds.conditions) == (20, 4, ())


def test_what_takes_nothing_is_used_off_turn_but_not_by_someone_who_cannot_act():
    shout = talent(takes="nothing", outcomes=[Say(text="Hey")])
    table, witch, foe = seat(holder(shout), bandit(movement=30), fight=True)
    use(table, witch, "talent")
    assert (lines(table)[-1], table.acting, table.is_final(witch)) == ("wren: Hey", foe, False)
    table.put_on(witch, "asleep")
    with pytest.raises(Refusal, match="Asleep keeps you from acting"):
        use(table, witch, "talent")


def test_a_move_is_final_once_it_rolls_or_touches_another():
    for entry, aim, final in [
        ("stone-skin", 0, False),
        ("stone-skin", 1, True),
        ("healing-draught", 0, True),
    ]:
        table, *actors = seat(wren(entry), bandit())
        use(table, actors[0], entry, actors[aim])
        assert table.is_final(actors[0]) == final


def test_game_time_is_spent_outside_a_fight_and_is_not_to_be_had_in_one():
    ritual = talent(time=Time(amount=2, unit="days"), outcomes=[Say(text="Done")])
    table, witch = seat(holder(ritual, holds=["marsh-fever"]))
    use(table, witch, "talent")
    assert witch.wounds.damage == 16
    table, witch = seat(holder(ritual), fight=True)
    assert "too long" in str(table.offers(witch)[0].refusal)


def test_only_if_keeps_an_action_or_one_outcome_from_those_who_do_not_fit():
    wounded = Comparison(left="{target:damage}", right=0)
    lucky = Comparison(left="d6", sign="eq", right=6)
    outcomes = [Damage(amount=5), Heal(amount="{damage_dealt}", to="self", only_if=lucky)]
    finish = talent(aim="several", only_if=wounded, outcomes=outcomes[::-1])
    table, witch, *foes = seat(holder(finish, damage=15), *[sturdy()] * 3)
    with pytest.raises(Refusal, match="Only if target's Damage is above 0"):
        use(table, witch, "talent", *foes)
    for foe in foes[:2]:
        table.hurt(foe, 1)
    use(table, witch, "talent", *foes, dice="6")
    assert [each.wounds.damage for each in (witch, *foes)] == [5, 6, 6, 0]


def test_an_items_uses_stay_with_that_item_and_come_back():
    zap = Action(costs=[Uses(amount=2, per="rest")], outcomes=[Say(text="Zap")])
    sheet = wren(also=[Consumable(key="wand", name="Wand", actions=[zap])])
    pack = Belongings(items=[Item(id="a", entry="wand", quantity=2)])
    table, witch = seat(FENARIA.revise(sheet, state=sheet.state.replace(belongings=pack)))
    for _ in range(3):
        use(table, witch, "wand")
    assert sorted(item.used[0].times for item in witch.vitals.belongings.items) == [1, 2]
    use(table, witch, "wand")
    with pytest.raises(Refusal, match="until a rest"):
        use(table, witch, "wand")
    table.rest([witch])
    assert [(item.quantity, item.used) for item in witch.vitals.belongings.items] == [(2, ())]


def test_an_npc_has_one_of_an_item_and_never_runs_out_of_bolts():
    table, witch, foe = seat(wren(), sturdy(movement=30, weapon="crossbow", holds=["fire-flask"]))
    use(table, foe, "fire-flask", witch, dice="1 1")
    assert str(table.offers(foe)[0].refusal) == "Needs 1 Fire flask; you have 0."
    assert table.attack_refusal(foe, foe.arm("")) == ""


def test_what_a_trigger_causes_sets_off_no_further_trigger():
    thorns = talent("thorns", trigger=On(event="hurt"), aim="one", outcomes=[Damage(amount=2)])
    table, witch, foe = seat(holder(thorns), sturdy(holds=["thorns"]), fight=True)
    attack(table, foe, "2 3")
    assert (witch.wounds.damage, foe.wounds.damage) == (2, 8)


@pytest.mark.parametrize("by_spell", [False, True])
def test_a_shield_that_lasts_until_hurt_strikes_back_at_the_hit_that_breaks_it(by_spell):
    back = Action(
        trigger=On(event="was_hit"), aim="one", outcomes=[Damage(amount="{damage_dealt}")]
    )
    shield = Condition(key="shield", name="Shield", lasts=[Until(event="hurt")], actions=[back])
    table, witch, foe = seat(wren("fire-bolt", also=[shield]), sturdy(), fight=True)
    table.put_on(foe, "shield")
    use(table, witch, "fire-bolt", foe, dice="2 3") if by_spell else attack(table, foe, "2 3")
    assert (witch.wounds.damage, foe.wounds.conditions) == (48 if by_spell else 8, ())


@pytest.mark.parametrize(("dice", "damage"), [("1 1", 1), ("2 3", 0)])
def test_a_miss_sets_off_its_trigger_whether_by_a_blow_or_by_a_spell(dice, damage):
    clumsy = talent(trigger=On(event="miss"), outcomes=[Damage(amount=1)])
    table, witch, foe = seat(holder(clumsy, holds=["fire-bolt"]), sturdy(), fight=True)
    attack(table, foe, dice)
    end_turn(table)
    use(table, witch, "fire-bolt", foe, dice=dice)
    assert witch.wounds.damage == 2 * damage


def test_triggers_follow_a_resource_a_fight_a_rest_and_a_faint():
    def saying(key, trigger, **more):
        return talent(key, trigger=trigger, outcomes=[Say(text=key)], **more)

    entries = [
        saying("spent", OnChange(resource="mana", way="down"), costs=[Spend(resource="mana")]),
        saying("drawn", On(event="fight")),
        saying("rested", On(event="rest")),
        saying("felled", On(event="faint"), costs=[Uses(per="session")]),
    ]
    table, witch, _ = seat(holder(*entries, holds=["stone-skin"]), bandit(), fight=True)
    use(table, witch, "stone-skin", witch)
    table.leave(witch)
    table.join(witch)
    table.settle()
    assert witch.bearer.left("mana") == 23
    for standing in ("fainted", "up", "fainted"):
        table.set_standing(witch, standing)
    table.end_fight()
    table.rest([witch])
    said = [each.values["text"] for each in table.happened if each.kind == "play.said"]
    assert said == ["drawn", "spent", "felled", "rested"]


def test_what_cannot_be_done_is_not():
    bars = [Cannot(what="faint"), Cannot(what="be_healed"), Immune(entry="venom"), CannotUse()]
    table, witch = seat(holder(talent("undead", *bars), holds=["leech-blade"]))
    table.hurt(witch, 500)
    table.rest([witch])
    assert (witch.wounds.damage, witch.waits, witch.arm("").key) == (500, False, "unarmed")
    with pytest.raises(Refusal, match="Undead keeps them from being healed"):
        table.heal(witch, 5)
    with pytest.raises(Refusal, match="Undead makes them immune"):
        table.put_on(witch, "venom")


def test_a_roll_offers_only_the_switches_that_could_change_it_and_the_targets_too():
    cover = talent("cover", Modify(value="defense", amount=10, when=[Switch(name="in cover")]))
    brave = talent("brave", Invert(situation="courage"))
    sheet = wren("bat", "backstab", "sleep", "fire-bolt", "stone-skin", also=[cover, brave])
    table, witch, foe = seat(sheet, sturdy(holds=["cover", "brave"]))

    def offered(entry):
        return {
            str(e.title): e.key for e in table.preview(witch, key_of(table, witch, entry)).switches
        }

    assert offered("stone-skin") == {}
    assert offered("sleep").keys() == {"bright daylight", "Brave"}
    bolt = offered("fire-bolt")
    assert bolt.keys() == {
        "bright daylight",
        "unaware target",
        "in cover",
    }
    use(table, witch, "fire-bolt", foe, dice="2 3", switches=list(bolt.values()))
    assert (foe.wounds.damage, foe.defense) == (48 - 10 - 10 + 15, 20)


def test_two_switches_on_a_test_add_up_to_what_both_do_together():
    big = Modify(value="ego", amount=1, when=[Switch(name="a")])
    twice = Modify(value="ego", how="multiply", amount=2, when=[Switch(name="b")])
    bearer = holder(talent("odd", big, twice)).bearer
    assert attempt(Terms(value="ego"), bearer, ["switch:a", "switch:b"]).added == 20


def test_a_bonus_until_the_next_roll_lasts_through_that_rolls_damage():
    effects = [Bonus(amount=5), ChangeDamage(amount=100)]
    aimed = Condition(key="aimed", name="Aimed", lasts=[Until(event="roll")], effects=effects)
    table, witch, foe = seat(wren(also=[aimed]), sturdy(), fight=True)
    table.put_on(witch, "aimed")
    attack(table, foe, "2 3")
    assert (foe.wounds.damage, witch.wounds.conditions) == (113, ())


def test_players_read_nothing_of_a_hidden_entry_or_of_an_npcs_numbers():
    curse = Condition(
        key="doom", name="Doom", hidden=True, effects=[Modify(value="luck", amount=-1)]
    )
    soul = Resource(key="soul", name="Soul", hidden=True)
    outcomes = [
        PutOn(entry="doom"),
        Drain(resource="soul", amount=1),
        Damage(amount="{ego} * 2"),
        Say(text="Mine"),
    ]
    gaze = talent(
        "gaze", hidden=True, aim="one", roll=Opposed(value=777, theirs="{ego}"), outcomes=outcomes
    )
    table, witch, foe = seat(
        wren("fire-bolt", also=[curse, soul, gaze]), sturdy(holds=["gaze"], defense=61)
    )
    use(table, foe, "gaze", witch, dice="2 3 2 3")
    use(table, witch, "fire-bolt", foe, dice="2 3")
    told = told_to_players(table)
    assert "npc0 uses something unrevealed on wren" in told
    assert [word for word in ("Gaze", "Doom", "Soul", "Mine", "777", "61") if word in told] == []
    assert "Gaze" in str(table.happened[0].detail())


@pytest.mark.parametrize(
    ("typed", "number", "sides", "faces"),
    [
        ("25", 2, 6, (2, 5)),
        ("2, 5", 2, 6, (2, 5)),
        ("5103", 3, 10, (5, 10, 3)),
        ("0", 1, 10, (10,)),
        ("15 3", 2, 20, (15, 3)),
    ],
)
def test_real_dice_are_read_as_people_type_them(typed, number, sides, faces):
    assert TypedDice(typed).take(number, sides) == faces


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2", "Enter 2 faces"), ("2 7", "from 1 to 6"), ("2 3 4", "more dice"), ("x", "as numbers")],
)
def test_real_dice_that_do_not_fit_are_refused(typed, reason):
    table, witch, foe = seat(wren("fire-bolt"), bandit())
    with pytest.raises(Refusal, match=reason):
        use(table, witch, "fire-bolt", foe, dice=typed)


def stored_replay(table, who="wren"):
    return Replay.model_validate_json(table.replays()[who].model_dump_json())


def test_rolling_an_attack_again_takes_back_its_venom_its_tick_and_the_turn():
    table, witch, foe = seat(wren("lucky-star", "viper-dagger"), sturdy(), fight=True)
    attack(table, foe, "2 3")
    assert (foe.wounds.damage, foe.waits) == (13, True)
    use(table, witch, "lucky-star", replay=stored_replay(table), dice="1 2")
    assert (foe.wounds, table.acting, table.fight.round) == (table.unhurt, foe, 1)


def test_the_fainted_can_roll_their_vitality_test_again_but_not_once_they_have_been_hurt_since():
    table, witch = seat(wren("lucky-star"))
    table.hurt(witch, 60)
    table.roll_vitality(witch, table.choices(dice="1 2"))
    replay = stored_replay(table)
    use(table, witch, "lucky-star", replay=replay, dice="5 6")
    assert (witch.up, witch.waits) == (True, False)
    table.end_session()
    with pytest.raises(Refusal, match="Too much has changed"):
        use(table, witch, "lucky-star", replay=replay)


def test_whoever_resists_again_meets_the_same_dice():
    table, witch, foe = seat(wren("lucky-star"), bandit(ego=9, holds=["sleep"]))
    use(table, foe, "sleep", witch, dice="3 4 1 2")
    use(table, witch, "lucky-star", replay=stored_replay(table), dice="3 4")
    assert (witch.wounds.conditions, foe.bearer.left("mana")) == ((), 22)
    assert "= 43 against 34 + Ego 9 = 43" in str(table.happened[-1].detail())


def test_a_second_chance_that_fails_its_own_roll_is_paid_for_and_leaves_the_first_result():
    costs, roll = [Spend(resource="mana", amount=2)], Test(value=0, difficulty=999)
    gamble = talent("gamble", costs=costs, roll=roll, outcomes=[RollAgain()])
    table, witch, foe = seat(
        holder(gamble, holds=["fire-bolt"]), sturdy(), throw=lambda n, _: (2, 3)
    )
    use(table, witch, "fire-bolt", foe)
    use(table, witch, "gamble", replay=stored_replay(table))
    assert (foe.wounds.damage, witch.bearer.left("mana")) == (48, 21)


def test_nothing_is_kept_of_a_roll_that_nobody_could_have_made_again():
    table, witch, foe = seat(wren("fire-bolt"), sturdy())
    use(table, witch, "fire-bolt", foe)
    assert table.replays() == {}


def tried(key, *also):
    trials = try_out(FENARIA, wren(also=also), key, BANDIT, throw=lambda n, _: (2, 3)[:n])
    return {str(each.title): each for each in trials}


def test_a_trial_gives_the_entry_and_its_supplies_and_plays_each_thing_that_it_does():
    (bolt,) = tried("fire-bolt").values()
    assert (list(map(str, bolt.price)), bolt.happened[-1].values) == (["4 Mana"], {"n": 48})
    assert str(bolt.preview.chances["target"].describe()) == "97%, mean damage 54"
    assert tried("crossbow")["An attack"].happened[0].values == {"damage": 23}
    assert tried("backstab")["An attack"].happened[0].values == {"damage": 23}
    assert tried("tough-hide")["Being attacked"].happened[0].values == {"damage": 20}
    assert tried("venom")["Venom: Each turn"].happened[-1].values == {"n": 5}
    assert tried("hawk")["An attack"].happened[0].values == {"damage": 18}
    greedy = talent(costs=[Spend(resource="mana", amount=99), UseUp(entry="bolt")], outcomes=HURTS)
    assert str(tried("talent", greedy)["Talent"].refusal) == "Needs 99 Mana; you have 27."


@pytest.mark.parametrize("costs", [[], [UseUp(entry="bolt")]])
def test_an_action_that_attacks_with_a_crossbow_needs_one_bolt(costs):
    shot = talent(aim="one", costs=costs, roll=Against(value="{attack}"), outcomes=HURTS)
    items = [Item(id="a", entry="crossbow", equipped=True), Item(id="b", entry="bolt", quantity=2)]
    table, witch, foe = seat(holder(shot), sturdy())
    witch.vitals = witch.vitals.replace(belongings=Belongings(items=items))
    for _ in range(2):
        use(table, witch, "talent", foe)
    with pytest.raises(Refusal, match="Needs 1 Bolt; you have 0"):
        use(table, witch, "talent", foe)
