from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import trading
from rules.belongings import MOST_MONEY, MOST_OF_A_KIND, MOST_STACKS, Belongings, Item
from rules.effects import Modify
from rules.fenaria.entries import Weapon
from rules.fenaria.gear import GEAR
from rules.fenaria.sheet import evaluate
from rules.fenaria.state import State
from rules.fenaria.system import FENARIA
from rules.messages import Refusal
from rules.whens import Wielding
from tests import salt_road
from tests.salt_road import LIBRARY

WEAPONS = ("facao", "knife", "tower-shield", "quarterstaff", "mail-shirt")


def in_use(belongings):
    return [weapon.key for weapon in belongings.equipped(LIBRARY, Weapon)]


def test_ten_dollars_among_three_leaves_a_cent():
    assert trading.shares(Decimal(10), 3) == (Decimal("3.33"), Decimal("0.01"))


@given(st.integers(60, 100_000_000_000), st.integers(1, 60))
def test_shares_and_what_is_left_over_make_the_whole(cents, among):
    amount = cents * trading.CENT
    share, left_over = trading.shares(amount, among)
    assert share * among + left_over == amount
    assert left_over < among * trading.CENT


@pytest.mark.parametrize(("amount", "among"), [("0.02", 3), ("5", 0)])
def test_a_split_in_which_nobody_gets_anything_is_refused(amount, among):
    with pytest.raises(Refusal):
        trading.shares(Decimal(amount), among)


@given(st.lists(st.tuples(st.sampled_from(WEAPONS), st.integers(-5, 5).filter(bool)), max_size=20))
def test_stacks_count_exactly_what_was_added_and_removed(changes):
    belongings, expected = Belongings(), Counter()
    for key, change in changes:
        if change > 0:
            belongings = belongings.adding(Item(id=key, entry=key, quantity=change))
        elif -change <= expected[key]:
            belongings = belongings.removing(key, -change)
        else:
            with pytest.raises(Refusal):
                belongings.removing(key, -change)
            continue
        expected[key] += change
    assert sorted((item.entry, item.quantity) for item in belongings.items) == sorted(
        (+expected).items()
    )


def test_one_off_things_stack_by_name_and_weight():
    belongings = Belongings()
    for n, (name, weight) in enumerate([("Pão", 1), ("pao", 1), ("Pão", 2)]):
        belongings = belongings.adding(Item(id=str(n), name=name, weight=weight))
    assert [item.quantity for item in belongings.items] == [2, 1]
    assert belongings.load(LIBRARY) == 4


def test_a_weapon_takes_the_place_of_the_one_in_hand_but_not_of_the_shield():
    belongings = salt_road.equipped("facao", "tower-shield").belongings
    belongings = belongings.adding(Item(id="knife", entry="knife"))
    assert in_use(belongings.equipping("knife", LIBRARY)) == ["tower-shield", "knife"]
    assert len(in_use(belongings.equipping("knife", LIBRARY, as_well=True))) == 3


@pytest.mark.parametrize(
    "item", [Item(id="x", name="Rope"), Item(id="x", entry="knife", carried=False)]
)
def test_only_a_carried_weapon_can_be_equipped(item):
    with pytest.raises(Refusal):
        Belongings(items=(item,)).equipping("x", LIBRARY)


def test_a_full_purse_stack_or_pack_says_so():
    things = [Item(id=str(n), name=str(n), quantity=MOST_OF_A_KIND) for n in range(MOST_STACKS)]
    full = Belongings(money=MOST_MONEY, items=things)
    with pytest.raises(Refusal, match="A purse holds at most"):
        full.receiving(trading.CENT)
    with pytest.raises(Refusal, match="of one thing"):
        full.adding(Item(id="more", name="7"))
    ware = trading.ware(
        FENARIA, GEAR, salt_road.sheet(salt_road.BRISA, State(belongings=full)), LIBRARY["knife"]
    )
    assert str(ware.obstacle) == "There is room for 500 kinds of thing."


def test_the_shop_counts_every_attack_that_an_overload_would_cost():
    anvil = salt_road.weapon("anvil", "Anvil", "300", "1", ())
    sheet = salt_road.sheet(salt_road.build("human", "1/10/1/1"), library=LIBRARY.including(anvil))
    warnings = [str(warning) for warning in trading.ware(FENARIA, GEAR, sheet, anvil).warnings]
    assert warnings == ["Overloads you by 100 kg", "Costs 3 attacks a turn"]


def modifiers(**amounts):
    return [Modify(value=value, amount=amount) for value, amount in amounts.items()]


@pytest.mark.parametrize(
    ("kind", "effects", "attack"),
    [
        ("shield", modifiers(defense=5), 33),
        ("Escudo grande", [], 33),
        ("pavise", modifiers(defense=5), 33),
        ("ring", modifiers(luck=1), 33),
        ("shield", modifiers(attack=1, defense=5), 33),
        ("", modifiers(attack=-2, defense=10), 31),
        ("", [Modify(value="attack", amount=2, when=(Wielding(kind="blade"),))], 35),
    ],
)
def test_what_is_worn_leaves_the_weapon_in_hand(kind, effects, attack):
    """Brisa has Attack 20, +3 for the knife and +10 as a Duelist with a blade."""
    library = LIBRARY.including(Weapon(key="worn", name="W", weapon_kind=kind, effects=effects))
    for order in (("knife", "worn"), ("worn", "knife")):
        belongings = Belongings()
        for key in order:
            belongings = belongings.adding_equipped(Item(id=key, entry=key), library)
        state = State(belongings=belongings)
        sheet = evaluate(salt_road.BRISA, state, 0, library, FENARIA.house_rules())
        assert (len(sheet.gear), sheet["attack"]) == (2, attack)


@pytest.mark.parametrize(
    ("kind", "effects"),
    [("sling", []), ("club", modifiers(defense=3)), ("axe", modifiers(attack=-1, movement=-1))],
)
def test_a_weapon_needs_no_bonus_to_be_one(kind, effects):
    assert Weapon(key="w", name="W", weapon_kind=kind, effects=effects).main_hand
