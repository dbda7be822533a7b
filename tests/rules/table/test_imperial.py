"""The Imperial System's checks, spells and turn order at a table."""

from fractions import Fraction
from itertools import product

import pytest

from rules.actions import Action
from rules.durations import Turns
from rules.effects import ChangeCheck
from rules.imperial.build import Build
from rules.imperial.entries import Blessing, Condition, Spell
from rules.imperial.npcs import Npc
from rules.imperial.order import Order
from rules.imperial.state import Drain
from rules.imperial.system import IMPERIAL
from rules.imperial.table import Table
from rules.imperial.values import ATTRIBUTES
from rules.messages import Refusal
from rules.outcomes import Damage, RollAgain
from rules.rolls import CheckAgainst, OpposedCheck, ResistedCheck
from rules.table.trials import try_out
from rules.triggers import Every
from rules.whens import Switch
from tests.imperial_cast import sheet_of
from tests.rules.cases import IMPERIAL_CASES
from tests.rules.table.playing import end_turn, lines, seat, told_to_players, use

THUG = Npc(name="Thug", scores={"melee": 1, "dexterity": 5, "strength": 2})
BURNING = Condition(
    key="burning",
    name="Burning",
    lasts=[Turns(amount=2)],
    actions=[Action(trigger=Every(), outcomes=[Damage(amount=1)])],
)


def priest(*entries, melee=4, **house):
    scores = dict.fromkeys(ATTRIBUTES, 3) | {"perception": 5, "heal": 3, "melee": melee}
    build = Build(race="human", scores=scores, given=["knit-flesh", *(e.key for e in entries)])
    return sheet_of(build, entries=(*IMPERIAL_CASES, BURNING, *entries), **house)


def gift(*effects, **action):
    return Blessing(
        key="gift", name="Gift", effects=effects, actions=[Action(**action)] if action else []
    )


def test_knit_flesh_restores_1_and_the_successes_to_spare():
    table, healer, thug = seat(priest(), THUG)
    table.hurt(thug, 7)
    use(table, healer, "knit-flesh", thug, dice="4 5 6 4 1")
    assert (thug.bearer.left("health"), healer.bearer.left("divine")) == (9 - 7 + 3, 16 - 4)
    assert lines(table)[-3:] == [
        "wren casts Knit Flesh on npc0",
        "wren checks Heal: Success",
        "npc0 gains 3 Health",
    ]


def test_dazed_takes_a_die_from_one_roll():
    table, fighter = seat(priest())
    table.put_on(fighter, "dazed")
    assert [str(table.check(fighter, "melee", 4, 1).check.dice) for _ in range(2)] == ["2d8", "3d8"]
    assert "Dice −1 (Dazed)" in str(table.happened[1].detail())


def test_an_entry_that_only_changes_checks_is_tried_on_one():
    (trial,) = try_out(IMPERIAL, priest(), "dazed", THUG)
    assert str(trial.preview.roll) == "2d8 at difficulty 4, needing 1 success"
    assert trial.preview.chances["user"].success == 1 - Fraction(3, 8) ** 2


def test_a_switch_is_offered_on_the_checks_that_it_changes():
    uphill = ChangeCheck(part="difficulty", amount=2, skill="melee", when=[Switch(name="uphill")])
    table, fighter = seat(priest(gift(uphill)))
    assert table.preview_check(fighter, "heal", 4, 1).switches == []
    (switch,) = table.preview_check(fighter, "melee", 4, 1).switches
    assert (
        table.check(fighter, "melee", 4, 1, table.choices(switches=[switch.key])).check.difficulty
        == 6
    )


def test_a_spell_rolls_before_its_drains_begin_and_a_chosen_drain_pays_for_it():
    spell = Spell(key="hex", name="Hex", cost=8, skill="melee", drain="strength")
    table, witch = seat(priest(spell))
    with pytest.raises(Refusal, match="Needs 8 from the Arcane pool; you have 6"):
        use(table, witch, "hex")
    use(table, witch, "hex", drain=Drain(name="Hex", score="ego", amount=1, energy=3), dice="1 1 1")
    assert lines(table) == ["wren casts Hex", "wren checks Melee: Compound failure"]
    assert (witch.bearer.left("arcane"), str(witch.bearer.dice("melee"))) == (1, "2d8")


@pytest.mark.parametrize(
    "roll",
    [
        CheckAgainst(skill="melee", theirs="strength", needed=2),
        OpposedCheck(skill="melee", theirs="melee", difficulty=2),
        ResistedCheck(theirs="melee", difficulty=3),
    ],
)
def test_the_odds_and_the_mean_are_those_of_every_throw_played_out(roll):
    outcomes = [
        Damage(amount="1 + {margin}"),
        Damage(amount=3, on="best"),
        Damage(amount=2, on="worst"),
    ]
    sheet = priest(gift(aim="one", roll=roll, outcomes=outcomes), melee=0)
    table, fighter, thug = seat(sheet, THUG)
    preview = table.preview(fighter, "gift::0", table.choices(targets=[thug.id]))
    dice = [range(1, each.sides + 1) for each in preview.dice for _ in range(each.number)]
    lost = []
    for faces in product(*dice):
        table, fighter, thug = seat(sheet, THUG)
        use(table, fighter, "gift", thug, dice=" ".join(map(str, faces)))
        lost.append(9 - thug.bearer.left("health"))
    assert preview.chances[thug.id].damage == Fraction(sum(lost), len(lost)) > 0


def test_an_attack_does_not_tell_players_the_value_that_it_was_rolled_against():
    roll = CheckAgainst(skill="melee", theirs="dexterity")
    table, fighter, thug = seat(
        priest(gift(aim="one", roll=roll, outcomes=[Damage(amount=1)])), THUG
    )
    use(table, fighter, "gift", thug, dice="8 2 3")
    assert "difficulty 5" in str(table.happened[1].detail())
    assert ("5" in told_to_players(table), table.happened[1].roll) == (False, None)


def test_an_action_takes_the_turn_and_conditions_tick_through_a_stored_order():
    table, healer, thug = seat(priest(), THUG, fight=True)
    table.put_on(thug, "burning")
    use(table, healer, "knit-flesh", healer)
    assert (table.acting, thug.bearer.left("health")) == (thug, 8)
    with pytest.raises(Refusal, match="not your turn"):
        use(table, healer, "knit-flesh", healer)
    for _ in range(5):
        stored, sheet = table.stored_order().to_json(), priest()
        table = Table(sheet.library, sheet.house_rules)
        table.add_character("wren", sheet)
        table.load_order(Order.model_validate(stored))
        table.settle()
        end_turn(table)
    assert table.actors[thug.id].vitals == table.unhurt.replace(spent={"health": 2})


def test_a_check_is_rolled_again_with_the_condition_that_the_first_used_up():
    table, fighter = seat(priest(gift(takes="nothing", outcomes=[RollAgain()])))
    table.put_on(fighter, "dazed")
    table.check(fighter, "melee", 4, 1, table.choices(dice="1 2"))
    use(table, fighter, "gift", replay=table.replays()["wren"], dice="8 8")
    assert lines(table)[-2:] == ["wren checks Melee: Success", "wren is no longer Dazed"]
