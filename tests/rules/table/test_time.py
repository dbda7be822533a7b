"""Conditions on their bearers' turns, and in game time."""

import pytest

from rules.actions import Action
from rules.durations import Time, Turns, Until
from rules.effects import Cannot, Modify
from rules.fenaria.entries import Condition, Extension, Spell
from rules.messages import Refusal
from rules.outcomes import Damage, Heal, PutOn, Say, TakeOff
from rules.rolls import Test
from rules.table.timers import remaining
from rules.triggers import Every, On, OnEnding
from rules.whens import Comparison
from tests.rules.cases import wren
from tests.rules.table.playing import bandit, end_turn, lines, seat, sturdy, use

HARDY = (1, 900, 2, 2)


def each(period, *outcomes):
    return Action(trigger=Every(period=period), outcomes=outcomes)


def as_it_ends(*outcomes):
    return Action(trigger=OnEnding(), outcomes=outcomes)


def condition(key, *actions, **more):
    return Condition(key=key, name=key.title(), actions=actions, **more)


def suffering(*conditions, npcs=(), fight=False, **more):
    table, witch, *others = seat(wren(also=conditions, **more), *npcs, fight=fight)
    for one in conditions:
        if isinstance(one, Condition) and not one.automatic:
            table.put_on(witch, one.key)
    table.happened.clear()
    return table, witch, *others


BLEEDING = condition("bleeding", each("turn", Damage(amount=1)))


def test_a_turn_begins_with_triggers_then_ticks_from_the_oldest_then_the_two_kinds_of_test():
    wary = Extension(
        key="wary",
        name="Wary",
        everyone=True,
        actions=[Action(trigger=On(event="turn"), outcomes=[Say(text="Hm")])],
    )
    old = condition("zest", each("turn", Damage(amount=30)), ends_on=Test(value=0, difficulty=0))
    table, witch = suffering(wary, old, BLEEDING, fight=True)
    end_turn(table)
    assert lines(table) == ["wren: Hm", "wren takes 30 damage", "wren takes 1 damage"]
    for _ in range(2):
        assert table.owed(witch) is None
        table.roll_vitality(witch, table.choices(dice="5 5"))
    assert (table.owed(witch).condition.key, table.fight.waiting) == ("zest", [witch])
    with pytest.raises(Refusal, match="waiting for a test"):
        table.end_turn()


def test_the_fallen_tick_at_their_place_in_the_order_and_make_no_ending_test():
    table, _, foe = seat(wren(), sturdy(), fight=True)
    table.put_on(foe, "venom")
    table.set_standing(foe, "fainted")
    end_turn(table, 6)
    assert (foe.wounds.damage, foe.wounds.conditions) == (20, ())


def test_stacks_multiply_effects_and_ticks_up_to_the_cap_and_share_one_timer():
    effects, lasts = [Modify(value="defense", amount=-2)], [Turns(amount=2)]
    table, witch = suffering(BLEEDING.replace(stacks=3, effects=effects, lasts=lasts))
    for _ in range(4):
        table.put_on(witch, "bleeding")
    assert list(map(str, remaining(witch.vitals.timers["bleeding"]))) == ["× 3", "2 turns left"]
    assert witch.defense == 4
    table.pass_time(1, "days")
    assert (witch.wounds.damage, witch.defense) == (6, 10)


def test_a_condition_remembers_its_margin_and_its_caster_even_as_it_ends():
    burn = condition(
        "burn",
        each("turn", Damage(amount="{margin}")),
        as_it_ends(Damage(amount="{caster:ego} * 100")),
        lasts=[Turns(amount="{caster:luck}")],
    )
    roll = Test(value="{ego}", difficulty=40)
    scorch = Spell(
        key="scorch",
        name="Scorch",
        actions=[Action(aim="one", roll=roll, outcomes=[PutOn(entry="burn")])],
    )
    table, witch, foe = seat(wren("scorch", "backstab", also=[burn, scorch]), sturdy())
    use(table, witch, "scorch", foe, dice="3 4")
    table.pass_time(1, "minutes")
    assert foe.wounds.damage == 2 * 3 + 900


def test_time_pauses_at_a_test_and_goes_on_once_it_is_rolled():
    table, witch = seat(wren("marsh-fever"))
    table.pass_time(5, "days")
    assert (witch.wounds.damage, witch.vitals.paused) == (24, 2 * 86400)
    with pytest.raises(Refusal, match="waiting for a test"):
        table.rest([witch])
    for dice, damage in [("5 5", 32), ("1 2", 40)]:
        table.roll_vitality(witch, table.choices(dice=dice))
        table.settle()
        assert witch.wounds.damage == damage
    assert not witch.vitals.is_paused


def test_a_rest_heals_only_when_its_eight_hours_are_over():
    table, witch = seat(wren(damage=10, spent={"mana": 5}))
    table.put_on(witch, "venom")
    table.rest([witch])
    assert (witch.wounds.damage, witch.bearer.left("mana")) == (15, 22)
    table.roll_ending(witch, "venom", table.choices(dice="5 5"))
    table.settle()
    assert (witch.wounds.damage, witch.bearer.left("mana"), witch.vitals.is_paused) == (
        7,
        27,
        False,
    )


def test_hours_add_up_however_they_pass_and_the_last_tick_comes_before_the_end():
    chill = condition("chill", each("hour", Damage(amount=1)), lasts=[Time(amount=3, unit="hours")])
    table, witch = suffering(chill)
    table.pass_time(59, "minutes")
    table.pass_time(9, "rounds")
    assert witch.wounds.damage == 0
    table.start_fight()
    table.join(witch)
    table.settle()
    end_turn(table)
    assert witch.wounds.damage == 1
    table.end_fight()
    table.rest([witch])
    assert lines(table)[-3:] == ["wren takes 1 damage", "wren is no longer Chill", "wren rests"]
    assert lines(table).count("wren takes 1 damage") == 3


def test_air_runs_out_by_the_minute():
    table, witch = suffering(condition("vacuum", each("minute", Damage(amount=1))))
    table.pass_time(35, "rounds")
    assert witch.wounds.damage == 3


def test_a_daily_illness_offers_its_test_daily():
    flu = condition(
        "flu", each("day", Damage(amount=1)), ends_on=Test(value="{body}", difficulty=40)
    )
    table, witch = suffering(flu)
    table.pass_time(23, "hours")
    assert not witch.waits
    table.pass_time(1, "hours")
    assert float(table.owed(witch).chance.success) == 0.25


@pytest.mark.parametrize(
    ("lasts", "fight", "rest", "session"),
    [
        (Turns(amount=99_999), True, False, False),
        (Time(amount=9, unit="hours"), False, False, False),
        (Time(amount=8, unit="hours"), False, True, False),
        (Until(event="fight"), True, False, False),
        (Until(event="rest"), False, True, False),
        (Until(event="session"), False, False, True),
    ],
)
def test_what_a_fights_end_a_rest_and_a_sessions_end_each_take_off(lasts, fight, rest, session):
    ended = []
    for close in ("end_fight", "rest", "end_session"):
        table, witch = suffering(condition("odd", lasts=[lasts]), fight=close == "end_fight")
        getattr(table, close)(*[[witch]] * (close == "rest"))
        ended.append(not witch.wounds.conditions)
    assert ended == [fight, rest, session]


def test_a_condition_that_is_on_by_itself_comes_ticks_and_goes():
    raw = BLEEDING.replace(automatic=Comparison(left="{damage}", sign="ge", right=5))
    table, witch = suffering(raw.replace(actions=[*raw.actions, as_it_ends(Say(text="Phew"))]))
    table.hurt(witch, 5)
    table.pass_time(2, "rounds")
    table.heal(witch, 3)
    assert lines(table) == [
        "wren takes 5 damage",
        "wren is now Bleeding",
        *["wren takes 1 damage"] * 2,
        "wren is healed by 3",
        "wren is no longer Bleeding",
        "wren: Phew",
    ]


def test_a_year_passes_quickly_and_the_log_stays_short_and_says_what_it_left_out():
    table, witch = suffering(condition("mending", each("turn", Heal(amount="d2"))), damage=9)
    table.pass_time(365, "days")
    assert (witch.wounds.damage, "left_out" in str(table.happened)) == (0, False)
    table, witch = suffering(BLEEDING, points=HARDY)
    table.pass_time(365, "days")
    assert lines(table) == [
        "wren takes 600 damage",
        "wren: only the first 600 turns of that time were played",
    ]


def test_time_that_is_too_full_to_play_out_still_ends_what_runs_out_in_it(monkeypatch):
    monkeypatch.setattr("rules.table.clock.MOST_WORK", 20)
    lasts = [Time(amount=9, unit="days")]
    table, witch = suffering(condition("ache", each("hour", Heal(amount=1)), lasts=lasts))
    table.pass_time(10, "days")
    assert [one.kind for one in table.happened] == ["play.cut_short", "play.cured"]
    assert witch.vitals == wren().state


def test_endings_that_bring_each_other_back_stop():
    tick = condition("tick", as_it_ends(PutOn(entry="tock"), TakeOff(entry="tock")))
    tock = condition("tock", as_it_ends(PutOn(entry="tick"), TakeOff(entry="tick")))
    table, witch = suffering(tick, tock)
    table.take_off(witch, "tick")
    assert witch.wounds.conditions == ()


def test_a_fight_in_which_nobody_can_act_waits_for_the_referee():
    stunned = condition("stunned", effects=[Cannot(what="act")], lasts=[Turns(amount=1)])
    table, witch, foe = seat(wren(also=[stunned]), bandit(), fight=True)
    for actor in (witch, foe):
        table.put_on(actor, "stunned")
    end_turn(table)
    assert (table.acting, foe.can_act) == (foe, False)
    end_turn(table)
    assert (table.acting, table.fight.round) == (foe, 2)


def test_time_does_not_pass_in_a_fight():
    table, witch = seat(wren(), fight=True)
    with pytest.raises(Refusal, match="counts its own time"):
        table.pass_time(1, "hours")
    with pytest.raises(Refusal, match="middle of a fight"):
        table.rest([witch])
