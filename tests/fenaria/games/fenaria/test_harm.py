from decimal import Decimal

import pytest

from campaigns.table.services import moves
from campaigns.table.services.fights import start_fight
from fenaria.games.fenaria.harm import services
from rules.belongings import Belongings, Item
from rules.effects import Bonus, Modify
from rules.fenaria.entries import Condition
from rules.fenaria.state import State
from tests.campaigns.table.fighting import log

CURSE = Condition(
    key="curse",
    name="Marsh Curse",
    hidden=True,
    effects=(Modify(value="attack", amount=-3), Bonus(value="body", amount=-5, situation="wading")),
)


@pytest.fixture
def ilse(party):
    return party.bia.get(party.url("sheet", party.ilse))


def damage(page):
    """The head of the sheet."""
    return page.part(".pinned-gauge")


def state(table, character):
    return table.sheet(character).state


def test_damage_up_to_the_cycle_calls_for_no_test_and_more_prompts_one(ilse):
    page = ilse.press("Hurt", amount="10")
    assert "must test" not in page
    page = page.press("Hurt", amount="20")
    assert (
        "Ilse must test Vitality against 20. Stays up 86% · ties 6% · faints 6% · dies 3%" in page
    )
    page = page.press("Roll", within=".prompt", dice="1 2")
    assert damage(page).lower() == "damage 30 fainted"
    assert page.value("defense") == 0
    assert "must test" not in page.press("Hurt", amount="5")


def test_a_double_tap_hurts_once_and_the_player_can_take_it_back(party, ilse):
    for _ in range(2):
        ilse.press("Hurt", amount="4")
    assert state(party, party.ilse).damage == 4
    party.bia.get(party.url("table")).press("Undo")
    assert state(party, party.ilse).damage == 0


@pytest.mark.parametrize("amount", ["", "0", "-3", "abc", "1e9", "99999999999", "2,5"])
def test_an_amount_that_is_no_amount_is_refused(party, ilse, amount):
    assert ilse.press("Hurt", amount=amount).status == 422
    assert state(party, party.ilse).damage == 0


def test_hurt_and_heal_take_dice_and_then_only_the_referee_undoes_them(party, ilse):
    page = ilse.press("Hurt", amount="2d6+10")
    assert 12 <= page.value("damage") <= 22
    assert "2d6" in log(party.ana)[-1]
    assert "Undo" not in party.bia.get(party.url("table"))
    assert page.press("Heal", amount="1D4 x 30").value("damage") == 0


def test_each_wound_has_its_own_test_and_two_phones_cannot_roll_the_same_one(party, ilse):
    page = ilse.press("Hurt", amount="12").press("Hurt", amount="3")
    referee = party.referee.get(party.url("table"))
    assert "against 5" in page.press("Roll", within=".prompt", dice="55").part(".prompt")
    assert "rolled already" in referee.press("Roll", within=".prompt", dice="11")
    assert state(party, party.ilse).vitality_tests == (5,)


def test_a_tied_vitality_test_waits_for_the_referee(party, ilse):
    page = ilse.press("Hurt", amount="30").press("Roll", within=".prompt", dice="13")
    assert "Ilse tied a Vitality test" in page
    assert party.bia.post(party.url("roll_vitality", party.ilse)).status == 422
    party.referee.get(party.url("table")).press("Faints", within=".prompt")
    assert state(party, party.ilse).standing == "fainted"


@pytest.mark.parametrize("standing", ["fainted", "helpless"])
def test_any_drop_of_the_meter_wakes_the_fallen_but_a_rest_at_body_one_is_no_drop(party, standing):
    moves.hurt(party.referee.member, party.ilse.id, 30)
    services.set_standing(party.referee.member, party.ilse.id, standing)
    page = party.bia.get(party.url("sheet", party.ilse)).press("Rest")
    assert damage(page).lower() == f"damage 30 {standing}"
    assert damage(page.press("Heal", amount="5")) == "Damage 25 Above 10 you may faint"


def test_a_death_waits_for_the_referee_and_then_offers_a_replacement(party, ilse):
    page = ilse.press("Hurt", amount="30").press("Roll", within=".prompt", dice="11")
    assert "Confirm the death" not in page
    assert "dying" in damage(page.press("Heal", amount="30")).lower()
    table = party.referee.get(party.url("table")).press("Confirm the death")
    assert party.reload(party.ilse).status == "dead"
    assert ilse.press("Heal", amount="1").status == 422
    for address in (party.url("sheet", party.ilse), party.url("table"), party.url("party")):
        assert party.bia.get(address).press("Build a replacement").path.endswith("/build/")
        party.bia.member.characters.filter(status="draft").delete()
    table.press("Undo")
    assert party.reload(party.ilse).is_active


def test_the_partys_rest_is_previewed_and_only_the_chosen_rest(party):
    for character, amount in ((party.conceicao, 5), (party.ilse, 6), (party.bruk, 50)):
        moves.hurt(party.referee.member, character.id, amount)
    page = party.referee.get(party.url("party")).follow("Rest the party")
    assert "Conceição Damage 5 → 1 Ilse Damage 6 → 6 · At Body 1, rest heals nothing. Bruk" in page
    page.press("Rest", who=[party.conceicao.id, party.ilse.id])
    meters = [state(party, each).damage for each in (party.conceicao, party.ilse, party.bruk)]
    assert meters == [1, 6, 50]


def test_overload_hurts_by_the_second_in_one_lump(party):
    sack = Item(id="sack", name="Salt", weight=Decimal(22))
    party.ilse.state = State(belongings=Belongings(items=(sack,))).to_json()
    party.ilse.save()
    page = party.referee.get(party.url("sheet", party.ilse)).press("Take the strain", seconds="3")
    assert (page.value("movement"), page.value("damage")) == (0, 6)
    assert party.ana.post(party.url("suffer_overload", party.brisa), {"seconds": 3}).status == 422


def test_a_condition_is_put_on_and_taken_off_by_hand(ilse):
    page = ilse.press("Put on", condition="poisoned")
    assert "Poisoned" in page.part("#actions")
    assert not page.press("Take off").select("#actions .condition")


def test_a_hidden_condition_works_but_is_never_named_to_players(party):
    party.write(CURSE)
    moves.set_condition(party.referee.member, party.brisa.id, "curse")
    sheet = party.ana.get(party.url("sheet", party.brisa))
    assert sheet.value("attack") == 32
    for page in (sheet, party.ana.get(party.url("table")), party.ana.get(party.url("party"))):
        assert "curse" not in page.html.lower()
    assert party.ana.post(party.url("cure", party.brisa), {"cured": "curse"}).status == 422
    assert log(party.referee) == ["Brisa is now Marsh Curse"]
    asked = {"value": "body", "situation": "wading", "who": party.brisa.id, "how": "call"}
    party.referee.post(party.url("call_test"), asked)
    rolled = party.ana.get(sheet.path).press("Roll", within=".prompt", dice="25")
    assert "25 + Body 3 − something unrevealed 5 = 23" in rolled.part("#result")


def test_healing_logs_how_far_the_meter_fell(party, ilse):
    ilse.press("Hurt", amount="1").press("Heal", amount="50")
    assert log(party.ana)[-1] == "Ilse is healed by 1 | Damage 1 → 0"


def test_nobody_rests_in_the_middle_of_a_fight(party):
    referee = party.referee.member
    moves.hurt(referee, party.bruk.id, 50)
    services.set_standing(referee, party.bruk.id, "fainted")
    sheet = party.duda.get(party.url("sheet", party.bruk))
    resting = party.referee.get(party.url("rest_party"))
    start_fight(referee)
    for page in (sheet, resting):
        assert "Bruk cannot rest in the middle of a fight" in page.press("Rest", who=party.bruk.id)
    assert (state(party, party.bruk).damage, state(party, party.bruk).standing) == (50, "fainted")
    assert "Rest" not in party.duda.get(sheet.path).part("#harm")
    assert "Nobody rests in the middle of a fight" in party.referee.get(resting.path)


def test_a_late_ruling_never_decides_another_tie(party, ilse):
    page = ilse.press("Hurt", amount="30").press("Hurt", amount="1")
    page = page.press("Roll", within=".prompt", dice="13")
    first, late = (party.referee.get(party.url("table")) for _ in range(2))
    first.press("Stays up").press("Roll", within=".prompt", dice="14")
    assert late.press("Faints", within=".prompt").status == 422
    assert state(party, party.ilse).vitality_tied
