"""Tests of several at once, of NPCs outside a fight, and opposed ones."""

from fractions import Fraction
from itertools import product

import pytest

from campaigns.table.models import Roll
from campaigns.table.services.bestiary import delete_beast, save_beast
from campaigns.table.services.moves import set_condition
from characters.companions.services import give_companion
from fenaria.games.fenaria.fights.services.roster import add_npcs
from rules.durations import Until
from rules.effects import Bonus
from rules.fenaria.entries import Companion, Condition
from rules.fenaria.odds import opposed_spread
from rules.fenaria.rolls import ALL_DICE, opposed_rank
from rules.table.opposed import chance_to_win, standing
from rules.whens import Switch
from tests.campaigns.table.fighting import BANDIT, at_table, ids_at, log, write_cases
from tests.rules import cases

GUARD = BANDIT.replace(name="Guard", body=7, ego=2, notes="Takes bribes")


@pytest.fixture
def guard(party):
    return save_beast(party.referee.member, GUARD)


@pytest.fixture
def throws(monkeypatch):
    """`throws("25", "66")` are the app's next dice."""

    def next_are(*pairs):
        waiting = [tuple(map(int, pair)) for pair in pairs]
        monkeypatch.setattr("rules.table.changes.Changes.throw", lambda *_: waiting.pop(0))

    return next_are


def call(table, button="Ask them to roll", **typed):
    return at_table(table, table.referee).press(button, typed, within="#call")


def answer(table, person, dice):
    return at_table(table, person).press("Roll", within="#alerts", dice=dice)


def test_a_groups_results_gather_on_one_card_and_in_one_line(party):
    who = [party.brisa.id, party.ilse.id, party.bruk.id]
    assert "3 have yet to roll" in call(party, who=who, difficulty="43").part("#groups")
    assert "Ilse Yet to roll" in answer(party, party.ana, "25").part("#result .group-results")
    answer(party, party.bia, "56")
    page = at_table(party, party.referee).press("Withdraw")
    assert "1 of 2 succeeds" in page.part("#groups")
    assert log(party.spectator)[-1].startswith("Body test against 43: 1 of 2 succeeds | ")
    sheet = party.ana.get(party.url("sheet", party.brisa) + f"?rolled={party.brisa.id}")
    sheet.press("Apply Swimming")
    page = at_table(party, party.spectator)
    assert "2 of 2 succeed" in page.part("#groups")
    assert "Brisa 52 + Body 3 = 55 5 2 Success" in page.part("#groups")
    assert "1 of 2" in at_table(party, party.referee).press("Undo").part("#groups")
    add_npcs(party.referee.member, [(BANDIT, 1)])
    assert at_table(party, party.ana).part("#groups") == ""


def test_npcs_are_tested_with_no_fight_and_players_get_only_their_verdicts(party, guard, throws):
    throws("12", "56", "34")
    page = call(party, "Roll", beast=guard, count="3", difficulty="41")
    assert "Guard 2 56 + Body 7 = 63 5 6 Success" in page.part("#groups")
    delete_beast(party.referee.member, guard)
    assert "Guard 3 tied" in page.part("#alerts")
    page.press("It succeeds")
    seen = at_table(party, party.ana)
    assert seen.part("#groups") == (
        "Body test 2 of 3 succeed Guard 1 Failure Guard 2 Success Guard 3 Success"
    )
    assert not any(secret in seen.html for secret in ("Body 7", "against 41", "bribes"))
    assert "Body 7" not in party.ana.get(party.url("history")).html
    assert not seen.select("#order")


def test_one_npc_can_be_made_up_on_the_spot_and_take_real_dice(party):
    typed = {"beast": "anyone", "npc_name": "Cook", "value": "ego", "dice": "21"}
    assert "Enter the score" in call(party, "Roll", **typed)
    page = call(party, "Roll", **typed, score="4", difficulty="23")
    assert "Cook 12 + Ego 4 = 16 1 2 Failure" in page.part("#groups")
    assert log(party.ana) == ["Ego test: Cook: Failure"]
    assert not page.press("Undo").part("#groups")
    assert not Roll.objects.exists()


def test_a_chase_measures_each_runner_against_each_guard(party, guard, throws):
    chase = {"who": [party.brisa.id, party.ilse.id], "against_beast": guard, "against_count": 2}
    page = at_table(party, party.referee).preview("Ask them", within="#call", **chase)
    assert "% to win" in page.part("#chances")
    throws("12", "34")
    call(party, **chase, difficulty="99")
    assert "Guard 1 Has rolled" in at_table(party, party.ana).part("#groups")
    answer(party, party.ana, "45")
    shown = answer(party, party.bia, "23").part("#result .group-results")
    assert shown.startswith("Body test, opposed Brisa wins")
    assert "23 + Body 1 = 24 2 3 Beats 1 of 2" in shown
    assert shown.endswith("Opposed by Guard 1 Loses Guard 2 Beats 1 of 2")


@pytest.mark.parametrize(
    ("ties", "told"),
    [("referee", "Tie: the referee decides"), ("fail", "Ilse wins"), ("succeed", "Brisa wins")],
)
def test_two_characters_oppose_each_other_on_different_values(party, throws, ties, told):
    type(party.campaign).objects.update(house={"ties": ties})
    throws("25", "22")
    call(party, "Roll", who=party.brisa.id, against=party.ilse.id, against_value="ego")
    assert log(party.caio)[-1].startswith(f"Body test, opposed: {told} | ")


def test_the_referee_breaks_an_opposed_tie_once_and_can_undo_it(party, throws):
    throws("25", "22")
    page = call(party, "Roll", who=party.brisa.id, against=party.ilse.id, against_value="ego")
    assert "Give the tie" not in at_table(party, party.ana)
    page.press("Give the tie to Ilse")
    assert "Ilse wins" in at_table(party, party.ana).part("#groups")
    assert page.press("Give the tie to Brisa").status == 422
    at_table(party, party.referee).press("Undo").press("Give the tie to Brisa")
    assert log(party.caio)[-1].startswith("Body test, opposed: Brisa wins | ")


def test_a_tie_with_a_hidden_npc_is_broken_unseen(party, throws):
    add_npcs(party.referee.member, [(GUARD, 1)], hidden=True)
    throws("66", "66")
    page = call(party, "Roll", who=party.brisa.id, against=ids_at(party)["Guard (hidden)"])
    before = party.ana.member.changes_seen
    assert "Guard (hidden) wins" in page.press("Give the tie to Guard").part("#groups")
    assert party.ana.member.changes_seen == before


def test_one_button_of_a_line_asks_or_rolls_in_secret(party):
    line = f"#test-{party.brisa.id}"
    at_table(party, party.referee).press("Ask: Ego", within=line, difficulty="30")
    assert "Ego test against 30" in at_table(party, party.ana).part("#alerts")
    at_table(party, party.referee).press("In secret: Luck", within=line)
    assert Roll.objects.get(secret=True).definition["terms"]["value"] == "luck"


def test_a_hidden_opponent_leaves_no_trace_until_the_results_are_revealed(party):
    add_npcs(party.referee.member, [(GUARD, 1)], hidden=True)
    call(party, who=party.brisa.id, against=ids_at(party)["Guard (hidden)"], dice="66")
    page = answer(party, party.ana, "25")
    assert not page.select(".group-results")
    assert not any("oppos" in line or "Guard" in line for line in log(party.ana))
    page = at_table(party, party.referee)
    assert "Guard (hidden) wins" in page.part("#groups")
    page.press("Reveal the results")
    assert "Something unseen wins" in at_table(party, party.ana).part("#groups")
    assert "Guard" not in at_table(party, party.ana).html


def test_a_secret_group_moves_nothing_for_players(party, guard):
    seen = party.ana.member.changes_seen
    page = call(party, "In secret", against_beast=guard)
    assert len(page.select("#groups li")) == 5
    assert (party.ana.member.changes_seen, log(party.ana)) == (seen, [])
    assert at_table(party, party.ana).part("#groups") == ""
    page.press("Reveal the results")
    assert len(at_table(party, party.ana).select("#groups li")) == 5


def test_rolling_again_keeps_a_place_in_the_group(party):
    write_cases(party)
    wren = party.add(party.ana, "Wren", status="draft")
    wren.build, wren.status = cases.wren("lucky-star").build.to_json(), "active"
    wren.save()
    call(party, who=[wren.id, party.ilse.id], difficulty="30")
    answer(party, party.bia, "56")
    page = answer(party, party.ana, "12")
    page.follow("Roll again with Lucky Star").press("Use", within="#use", dice="45")
    assert "2 of 2 succeed" in at_table(party, party.bia).part("#groups")


def test_sides_that_make_no_sense_are_refused_by_name(party, guard):
    brisa = party.brisa.id
    for typed, reason in (
        ({"who": brisa, "against": brisa}, "Brisa cannot be on both sides"),
        ({"beast": "gone"}, "no longer in the bestiary"),
        ({"beast": guard, "count": "41"}, "How many"),
        ({"beast": guard, "count": 30, "against_beast": guard, "against_count": 11}, "At most 40"),
        ({"against_beast": guard, "against_value": "mana"}, "Choose what to test"),
        ({"beast": guard, "count": 2, "dice": "25"}, "Real dice are for one roll"),
    ):
        assert reason in call(party, "Roll", **typed)
        assert at_table(party, party.referee).preview("Roll", within="#call", **typed).status == 200
    assert not Roll.objects.exists()


def test_a_companion_makes_plain_tests_apart_from_its_owners(party):
    write_cases(party)
    give_companion(party.referee.member, party.brisa.id, "hawk", "Pip")
    pip = ids_at(party)["Pip"]
    sheet = party.ana.get(party.url("sheet", party.brisa))
    page = sheet.press("Luck", within=".quick-tests", dice="45", difficulty="35")
    assert "Success 45 + Luck 1 = 46 against 35" in page.part("#result")
    assert not page.select("#last-roll")
    address, sent = sheet.form("Luck", ".quick-tests")
    assert party.bia.post(address, sent).status == 403
    assert party.ana.post(address, {"secret": "luck"}).status == 422
    assert party.ana.post(address, {"call": "luck"}).status == 403
    call(party, who=pip, value="ego")
    assert "12 + Ego 1 = 13" in answer(party, party.ana, "12").part("#result")


def test_a_companions_test_offers_its_switches(party):
    dazzled = Bonus(amount=-10, when=[Switch(name="bright daylight")])
    party.write(Companion(key="bat", name="Bat", effects=[dazzled]))
    give_companion(party.referee.member, party.brisa.id, "bat", "Pip")
    page = at_table(party, party.ana)
    (switch,) = page.select(".quick-tests .switch input")
    page = page.press("Body", within=".quick-tests", dice="34", switch=switch["value"])
    assert "Total 25" in page.part("#result")


def test_a_secret_roll_counts_a_condition_until_the_next_roll_without_ending_it(party):
    lasts, effects = [Until(event="roll")], [Bonus(amount=-5)]
    party.write(Condition(key="shaken", name="Shaken", lasts=lasts, effects=effects))
    set_condition(party.referee.member, party.ilse.id, "shaken")
    before = party.bia.member.changes_seen, log(party.bia), party.reload(party.ilse).state
    call(party, "In secret", who=party.ilse.id, dice="34")
    assert "− Shaken 5 = 30" in log(party.referee)[-1]
    assert (party.bia.member.changes_seen, log(party.bia), party.reload(party.ilse).state) == before
    call(party, "Roll", who=party.ilse.id, dice="34")
    assert log(party.bia)[-1] == "Ilse is no longer Shaken"


@pytest.mark.parametrize("wins_ties", [None, False, True])
def test_the_chance_to_win_is_that_of_every_throw_counted(wins_ties):
    mine, first, second = (
        [opposed_rank(dice, *side) for dice in ALL_DICE] for side in ((3,), (2, True), (4,))
    )
    wins = sum(
        standing(rank, others, wins_ties=wins_ties).outcome == "success"
        for rank, *others in product(mine, first, second)
    )
    spreads = [opposed_spread(2, True), opposed_spread(4)]
    assert chance_to_win(opposed_spread(3), spreads, wins_ties=wins_ties) == Fraction(wins, 36**3)
