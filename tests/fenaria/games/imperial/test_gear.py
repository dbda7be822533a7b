from decimal import Decimal

import pytest

from campaigns.journal.documents import VERSION, upgrade
from campaigns.journal.models import Action
from campaigns.journal.services import redo, undo
from campaigns.table.models import Beast, StoredFight
from characters.gear.services import items, money
from characters.models import Character
from rules.effects import Modify
from rules.imperial.entries import Armour, Weapon
from rules.imperial.order import Order
from rules.imperial.state import State
from tests.characters.gear.owning import house_rule, purse, things

SABRE = Weapon(
    key="sabre", name="Sabre", price=4, weight=1, effects=[Modify(value="melee", amount=1)]
)
PLATE = Armour(key="plate", name="Plate", price=9, weight=500)


def test_gear_is_free_and_overloads_nobody_until_the_table_plays_with_money(table):
    table.write(SABRE, PLATE)
    before = table.sheet(table.basalt)["melee"]
    shop = table.ana.get(table.url("sheet", table.basalt)).follow("Shop")
    shop = shop.press("Take and equip Sabre").press("Take and equip Plate")
    assert ("501 kg" in shop, "$" in shop, "verload" in shop) == (True, False, False)
    assert table.sheet(table.basalt)["melee"] == before + 1

    house_rule(table, money=True)
    assert "Needs $4; the purse has $0" in table.bia.get(table.url("shop", table.wren))
    money.grant_money(table.referee.member, table.wren.id, Decimal(5))
    table.bia.get(table.url("shop", table.wren)).press("Buy Sabre")
    assert (things(table, table.wren), purse(table, table.wren)) == (["Sabre"], "1.00")


def released(**counts):
    return [{"name": name, "count": count} for name, count in counts.items()]


def test_a_released_list_becomes_stacks_and_a_malformed_one_is_left_for_validation():
    lines = [*released(Rope=1, Poção=9999, Ash=0), *released(ROPE=2)]
    state = State.model_validate(upgrade("state", {"belongings": lines}, 1))
    stacks = [(item.name, item.quantity) for item in state.belongings.items]
    assert stacks == [("Rope", 3), ("Poção", 9999)]
    for malformed in ([7], [{"name": "Rope"}], "Rope"):
        assert upgrade("state", {"belongings": malformed}, 1) == {"belongings": malformed}
    assert upgrade("state", {"belongings": lines}, VERSION) == {"belongings": lines}


@pytest.mark.parametrize(
    ("before", "had"),
    [(released(Rope=1), ["Rope"]), (released(Rope=1, Salt=4), ["Rope", "Salt × 4"])],
)
def test_a_released_change_to_the_list_is_undone_beside_newer_gear(table, before, had):
    referee, basalt, after = table.referee.member, table.basalt, released(Rope=1, Salt=3)
    items.add_one_off(referee, basalt.id, "Salt")
    old = Action.objects.latest("id")
    change = {"before": {"state.belongings": before}, "after": {"state.belongings": after}}
    change |= {"model": "characters.character", "id": basalt.id}
    Action.objects.filter(id=old.id).update(version=1, changes=[change])
    state = upgrade("state", basalt.state | {"belongings": after}, 1)
    Character.objects.filter(id=basalt.id).update(state=state)

    items.add_one_off(referee, basalt.id, "Lamp")
    undo(referee, old.id)
    assert things(table, basalt) == [*had, "Lamp"]
    redo(referee, old.id)
    assert things(table, basalt) == ["Rope", "Salt × 3", "Lamp"]


def test_an_npc_keeps_its_numbers_in_the_bestiary_and_in_the_turn_order(table):
    table.write(SABRE)
    page = table.referee.get(table.url("table")).follow("New NPC")
    typed = {"name": "Guard", "score-strength": "5", "score-melee": "11", "holds": ["sabre"]}
    assert page.press("Save", typed).status == 422
    page.press("Save and add to the fight", typed | {"score-melee": "2"}, count="2")

    npc = Beast.objects.get().npc
    assert (npc.scores, npc.holds) == ({"strength": 5, "melee": 2}, ("sabre",))
    guards = Order.model_validate(StoredFight.objects.get().state).places[2:]
    assert [(each.name, each.npc) for each in guards] == [("Guard 1", npc), ("Guard 2", npc)]
    seen = table.ana.get(table.url("table"))
    assert ("Guard 2" in seen, "Sabre" in seen.html) == (True, False)
