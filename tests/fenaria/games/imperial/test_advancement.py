import pytest

from campaigns.models import Campaign
from campaigns.sessions.ledger.services import correct_award
from rules.sheets import Pick
from tests.imperial_cast import BASALT, imperial_table


@pytest.fixture
def priced(db):
    table = imperial_table(attribute_price=10, skill_price=4)
    table.session = table.award({table.basalt: 12})
    return table


def raising(table, person):
    return person.get(table.url("sheet", table.basalt)).follow("Raise scores")


def test_a_player_buys_at_the_house_rules_prices(priced):
    page = raising(priced, priced.ana)
    assert "Athletics 4 → 5 3d8 → 3d10" in page
    page.press("4 XP Athletics")
    page = page.press("4 XP Athletics")
    assert "8 XP to spend" in page
    assert "Needs 10 XP; you have 8" in page.part("#raise-strength")
    assert priced.ana.post(page.path, {"score": "strength"}).status == 422
    assert priced.sheet(priced.basalt)["athletics"] == 5


def test_without_prices_only_the_referee_raises_scores(table):
    table.award({table.basalt: 99})
    address = table.url("imperial_raise", table.basalt)
    assert "Only the referee raises Melee" in table.ana.post(address, {"score": "melee"})
    assert table.ana.post(address, {"score": "melee", "gift": "on"}).status == 403
    raising(table, table.referee).press("Give Melee")
    sheet = table.sheet(table.basalt)
    assert (sheet["melee"], sheet.xp_left, sheet.problems) == (6, 99, [])


def test_a_corrected_award_leaves_a_debt_that_later_xp_settles(priced):
    raising(priced, priced.ana).press("10 XP Strength")
    correct_award(priced.referee.member, priced.session.id, priced.basalt.id, 3)
    page = priced.ana.get(priced.url("sheet", priced.basalt))
    assert page.value("strength") == 8
    assert "7 XP more is spent than earned" in page
    priced.award({priced.basalt: 9})
    sheet = priced.sheet(priced.basalt)
    assert (sheet.xp_left, sheet.problems, sheet.can_advance) == (2, [], False)


def test_the_referee_takes_back_the_raise_that_they_see(priced):
    raising(priced, priced.ana).press("4 XP Melee")
    stale = raising(priced, priced.referee)
    raising(priced, priced.ana).press("4 XP Swim")
    assert stale.press("Take it back").status == 422
    assert "8 XP to spend Latest: Melee" in raising(priced, priced.referee).press("Take it back")


def test_the_sheet_shows_the_xp_balance(priced):
    raising(priced, priced.ana).press("10 XP Strength")
    page = priced.bia.get(priced.url("sheet", priced.basalt))
    assert page.part("#balance") == "12 XP earned · 10 spent · 2 left"


def test_a_rank_under_a_penalty_is_sold_and_taken_back_with_the_points_that_offset_it(priced):
    weak = priced.add(priced.ana, "Mole", BASALT.replace(picks=[Pick(entry="weak-eyes")]))
    priced.award({weak: 20})
    address = priced.url("imperial_raise", weak)
    page = priced.ana.get(address)
    assert "Archery 0 → 1 3d2 → 3d3 · takes 3 points" in page.part("#raise-archery")
    page.press("12 XP Archery")
    assert (priced.sheet(weak)["archery"], priced.sheet(weak).xp_left) == (1, 8)
    priced.referee.get(address).press("Take it back")
    assert (priced.sheet(weak)["archery"], priced.sheet(weak).xp_left) == (0, 20)


def test_a_score_that_the_referee_set_is_neither_sold_nor_given(priced):
    priced.basalt.build = priced.basalt.build | {"overrides": {"swim": 3}}
    priced.basalt.save()
    page = raising(priced, priced.referee)
    assert page.part("#raise-swim") == (
        "Swim 3 The referee has set Swim, so raising it changes nothing"
    )
    assert priced.ana.post(page.path, {"score": "swim"}).status == 422
    assert priced.referee.post(page.path, {"score": "swim", "gift": "on"}).status == 422
    assert priced.sheet(priced.basalt).build.raises == ()


def test_a_stale_button_buys_neither_another_rank_nor_at_another_price(priced):
    first, second = raising(priced, priced.ana), raising(priced, priced.ana)
    first.press("4 XP Swim")
    assert second.press("4 XP Swim").status == 422
    Campaign.objects.update(house={"skill_price": 6})
    assert second.press("4 XP Melee").status == 422
    assert priced.sheet(priced.basalt).xp_left == 8
