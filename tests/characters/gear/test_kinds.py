"""Items, armour, ammunition and an item's own uses."""

import pytest

from campaigns.library.services.entries import save_entry
from characters.gear.services import items
from characters.models import Character
from rules.actions import Action
from rules.costs import Uses
from rules.fenaria.entries import Consumable
from rules.gear import Equipment
from rules.outcomes import Say
from rules.vitals import Used
from tests.characters.gear.owning import belongings, house_rule, things
from tests.rules.cases import FENARIA_CASES

WAND = Consumable(
    key="wand",
    name="Wand",
    price=1,
    actions=[Action(costs=[Uses(amount=3, per="rest")], outcomes=[Say(text="Sparks")])],
)


@pytest.fixture
def shop(party):
    priced = (e.replace(price=1) if isinstance(e, Equipment) else e for e in FENARIA_CASES)
    party.write(WAND, *(entry for entry in priced if entry.key not in party.library))
    return party.bia.get(party.url("shop", party.ilse))


def test_armour_is_worn_with_the_weapon_still_in_hand(party, shop):
    before = party.sheet(party.ilse)["defense"]
    shop.press("Buy and equip Knife").press("Buy and equip Chain mail")
    assert [item.equipped for item in belongings(party, party.ilse).items] == [True, True]
    assert party.sheet(party.ilse)["defense"] == before + 15


def test_an_item_is_bought_and_carried_but_never_equipped(party, shop):
    assert "equip" not in shop.part("#ware-healing-draught")
    assert "cannot be equipped" in shop.press("Buy Healing draught", equip="on")
    gear = shop.press("Buy Healing draught").follow("Gear")
    assert ("heals 2d6 + 10" in gear.part("#things"), "Equip" in gear) == (True, False)
    assert things(party, party.ilse) == ["Healing draught"]


def test_an_item_is_used_from_the_pack(party, shop):
    gear = shop.press("Buy Healing draught").follow("Gear")
    gear.follow("Use Healing draught").press("Use", within=".tray")
    assert things(party, party.ilse) == []


def test_enter_in_the_shop_presses_a_button_that_only_buys(shop):
    first = [form.button for form in shop.select(".ware form")]
    assert {(button.contents[0], button.get("name")) for button in first} == {("Buy", None)}


def test_the_shop_tells_a_gain_from_a_loss(shop):
    tags = shop.select("#ware-chain-mail .tags .tag")
    assert {tag.text.split()[0]: tag["class"][1] for tag in tags} == {
        "Defense": "good",
        "Movement": "bad",
    }


def test_the_shop_shows_one_kind_at_a_time(shop):
    assert [ware["id"] for ware in shop.follow("Armour and").select(".ware")] == ["ware-chain-mail"]


def test_a_crossbow_says_how_many_bolts_are_at_hand(party, shop):
    assert "Needs Bolt, and you have none" in shop.part("#ware-crossbow")
    shop = shop.press("Buy and equip Crossbow").press("Buy Bolt", quantity="5")
    assert "you have none" not in shop.part("#ware-crossbow")
    crossbow, bolts = belongings(party, party.ilse).items
    items.carry(party.bia.member, party.ilse.id, bolts.id, 2, carried=False)
    assert "Bolt × 3" in shop.follow("Sheet").part(f"#item-{crossbow.id}")


def test_an_items_uses_go_with_it_and_no_sale_renews_them(party, shop):
    shop.press("Buy Wand")
    state = party.sheet(party.ilse).state
    used = state.belongings.items[0].replace(used=[Used(entry="wand", action=0, per="rest")])
    state = state.replace(belongings=state.belongings.replace(items=[used]))
    Character.objects.filter(id=party.ilse.id).update(state=state.to_json())
    sale = {"item_id": used.id, "quantity": 1}
    assert "partly used" in party.bia.post(party.url("sell", party.ilse), sale)

    items.give_item(party.bia.member, party.ilse.id, "stash", used.id)
    items.grant_item(party.referee.member, "stash", "wand")
    stash = party.ana.get(party.url("stash"))
    assert [tag.text for tag in stash.select("#things .tags .tag")] == [
        f"Uses until a rest: {left} of 3" for left in (2, 3)
    ]
    assert "2 of 3" in stash.press("Take Wand").person.get(party.url("gear", party.brisa))


def test_a_hidden_item_shows_no_emblem_uses_or_rules(party, shop):
    shop.press("Buy Wand")
    save_entry(party.referee.member, WAND.replace(hidden=True, emblem="crystal-wand"))
    row = str(party.bia.get(party.url("sheet", party.ilse)).select_one("#gear"))
    assert [word for word in ("Wand", "crystal-wand", "Uses", "Sparks") if word in row] == []


def test_one_off_things_are_counted_on_the_sheet_and_wares_are_not(party):
    sheet = party.bia.get(party.url("sheet", party.ilse)).press("Add it", name="Torch")
    (torch,) = belongings(party, party.ilse).items
    another = party.url("add_another", party.ilse)
    assert sheet.select_one(f'[formaction="{another}"]')
    party.bia.post(another, {"item_id": torch.id})
    house_rule(party, money=False)
    knife = items.buy(party.bia.member, party.ilse.id, "knife")
    assert "comes from the shop" in party.bia.post(another, {"item_id": knife})
    assert things(party, party.ilse) == ["Torch × 2", "Knife"]
