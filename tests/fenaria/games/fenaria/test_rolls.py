import pytest

from campaigns.journal.opaque_ids import opaque
from campaigns.table.models import Roll
from campaigns.table.selectors import MOST_WAITING
from campaigns.table.services.moves import hurt
from fenaria.games.fenaria.fights.services.roster import add_npcs
from fenaria.games.fenaria.harm.services import set_standing
from fenaria.games.fenaria.rolls.services import roll_test
from rules.fenaria.attempts import Terms
from tests.campaigns.table.fighting import BANDIT, expert, ids_at, log
from tests.cast import Table
from tests.salt_road import TAM


def roll(person, table, character, **typed):
    return person.get(table.url("sheet", character)).press("Roll", within="#roll", **typed)


def use(person, table, character, feat, **typed):
    return person.get(table.url("sheet", character)).press(f"Roll for {feat}", **typed)


def last_roll(person, table, character):
    sheet = person.get(table.url("sheet", character))
    return person.get(sheet.path + sheet.select_one("#last-roll")["href"])


def switch(page, title):
    return next(e.input["value"] for e in page.select("#roll .switch") if e.text == title)


def test_an_extension_is_applied_afterwards_to_the_same_dice(party):
    page = roll(party.ana, party, party.brisa, value="body", difficulty="43", dice="2 5")
    assert "Failure 25 + Body 3 = 28 against 43. Real dice 2, 5" in page.part("#result")
    page = page.press("Apply Swimming")
    working = "52 + Body 3 = 55 against 43. Inverted by Swimming (the higher die is read first)"
    assert f"Success {working}" in page.part("#result")
    assert "Apply" not in page.part("#result")
    assert page.part("#result .dice") == "5 Tens 2 Units"
    assert page.part("#result .helped") == (
        "Good at swimming The higher die goes first: 52, not 25. It took the chance from 25% to 75%"
    )
    assert "Brisa tests Body. Success" in party.spectator.get(party.url("table")).part("#log")


def test_a_bonus_is_a_switch_on_its_own_attribute_and_moves_the_odds(party):
    sheet = party.bia.get(party.url("sheet", party.ilse))
    assert not sheet.select("#roll .switch")
    page = sheet.press("Roll", within="#roll", value="ego", difficulty="40", preview="1")
    assert page.part("#odds") == "36% chance · 6% tie"
    assert not Roll.objects.exists()
    herbs = switch(page, "Herb Lore")
    with_herbs = page.press("Roll", within="#roll", value="ego", switch=herbs, preview="1")
    assert with_herbs.part("#odds") == "56% chance · 6% tie"
    page = roll(party.bia, party, party.ilse, value="ego", difficulty="40", switch=herbs, dice="25")
    assert "Success 25 + Ego 6 + Herb Lore 10 = 41 against 40" in page.part("#result")


def test_a_tie_waits_for_the_referee(party):
    page = roll(party.caio, party, party.conceicao, value="body", difficulty="38", dice="4,3")
    assert "Tie: the referee decides" in page.part("#result")
    assert "It succeeds" not in page
    assert "Conceição tied" in party.referee.get(party.url("party")).part("#alerts")
    table = party.referee.get(party.url("table"))
    assert table.press("It succeeds").part("#alerts") == ""
    assert "Success" in party.caio.get(party.url("sheet", party.conceicao)).part("#last-roll")
    assert table.press("It fails").status == 422


@pytest.mark.parametrize(("ties", "verdict"), [("fail", "Failure"), ("succeed", "Success")])
def test_a_house_rule_decides_ties(party, ties, verdict):
    type(party.campaign).objects.update(house={"ties": ties})
    page = roll(party.caio, party, party.conceicao, value="body", difficulty="38", dice="43")
    assert verdict in page.part("#result")


def test_a_double_one_fails_whatever_the_total(party):
    page = roll(party.duda, party, party.bruk, value="body", difficulty="10", dice="1 1")
    assert "Automatic failure" in page.part("#result")


def test_the_app_throws_when_no_dice_are_typed_and_a_double_tap_rolls_once(party):
    sheet = party.ana.get(party.url("sheet", party.brisa))
    for _ in range(2):
        sheet.press("Roll", within="#roll", value="luck")
    (line,) = log(party.bia)
    assert "App dice" in line


@pytest.mark.parametrize("dice", ["abc", "-1", "0", "999999999", "7 1", "2", "1\x002", "٢٥"])
def test_dice_that_are_no_dice_are_refused_beside_their_field(party, dice):
    page = roll(party.ana, party, party.brisa, value="body", dice=dice)
    assert (page.status, page.select_one("[data-reason]")["data-field"]) == (422, "dice")
    assert log(party.referee) == []


def test_real_dice_are_tapped_as_faces_and_both_are_needed(party):
    assert roll(party.ana, party, party.brisa, value="body", **{"die-2": 5}).status == 422
    page = roll(party.ana, party, party.brisa, value="body", **{"die-1": 5, "die-2": 2})
    assert "25 + Body 3 = 28. Real dice 5, 2" in page.part("#result")


def test_a_secret_roll_is_the_referees_until_revealed(party):
    seen = party.bia.member.changes_seen
    page = roll(
        party.referee, party, party.ilse, value="luck", difficulty="30", dice="14", secret="on"
    )
    assert "Failure secret 14 + Luck 2 = 16" in page.part("#result")
    assert party.bia.member.changes_seen == seen
    for address in (party.url("sheet", party.ilse), party.url("table"), party.url("history")):
        assert "14 + Luck" not in party.bia.get(address).html
    assert party.bia.post(party.url("apply_edge", Roll.objects.get())).status == 422
    page.press("Reveal")
    assert "14 + Luck" in last_roll(party.bia, party, party.ilse).part("#result")


def test_a_player_neither_rolls_in_secret_nor_undoes_a_roll(party):
    assert roll(party.ana, party, party.brisa, value="body", secret="on").status == 422
    roll(party.ana, party, party.brisa, value="body")
    assert "Undo" not in party.ana.get(party.url("table"))
    assert (
        party.ana.post(party.url("undo"), {"undo": opaque(party.campaign.actions.get().id)}).status
        == 403
    )
    party.referee.get(party.url("table")).press("Undo")
    assert not Roll.objects.exists()


def test_the_referee_sees_the_whole_partys_odds_and_calls_on_some_of_them(party):
    asked = {"value": "body", "difficulty": "43", "situation": "Natação"}
    page = party.referee.get(party.url("table")).press("Ask them", asked, preview="1")
    assert "Brisa 75% chance Conceição 25% chance" in page.part("#chances")
    page.press("Ask them", who=[party.brisa.id, party.bruk.id])
    assert "Roll" not in party.bia.get(party.url("table")).part("#waiting")
    assert "Brisa: Body test" in party.ana.get(party.url("party")).part("#alerts")

    sheet = party.ana.get(party.url("sheet", party.brisa))
    assert "Body test (swimming) against 43" in sheet.part(".prompt")
    address, _ = sheet.form("Roll", ".prompt")
    assert party.bia.post(address).status == 403
    assert "52 + Body 3" in sheet.press("Roll", within=".prompt", dice="25").part("#result")
    assert sheet.press("Roll", within=".prompt", dice="66").status == 422
    assert party.referee.get(party.url("table")).press("Withdraw").part("#waiting") == ""


def test_the_referee_rolls_for_everyone_but_real_dice_are_for_one(party):
    table = party.referee.get(party.url("table"))
    assert table.press("Roll", within="#call", dice="25").status == 422
    table.press("In secret", within="#call", difficulty="30")
    assert (len(log(party.referee)), log(party.ana)) == (5, [])


def test_ties_cannot_pile_up_without_limit(party):
    for _ in range(MOST_WAITING):
        roll_test(
            party.ana.member, [party.brisa.id], Terms(value="body", difficulty=28), dice=(2, 5)
        )
    assert "Too many of Brisa's tests" in roll(party.ana, party, party.brisa, value="body")


def test_only_those_who_see_in_the_darkness_ignore_dim_light(party):
    sage = expert(party, "1/1/8/1", "sensory-skill:Sight", "see-in-the-darkness")
    dim = {"value": "ego", "dice": "25", "modifier": "−10", "reason": "Penumbra"}
    assert "= 33. Ignores −10 for dim light" in roll(party.ana, party, sage, **dim).part("#result")
    assert "− dim light 10 = 21" in roll(party.bia, party, party.ilse, **dim).part("#result")
    dark = dim | {"reason": "total darkness"}
    assert "= 23" in roll(party.ana, party, sage, **dark).part("#result")


def test_medicine_heals_anyone_by_the_margin(party):
    sage = expert(party, "1/2/9/2", "medicine")
    hurt(party.referee.member, party.bruk.id, 20)
    page = use(party.ana, party, sage, "Medicine", dice="56", patient=party.bruk.id)
    assert party.sheet(party.bruk).state.damage == 5
    assert "Apply" not in page.part("#result")
    page.press("Roll for Medicine", dice="12", patient=party.bruk.id)
    assert party.sheet(party.bruk).state.damage == 5


@pytest.mark.parametrize(("dice", "taken"), [("45", 10), ("12", 21), ("36", 0)])
def test_landing_on_your_feet_halves_a_fall_and_a_tie_holds_it_back(party, dice, taken):
    sage = expert(party, "1/4/1/1", "acrobat", "land-on-your-feet")
    assert use(party.ana, party, sage, "Land on").status == 422
    use(party.ana, party, sage, "Land on", dice=dice, damage="21")
    assert party.sheet(sage).state.damage == taken
    if not taken:
        party.referee.get(party.url("table")).press("It fails")
        assert party.sheet(sage).state.damage == 21


def test_sixth_sense_is_rolled_by_the_referee_in_secret_on_the_higher_value(party):
    sage = expert(party, "1/1/2/6", "sixth-sense")
    assert "Sixth Sense" not in party.ana.get(party.url("sheet", sage)).part("#play-panel")
    asked = {"value": "luck", "feat": "sixth-sense::0"}
    assert party.ana.post(party.url("roll", sage), asked).status == 422
    party.referee.get(party.url("table")).press("Sage: Sixth Sense", dice="56")
    assert "Success: you notice the danger | 56 + Luck 6 = 62 against 50" in log(party.referee)[0]
    assert log(party.ana) == []


def test_beauty_is_tested_by_a_stranger_against_the_holders_best(party):
    tam = party.add(party.duda, "Tam", TAM)
    use(party.duda, party, tam, "Beauty", dice="12", their_score="3")
    assert log(party.ana)[-1].startswith(
        "Another tests Ego against Tam's Beauty. Success: they see through you"
        " | 12 + Ego 3 = 15 against 4"
    )


def test_an_imperial_campaign_has_none_of_this(db):
    table = Table("imperial")
    assert table.referee.get(table.url("table")).status == 200
    assert not table.referee.get(table.url("party")).select("#at-the-table")
    assert table.referee.post(table.url("end_turn")).status == 404


def test_the_fallen_make_no_tests_so_no_medic_wakes_herself(party):
    medic = expert(party, "1/2/9/2", "medicine")
    hurt(party.referee.member, medic.id, 30)
    set_standing(party.referee.member, medic.id, "fainted")
    page = use(party.ana, party, medic, "Medicine", dice="66")
    assert "The fallen make no tests" in page
    assert party.sheet(medic).state.damage == 30
    party.referee.get(party.url("table")).press("Ask them to roll")
    assert Roll.objects.exists()
    assert not medic.rolls.exists()


def test_someone_who_faints_cannot_answer_a_call_nor_be_called_on(party):
    table = party.referee.get(party.url("table"))
    table.press("Ask them", who=party.brisa.id)
    sheet = party.ana.get(party.url("sheet", party.brisa))
    set_standing(party.referee.member, party.brisa.id, "fainted")
    assert "The fallen make no tests" in sheet.press("Roll", within=".prompt")
    assert not party.ana.get(sheet.path).select(".prompt button")
    assert party.ana.get(party.url("party")).part("#alerts") == ""
    assert "Brisa: The fallen" in table.press("Ask them", who=party.brisa.id, difficulty="9")


def test_in_secret_stays_ticked_for_that_character_until_a_roll_in_the_open(party):
    def ticked(page):
        return page.select_one("#roll-secret").has_attr("checked")

    page = roll(party.referee, party, party.ilse, value="ego", secret="on")
    assert ticked(page)
    page.press("Roll", within="#roll", value="ego")
    assert log(party.bia) == []
    roll(party.bia, party, party.ilse, value="ego")
    assert ticked(party.referee.get(page.path))
    assert not ticked(party.referee.get(party.url("sheet", party.brisa)))
    assert not ticked(roll(party.referee, party, party.ilse, value="ego", secret=""))


def test_a_reveal_names_its_roll_and_can_be_undone_like_any_move(party):
    for dice in ("12", "34"):
        page = party.referee.get(party.url("table"))
        page = page.press("In secret", who=party.ilse.id, dice=dice)
    page = page.press("Reveal")
    assert not page.select(".secret-roll")
    assert log(party.bia) == ["Ilse tests Body. Total 35 | 34 + Body 1 = 35. Real dice 3, 4"]
    page = page.press("Undo")
    assert not party.bia.get(party.url("sheet", party.ilse)).select("#last-roll")
    page.press("Undo").press("Undo")
    assert not Roll.objects.exists()


@pytest.mark.parametrize("button", ["In secret", "Roll"])
@pytest.mark.parametrize(
    ("difficulty", "told"), [("9", "tests Body. Success"), ("", "makes a test")]
)
def test_a_hidden_npcs_roll_is_revealed_without_its_name_or_numbers(
    party, button, difficulty, told
):
    add_npcs(party.referee.member, [(BANDIT, 1)], hidden=True)
    typed = {"who": ids_at(party)["Bandit (hidden)"], "dice": "34", "difficulty": difficulty}
    page = party.referee.get(party.url("table")).press(button, typed, within="#call")
    assert log(party.ana) == ["A fight begins"]
    page.press("Reveal", within="#call-aside")
    assert log(party.ana)[1:] == [f"Something unseen {told}"]
    assert "| Bandit (hidden): 34 = 34" in log(party.referee)[-1]


def test_only_the_latest_roll_can_be_read_again_but_any_can_be_undone(party):
    first = roll(party.ana, party, party.brisa, value="body", dice="25")
    action = party.campaign.actions.get().id
    roll(party.ana, party, party.brisa, value="ego", dice="34")
    assert first.press("Apply Swimming").status == 422
    assert party.referee.post(party.url("undo"), {"undo": opaque(action)}).status == 200
    assert "34 + Ego" in last_roll(party.ana, party, party.brisa).part("#result")


def test_old_rolls_make_room_but_waiting_ones_stay(party, monkeypatch):
    monkeypatch.setattr("campaigns.table.services.rolls.KEPT", 2)
    monkeypatch.setattr("campaigns.table.services.rolls.CLEARED_EVERY", 1)
    referee, brisa = party.referee.member, [party.brisa.id]
    roll_test(referee, [party.ilse.id], Terms(value="ego"))
    roll_test(referee, brisa, Terms(value="body", difficulty=28), dice=(2, 5))
    for _ in range(6):
        roll_test(referee, brisa, Terms(value="ego"))
    assert (party.brisa.rolls.count(), party.ilse.rolls.count()) == (4, 1)
    assert "It succeeds" in party.referee.get(party.url("table"))
