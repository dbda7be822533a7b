from decimal import Decimal

import pytest
from django.urls import reverse

from campaigns.library.services.entries import save_entry
from campaigns.library.services.storing import fill_library
from campaigns.services import personal_seat
from characters.gear.services import items, money
from characters.models import Character
from rules.fenaria.system import FENARIA
from tests import salt_road
from tests.characters.gear.owning import house_rule, purse, things


def test_a_double_tap_buys_and_equips_one_facao(party):
    shop = party.ana.get(party.url("sheet", party.brisa)).follow("Shop")
    assert "When equipped: Attack 20 → 35" in shop.part("#ware-facao")
    shop.press("Buy and equip Facão")
    shop.press("Buy and equip Facão")

    sheet = party.ana.get(party.url("sheet", party.brisa))
    assert sheet.value("attack") == 35
    assert "0.6 kg of 60 kg · $1.50" in sheet.part("#gear")
    assert things(party, party.brisa) == ["Facão"]


def test_bruk_is_warned_that_the_shield_costs_his_second_attack(party):
    ware = party.caio.get(party.url("shop", party.bruk)).part("#ware-tower-shield")
    assert "Needs $4; the purse has $3" in ware
    assert "Buy" not in ware

    money.give_money(party.bia.member, party.ilse.id, party.bruk.id, Decimal(1))
    shop = party.caio.get(party.url("shop", party.bruk))
    assert "Costs your second attack" in shop.part("#ware-tower-shield")
    shop.press("Buy and equip Tower shield")
    sheet = party.sheet(party.bruk)
    assert (sheet["defense"], sheet["movement"], purse(party, party.bruk)) == (35, 16, "0.00")


def test_several_are_bought_onto_one_stack_and_never_on_credit(party):
    shop = party.bia.get(party.url("shop", party.ilse))
    shop = shop.press("Buy Knife", quantity="3").press("Buy Knife", quantity="2")
    assert "5 owned" in shop.part("#ware-knife")
    assert party.sheet(party.ilse)["attack"] == 5

    refused = shop.press("Buy Knife", quantity="4")
    assert (refused.status, "Needs $4; the purse has $3" in refused) == (422, True)
    assert things(party, party.ilse) == ["Knife × 5"]


@pytest.mark.parametrize("quantity", ["", "0", "-1", "abc", "1.5", "9" * 40, "\0"])
def test_a_quantity_that_makes_no_sense_buys_nothing(party, quantity):
    page = party.bia.get(party.url("shop", party.ilse)).press("Buy Knife", quantity=quantity)
    assert (page.status, "How many:" in page) == (422, True)
    assert purse(party, party.ilse) == "8.00"


def test_a_price_that_changed_since_the_page_opened_is_not_charged(party):
    shop = party.bia.get(party.url("shop", party.ilse))
    row = party.campaign.entries.get(key="knife")
    row.definition = row.definition | {"price": "7"}
    row.save()
    party.campaign.restamp_library()
    assert "Knife now costs $7." in shop.press("Buy Knife")
    assert purse(party, party.ilse) == "8.00"


@pytest.mark.parametrize(
    "standing", [{"hidden": True}, {"status": "retired"}, {"status": "proposed"}], ids=str
)
def test_what_is_not_on_offer_is_answered_like_what_does_not_exist(party, standing):
    party.write(salt_road.weapon("kris", "Kris", "1", "1", (), **standing))
    shop = party.bia.get(party.url("shop", party.ilse))
    assert "Kris" not in shop.html
    answers = [shop.press("Buy Knife", entry=key) for key in ("kris", "nothing")]
    assert answers[0].text == answers[1].text
    assert things(party, party.ilse) == []


def test_without_money_the_shop_charges_nothing(party):
    house_rule(party, money=False)
    shop = party.ana.get(party.url("shop", party.brisa)).press("Take and equip Mail shirt")
    assert "Brisa took Mail shirt from the shop" in shop
    assert purse(party, party.brisa) == "4.00"
    for name in ("shop", "gear", "sheet"):
        assert "$" not in party.ana.get(party.url(name, party.brisa)).text
    refused = party.ana.post(party.url("spend_money", party.brisa), {"amount": "1"})
    assert "This campaign plays without money." in refused


def test_overload_is_foreseen_and_shown_unless_the_table_plays_without_it(party):
    items.add_one_off(party.bia.member, party.ilse.id, "Anvil", Decimal(19))
    shop = party.bia.get(party.url("shop", party.ilse))
    assert "Overloads you by 0.5 kg" in shop.part("#ware-cudgel")
    shop.press("Buy Cudgel", quantity="2")
    sheet = party.bia.get(party.url("sheet", party.ilse))
    assert ("Overloaded by 2 kg." in sheet.part("#gear"), sheet.value("movement")) == (True, 0)

    house_rule(party, encumbrance=False)
    sheet = party.bia.get(party.url("sheet", party.ilse))
    assert ("kg" in sheet.part("#gear"), sheet.value("movement")) == (False, 4)


def test_a_draft_can_look_but_not_buy(party):
    draft = party.add(party.ana, "Tam", salt_road.TAM, status="draft")
    house_rule(party, money=False)
    assert not party.ana.get(party.url("shop", draft)).select("#wares button")
    refused = party.ana.post(party.url("buy", draft), {"entry": "knife", "quantity": 1})
    assert "Finish building Tam first." in refused


def test_a_long_shop_is_paged_and_searched_at_the_same_cost(party):
    few = party.bia.queries(party.url("shop", party.ilse))
    party.write(*(salt_road.weapon(f"w{n}", f"Awl {n}", "1", "1", ()) for n in range(500)))
    assert party.bia.queries(party.url("shop", party.ilse)) == few
    shop = party.bia.get(party.url("shop", party.ilse), {"page": 2})
    assert len(shop.select(".ware")) == 20
    found = party.bia.get(party.url("shop", party.ilse), {"q": "FACAO", "page": "x"})
    assert [ware["id"] for ware in found.select(".ware")] == ["ware-facao"]


def test_a_character_built_alone_has_a_shop_and_no_party(table):
    seat = personal_seat(table.ana.user, FENARIA)
    fill_library(seat.campaign, salt_road.ENTRIES)
    build, state = FENARIA.finish(salt_road.sheet(salt_road.BRISA))
    alone, _ = (
        Character.objects.create(
            campaign=seat.campaign,
            player=seat,
            name=name,
            status="active",
            build=build.to_json(),
            state=state.to_json(),
        )
        for name in ("Brisa", "Twin")
    )
    shop = table.ana.get(alone.get_absolute_url()).follow("Shop")
    gear = shop.press("Buy and equip Facão").follow("Gear")
    assert "Facão wielded" in gear
    assert not any(word in gear.text.lower() for word in ("stash", "twin", "referee"))
    assert table.ana.get(reverse("stash", args=[seat.campaign_id])).status == 404


def test_a_build_finished_without_money_has_its_starting_money_when_that_changes(party):
    house_rule(party, money=False)
    mira = party.add(party.ana, "Mira", salt_road.ILSE)
    assert "$" not in party.ana.get(party.url("sheet", mira)).part("#gear")
    house_rule(party, money=True)
    assert "$8" in party.ana.get(party.url("sheet", mira)).part("#gear")


@pytest.mark.parametrize("status", ["dead", "retired"])
def test_whoever_left_play_trades_nothing_but_can_hand_things_on(party, status):
    ilse = party.ilse
    knife = {"item_id": items.buy(party.bia.member, ilse.id, "knife"), "quantity": 1}
    party.campaign.characters.filter(id=ilse.id).update(status=status)
    shop, gear = (party.bia.get(party.url(page, ilse)) for page in ("shop", "gear"))
    assert ("Ilse is not in play." in shop, shop.select("#wares button")) == (True, [])
    assert [word for word in ("Sell", "Spend", "Wield", "Add something") if word in gear] == []
    attempts = {
        "buy": {"entry": "knife", "quantity": 1},
        "sell": knife,
        "equip": knife,
        "spend_money": {"amount": 1},
        "add_one_off": {"name": "Shroud", "quantity": 1},
    }
    for route, typed in attempts.items():
        for person in (party.bia, party.referee):
            assert "Ilse is not in play." in person.post(party.url(route, ilse), typed)
    party.bia.post(party.url("give_item", ilse), knife | {"to": "stash"})
    party.bia.post(party.url("give_money", ilse), {"amount": 7, "to": "stash"})
    assert (things(party, "stash"), purse(party, "stash")) == (["Knife"], "7.00")


def test_nothing_is_sold_at_a_price_that_changed_since_the_page_opened(party):
    items.buy(party.bia.member, party.ilse.id, "boar-spear")
    page = party.bia.get(party.url("gear", party.ilse))
    save_entry(party.referee.member, party.library["boar-spear"].replace(price=1))
    assert "Boar spear now costs $1." in page.press("Sell at $6")
    assert things(party, party.ilse) == ["Boar spear"]
