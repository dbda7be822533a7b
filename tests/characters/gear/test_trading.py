from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.db import connection

from characters.gear.services import items, money
from characters.models import Character
from rules.messages import Refusal
from tests import salt_road
from tests.cast import Table
from tests.characters.gear.owning import belongings, purse, things


@pytest.mark.parametrize("typed", ["2.50", "2,50", "$2.5", "R$ 2,50"])
def test_money_is_given_with_either_decimal_mark_and_a_double_tap_gives_once(party, typed):
    page = party.bia.get(party.url("gear", party.ilse))
    for _ in range(2):
        after = page.press("Give the money", amount=typed, to=party.bruk.id)
    assert (purse(party, party.ilse), purse(party, party.bruk)) == ("5.50", "5.50")
    assert "Ilse gave $2.50 to Bruk" in after
    assert "Bruk got $2.50 from Ilse" in party.caio.get(party.url("gear", party.bruk))


@pytest.mark.parametrize("typed", ["", "0", "-1", "9", "0.001", "1,000", "NaN", "1e9", "9" * 29])
def test_a_sum_that_cannot_be_given_moves_nothing(party, typed):
    page = party.bia.get(party.url("gear", party.ilse))
    refused = page.press("Give the money", amount=typed, to=party.bruk.id)
    assert refused.status == 422
    assert refused.select_one("[data-reason]")["data-field"] == "amount"
    assert (purse(party, party.ilse), purse(party, party.bruk)) == ("8.00", "3.00")


def test_nothing_is_given_to_oneself_the_dead_a_draft_or_another_campaign(party):
    other = Table().prepare()
    draft = party.add(party.ana, "Tam", salt_road.TAM, status="draft")
    Character.objects.filter(id=party.bruk.id).update(status="dead")
    page = party.bia.get(party.url("gear", party.ilse))
    for taker in (party.ilse.id, party.bruk.id, draft.id, other.brisa.id, "\0"):
        assert page.press("Give the money", amount="1", to=taker).status == 422
    assert purse(party, party.ilse) == "8.00"


def test_ten_dollars_of_loot_among_three_and_its_undo(party):
    stash = party.referee.get(party.url("stash")).press("Split the loot", amount="10")
    holders = (party.brisa, party.ilse, party.bruk, "stash")
    assert [purse(party, each) for each in holders] == ["7.33", "11.33", "6.33", "0.01"]
    stash.press("Undo")
    assert [purse(party, each) for each in holders] == ["4.00", "8.00", "3.00", "0.00"]


def test_a_player_splits_their_own_purse_or_the_stash(party):
    gear = party.bia.get(party.url("gear", party.ilse))
    gear.press("Split it", amount="8")
    holders = (party.brisa, party.ilse, party.bruk, "stash")
    assert [purse(party, each) for each in holders] == ["6.66", "2.66", "5.66", "0.02"]

    money.grant_money(party.referee.member, "stash", Decimal("1.01"))
    party.ana.get(party.url("stash")).press("Split it", among=[party.brisa.id, party.bruk.id])
    assert [purse(party, each) for each in holders] == ["7.17", "2.66", "6.17", "0.01"]
    assert "Choose who gets a share." in gear.press("Split it", amount="1", among=[])
    for strangers in (["\0"], [party.brisa.id, Table().prepare().brisa.id]):
        assert gear.press("Split it", amount="1", among=strangers).status == 422


def test_things_pass_through_the_stash_and_a_stale_tab_takes_nothing_twice(party):
    items.buy(party.bia.member, party.ilse.id, "knife", 3, equip=True)
    party.bia.get(party.url("gear", party.ilse)).press(
        "Give", within="#things", quantity="2", to="stash"
    )
    assert party.sheet(party.ilse)["attack"] == 8
    anas, caios = (each.get(party.url("stash")) for each in (party.ana, party.caio))
    assert "Bruk took Knife from the stash" in caios.press("Take one Knife")
    assert "Choose from 1 to 1." in anas.press("Take that many", quantity="2")
    anas.press("Take that many")
    assert "no longer here" in caios.press("Give", within="#things", to=party.ilse.id)
    for character in (party.brisa, party.ilse, party.bruk):
        assert things(party, character) == ["Knife"]
    assert not belongings(party, party.bruk).items[0].equipped


def test_a_spectator_sees_the_stash_and_cannot_touch_it(party):
    money.grant_money(party.referee.member, "stash", Decimal(5))
    page = party.spectator.get(party.url("stash"))
    assert ("$5" in page, page.select("main form")) == (True, [])
    assert party.spectator.post(party.url("spend_money", "stash"), {"amount": "5"}).status == 403


def test_a_player_sells_at_the_shops_price_and_only_the_referee_agrees_another(party):
    items.buy(party.ana.member, party.brisa.id, "facao", equip=True)
    page = party.ana.get(party.url("gear", party.brisa))
    assert "Only a referee can agree a price." in page.press("Sell", price="99")
    page.press("Sell at $2.50")
    assert (purse(party, party.brisa), party.sheet(party.brisa)["attack"]) == ("4.00", 20)

    pearl = items.add_one_off(party.ana.member, party.brisa.id, "Pearl", quantity=2)
    with pytest.raises(Refusal, match="Pearl has no price"):
        items.sell(party.ana.member, party.brisa.id, pearl)
    party.referee.get(party.url("gear", party.brisa)).press("Sell", quantity="2", price="1,25")
    assert (purse(party, party.brisa), things(party, party.brisa)) == ("6.50", [])


def test_a_price_that_the_referee_never_approved_is_not_paid(party):
    party.write(salt_road.weapon("gem", "Gem", "1", "900", (), status="proposed"))
    state = party.sheet(party.brisa).state.replace(belongings=salt_road.equipped("gem").belongings)
    Character.objects.filter(id=party.brisa.id).update(state=state.to_json())
    with pytest.raises(Refusal, match="Gem has no price"):
        items.sell(party.ana.member, party.brisa.id, "item-gem")


def test_what_is_left_behind_weighs_nothing_and_does_nothing(party):
    page = party.bia.get(party.url("gear", party.ilse))
    page = page.press("Add it", name="<b>Salt</b>", weight="5,5", quantity="4")
    assert "Overloaded by 2 kg." in page
    page = page.press("Leave behind", quantity="1")
    assert "<b>Salt</b> × 3 16.5 kg" in page.part("#things")
    assert (party.sheet(party.ilse).load, "Overloaded" in page) == (Decimal("16.5"), False)
    page.press("Carry")
    assert things(party, party.ilse) == ["<b>Salt</b> × 4"]


def test_a_second_weapon_is_wielded_as_well_and_put_away_again(party):
    items.buy(party.ana.member, party.brisa.id, "facao", equip=True)
    items.buy(party.ana.member, party.brisa.id, "quarterstaff")
    page = party.ana.get(party.url("gear", party.brisa)).press("Wield as well")
    assert (party.sheet(party.brisa)["attack"], party.sheet(party.brisa)["defense"]) == (35, 43)
    assert "Brisa put Facão away Attack 35 → 22" in page.press("Put away Facão")


def test_the_hidden_needle_shows_nowhere_until_it_is_given(party):
    def pages():
        addresses = [party.url(name, party.brisa) for name in ("sheet", "shop", "gear")]
        addresses += [party.url(name) for name in ("stash", "print_library", "print_party")]
        return "".join(party.ana.get(address).html for address in addresses).lower()

    assert "needle" not in pages()
    items.buy(party.ana.member, party.brisa.id, "facao", equip=True)
    gifts = party.referee.get(party.url("gear", party.brisa))
    assert "Widow's Needle (hidden: this reveals it)" in gifts
    gifts.press("Hand it over", entry="needle").press("Undo")
    assert (party.library["needle"].hidden, things(party, party.brisa)) == (True, ["Facão"])

    party.referee.get(party.url("gear", party.brisa)).press("Hand it over", entry="needle")
    assert not party.library["needle"].hidden
    sheet = party.ana.get(party.url("sheet", party.brisa)).press("Wield Widow's Needle")
    assert sheet.value("attack") == 40
    strikes = party.sheet(party.brisa).strikes
    assert [strike.weapon and strike.weapon.key for strike in strikes] == ["needle", None]
    assert "Needle" not in party.ana.get(party.url("shop", party.brisa)).part("#wares")


def test_a_weapon_hidden_in_somebodys_hand_works_but_goes_unnamed(party):
    state = salt_road.equipped("needle").to_json()
    Character.objects.filter(id=party.brisa.id).update(state=state)
    pages = [party.ana.get(party.url(name, party.brisa)) for name in ("gear", "print_sheet")]
    assert pages[1].value("attack") == 40
    pages += [
        pages[0].press("Give", within="#things", to="stash"),
        party.bia.get(party.url("stash")),
    ]
    for page in pages:
        assert "something unrevealed" in page
        assert not any(secret in page.html for secret in ("Needle", "Poisoned"))


def test_a_player_undoes_a_purchase_after_being_wounded(party):
    shop = party.ana.get(party.url("shop", party.brisa)).press("Buy Facão")
    wounded = party.sheet(party.brisa).state.replace(damage=9)
    Character.objects.filter(id=party.brisa.id).update(state=wounded.to_json())
    shop.press("Undo")
    assert (purse(party, party.brisa), party.sheet(party.brisa).state.damage) == ("4.00", 9)


def test_the_gear_page_costs_the_same_however_much_there_is(party):
    few = party.referee.queries(party.url("gear", party.brisa))
    for n in range(35):
        party.add(None, f"Extra {n}", salt_road.BRISA)
        items.add_one_off(party.referee.member, party.brisa.id, f"Thing {n}")
    assert party.referee.queries(party.url("gear", party.brisa)) == few
    assert "Thing 34" in party.bia.get(party.url("sheet", party.brisa)).follow("5 more things")
    assert "Thing 34" in party.ana.get(party.url("gear", party.brisa), {"page": 2}).part("#things")


def test_two_players_who_take_the_same_money_at_once_do_not_both_get_it(transactional_db):
    table = Table().prepare()
    money.grant_money(table.referee.member, "stash", Decimal(5))

    def take(player, character):
        try:
            return player.post(table.url("give_money", "stash"), {"amount": 5, "to": character.id})
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(take, (table.ana, table.bia), (table.brisa, table.ilse)))
    assert sorted(answer.status for answer in answers) == [200, 422]
    assert sum(belongings(table, each).money for each in (table.brisa, table.ilse, "stash")) == 17
