"""What the resolver does alike in both games: secrets, turns that are put off, dice and aim."""

import pytest

from rules import rolls
from rules.actions import Action
from rules.costs import Suffer
from rules.durations import Time, Turns, Until
from rules.effects import Cannot, ChangeCheck, ChangeDamage, Modify
from rules.fenaria import entries as fenaria
from rules.imperial import entries as imperial
from rules.imperial.build import Build
from rules.imperial.npcs import Npc
from rules.imperial.values import ATTRIBUTES
from rules.outcomes import Damage, Drain, Heal, PutOn, RollAgain, Say, TakeOff
from rules.table.intents import is_hostile
from rules.table.replays import Replay
from rules.triggers import Every, On
from tests.imperial_cast import sheet_of
from tests.rules.cases import wren
from tests.rules.table.playing import attack, end_turn, lines, seat, sturdy, told_to_players, use

TICK = Action(trigger=Every(), outcomes=[Damage(amount=1)])
CURSE = {"takes": "nothing", "aim": "one", "outcomes": [PutOn(entry="odd")]}


class Fenaria:
    talent, condition = fenaria.Extension, fenaria.Condition
    npc = sturdy(ego=7)
    ending = rolls.Test(value="{ego}", difficulty="30 + {caster:ego}")
    resisted = rolls.Resisted(theirs=0, difficulty=200)
    roll, failing = rolls.Test(value=0, difficulty=200), "1 2"

    def sheet(self, *entries):
        return wren(points=(1, 900, 3, 2), also=entries)

    def give_turn(self, table, actor):
        table.fight.cut_in(actor)


class Imperial:
    talent, condition = imperial.Blessing, imperial.Condition
    npc = Npc(name="Thug", scores={"ego": 7})
    ending = rolls.Check(skill="melee", difficulty="{caster:ego}")
    resisted = rolls.ResistedCheck(theirs="melee", difficulty=10, needed=9)
    roll, failing = rolls.Check(skill="melee", difficulty=8), "2 2 2"

    def sheet(self, *entries):
        scores = dict.fromkeys(ATTRIBUTES, 3) | {"melee": 4}
        return sheet_of(Build(race="human", scores=scores), entries=entries)

    def give_turn(self, table, actor):
        table.order = table.order.moved(actor.id, -9)


@pytest.fixture(params=[Fenaria(), Imperial()], ids=["fenaria", "imperial"])
def game(request):
    return request.param


def seated(game, action, *, hidden=False, fight=False, **condition):
    """Wren and an NPC, who both hold "deed" and "again". The condition is "odd"."""
    again = Action(takes="nothing", outcomes=[RollAgain()])
    sheet = game.sheet(
        game.talent(
            key="deed", name="Deed", everyone=True, hidden=hidden, actions=[Action(**action)]
        ),
        game.talent(key="again", name="Again", everyone=True, actions=[again]),
        game.condition(key="odd", name="Odd", **condition),
    )
    return seat(sheet, game.npc, fight=fight)


def told_to_referee(table):
    return " ".join(str(each.detail()) for each in table.happened)


def wounds(table, who):
    return [e.values["n"] for e in table.happened if (e.kind, e.who) == ("play.hurt", who.id)]


@pytest.mark.parametrize(("turns", "on_npc"), [("{ego}", True), ("{caster:ego}", False)])
def test_the_log_keeps_an_npcs_numbers_out_of_a_duration(game, turns, on_npc):
    table, witch, foe = seated(game, CURSE, lasts=[Turns(amount=turns)])
    use(table, witch if on_npc else foe, "deed", foe if on_npc else witch)
    assert "7 turns left" in told_to_referee(table)
    assert "7" not in told_to_players(table)


def test_an_ending_test_and_a_tick_keep_an_npc_casters_numbers(game):
    tick = Action(trigger=Every(), outcomes=[Damage(amount="{caster:ego} / 4")])
    table, witch, foe = seated(game, CURSE, ends_on=game.ending, actions=[tick])
    use(table, foe, "deed", witch)
    table.pass_time(1, "rounds")
    assert table.owed(witch).chance.secret
    table.roll_ending(witch, choices=table.choices(dice=game.failing))
    assert ("7" in told_to_referee(table), "7" in told_to_players(table)) == (True, False)
    assert table.happened[-1].dice


def test_a_character_who_casts_is_no_secret(game):
    table, witch, _ = seated(game, CURSE, ends_on=game.ending)
    use(table, witch, "deed", witch)
    table.pass_time(1, "rounds")
    assert not table.owed(witch).chance.secret


def test_a_hidden_entrys_kind_of_damage_is_the_referees(game):
    action = {"aim": "one", "outcomes": [Damage(amount=1, kind="gloom")]}
    table, witch, foe = seated(game, action, hidden=True)
    use(table, foe, "deed", witch)
    assert ("gloom" in told_to_referee(table), "gloom" in told_to_players(table)) == (True, False)


def test_a_hidden_weapons_kind_of_damage_is_the_referees():
    knife = fenaria.Weapon(key="knife", name="Knife", damage_kind="gloom", hidden=True)
    table, _, foe = seat(wren("knife", also=[knife]), sturdy(), fight=True)
    attack(table, foe, "5 5")
    assert ("gloom" in told_to_referee(table), "gloom" in told_to_players(table)) == (True, False)


@pytest.mark.parametrize("already_on", [False, True])
def test_a_turn_that_was_put_off_counts_once_for_what_came_on_meanwhile(game, already_on):
    table, witch, foe = seated(game, CURSE, fight=True, lasts=[Turns(amount=1)], actions=[TICK])
    if already_on:
        table.put_on(witch, "odd")
        end_turn(table, 2)
    game.give_turn(table, foe)
    table.settle()
    use(table, foe, "deed", witch)
    end_turn(table)
    assert (table.acting, wounds(table, witch)) == (witch, [1])
    end_turn(table)
    assert (witch.vitals.conditions, wounds(table, witch)) == ((), [1])


def test_putting_a_turn_off_takes_nothing_from_what_came_on_during_it(game):
    table, witch, foe = seated(game, CURSE, fight=True, lasts=[Turns(amount=1)], actions=[TICK])
    use(table, witch, "deed", witch)
    game.give_turn(table, foe)
    table.settle()
    end_turn(table)
    assert (table.acting, wounds(table, witch)) == (witch, [])
    end_turn(table)
    assert witch.vitals.timers["odd"].turns == 1


def test_a_trigger_remembers_the_caster_though_what_set_it_off_ends_its_condition(game):
    thorns = Action(trigger=On(event="hurt"), outcomes=[Damage(amount="{caster:ego}")])
    table, witch, foe = seated(game, CURSE, lasts=[Until(event="hurt")], actions=[thorns])
    use(table, foe, "deed", witch)
    table.hurt(witch, 1)
    assert (wounds(table, witch), witch.vitals.conditions) == ([1, 7], ())


def test_so_does_a_trigger_on_being_hit():
    thorns = Action(
        trigger=On(event="was_hit"), aim="one", outcomes=[Damage(amount="{caster:ego}")]
    )
    table, witch, foe = seated(
        Fenaria(), CURSE, fight=True, lasts=[Until(event="hurt")], actions=[thorns]
    )
    use(table, foe, "deed", foe)
    attack(table, foe, "5 5")
    assert wounds(table, witch) == [7]


def test_real_dice_go_to_the_amount_that_they_were_entered_for(game):
    lasts = [Time(amount="d20", unit="minutes"), Turns(amount="d4")]
    outcomes = [
        Damage(amount="2d10"),
        Damage(amount="d4", on="failure"),
        PutOn(entry="odd", lasts=lasts, on="always"),
    ]
    action = {"aim": "one", "roll": game.roll, "costs": [Suffer(amount="d6")], "outcomes": outcomes}
    table, witch, foe = seated(game, action)
    use(table, witch, "deed", foe, dice=f"{game.failing} 9 8 3 17 2 5")
    timer = foe.vitals.timers["odd"]
    assert (wounds(table, foe), timer.seconds, timer.turns) == ([3], 17 * 60, 2)
    assert wounds(table, witch) == [5]


def test_a_cost_in_damage_does_not_end_what_it_pays_for(game):
    action = {"costs": [Suffer(amount=3)], "outcomes": [PutOn(entry="odd")]}
    table, witch, _ = seated(game, action, lasts=[Until(event="hurt")])
    use(table, witch, "deed")
    assert lines(table)[-1] == "wren is now Odd"
    assert (wounds(table, witch), witch.vitals.conditions) == ([3], ("odd",))


def test_resisting_again_leaves_the_actions_own_dice(game):
    action = {
        "aim": "one",
        "roll": game.resisted,
        "outcomes": [Damage(amount="d1000", on="always")],
    }
    table, witch, foe = seated(game, action)
    use(table, foe, "deed", witch)
    use(table, witch, "again", replay=Replay.model_validate(table.replays()["wren"].to_json()))
    first, second = wounds(table, witch)
    assert first == second


@pytest.mark.parametrize(
    ("effects", "more", "hostile"),
    [
        ([Cannot(what="act")], {}, True),
        ([Modify(value="ego", amount="0 - {caster:ego}")], {}, True),
        ([Modify(value="ego", how="multiply", amount="1 / 2")], {}, True),
        ([Modify(value="ego", how="at_most", amount=1)], {}, True),
        ([ChangeCheck(part="difficulty", amount=1)], {}, True),
        ([], {"actions": [TICK]}, True),
        ([], {"ends_on": Imperial.ending}, True),
        ([Modify(value="ego", amount=2)], {}, False),
        ([ChangeDamage(side="taken", amount=-3)], {}, False),
        ([Modify(value="ego", amount=2), ChangeCheck(amount=-1)], {}, None),
        ([], {}, None),
    ],
)
def test_a_condition_tells_whom_it_is_for_and_taking_it_off_is_the_reverse(effects, more, hostile):
    library = (
        Imperial().sheet(imperial.Condition(key="odd", name="Odd", effects=effects, **more)).library
    )
    found = [is_hostile(Action(outcomes=[e(entry="odd")]), library) for e in (PutOn, TakeOff)]
    assert found == [hostile, None if hostile is None else not hostile]


@pytest.mark.parametrize(
    ("outcomes", "hostile"),
    [
        ([Heal(amount=20), Damage(amount=3, on="failure")], False),
        ([Drain(resource="mana", amount=1), Heal(amount=1, to="self")], True),
        ([Say(text="Hm")], None),
    ],
)
def test_an_action_is_judged_by_what_its_success_does_to_its_target(outcomes, hostile):
    assert is_hostile(Action(roll=Fenaria.roll, outcomes=outcomes), wren().library) is hostile
