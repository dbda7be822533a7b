"""Who is here tonight, and the referee's screen."""

from datetime import date

import pytest

from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from campaigns.table.services import moves
from campaigns.table.services.attendance import set_attendance
from campaigns.table.services.bestiary import save_beast, save_encounter
from tests.campaigns.table.fighting import BANDIT, log, order, write_cases
from tests.imperial_cast import imperial_table


def away(table):
    return set(table.campaign.characters.filter(away=True).values_list("name", flat=True))


@pytest.fixture
def two(party):
    """Brisa and Ilse are here, and an ambush is ready."""
    referee = party.referee.member
    party.ambush = save_encounter(referee, "Ambush", {save_beast(referee, BANDIT): 1})
    set_attendance(referee, [party.brisa.id, party.ilse.id])
    return party


def test_a_tap_marks_someone_away_in_either_game_and_can_be_undone(party):
    for table, name in ((party, "Bruk"), (imperial_table(), "Basalt")):
        page = table.referee.get(table.url("table"))
        page.press(name, within="#attendance")
        page = page.press(name, within="#attendance")
        assert (away(table), log(table.ana)) == ({name}, [f"Away tonight: {name}"])
        assert not table.ana.get(page.path).select("#attendance")
        page.press("Undo")
        assert away(table) == set()


def test_calls_and_rests_are_for_those_who_are_here(two):
    page = two.referee.get(two.url("table"))
    assert "Bruk" not in page.part("#call")
    page = page.press("Ask them to roll")
    assert {row.who for row in two.campaign.rolls.all()} == {two.brisa.id, two.ilse.id}
    page.press("Ilse", within="#attendance")
    assert [row.who for row in two.campaign.rolls.all()] == [two.brisa.id]
    two.referee.get(two.url("rest_party")).press("Rest")
    assert [line for line in log(two.ana) if " rests" in line] == ["Brisa rests | Damage 0 → 0"]


def test_a_fight_starts_with_them_and_follows_who_comes_and_goes(two):
    page = two.referee.get(two.url("table")).press("Run Ambush")
    assert set(order(two)) == {"Brisa", "Ilse", "Bandit"}
    page = page.press("Bruk", within="#attendance").press("Ilse", within="#attendance")
    page.press("Join the fight", within=f"#line-{two.conceicao.id}")
    assert (set(order(two)), away(two)) == ({"Brisa", "Bruk", "Conceição", "Bandit"}, {"Ilse"})


def test_a_forecast_is_for_them_and_runs_with_those_it_was_for(two):
    page = two.referee.get(two.url("forecast", two.ambush))
    assert "Bruk" not in page.part("#risks")
    chosen = {"who": [two.brisa.id, two.bruk.id]}
    page = two.referee.get(two.url("coming_forecast", two.ambush), chosen).press("Run")
    assert set(order(two)) == {"Brisa", "Bruk", "Bandit"}
    page.press("Undo")
    assert away(two) == {"Bruk", "Conceição"}


def test_game_time_passes_the_absent_by_and_they_are_back_after_the_session(two):
    write_cases(two)
    referee = two.referee.member
    for character in (two.brisa, two.bruk):
        moves.set_condition(referee, character.id, "marsh-fever")
    moves.pass_time(referee, 1, "days")
    assert [two.sheet(each).state.damage for each in (two.brisa, two.bruk)] == [8, 0]
    end_session(referee, SessionDetails(date(2026, 3, 12), "", ""), {})
    assert away(two) == set()


def test_a_referees_line_shows_the_numbers_and_acts_at_one_press(party):
    write_cases(party)
    line = f"#line-{party.ilse.id}"
    page = party.referee.get(party.url("table"))
    page = page.press("Lower Mana", within=line, amount="4").press("Marsh fever", within=line)
    glance = page.part(f"{line} summary")
    assert all(each in glance for each in ("Ego 6", "Defense 10", "Mana 14 of 18", "Marsh fever"))
    assert "+ Ego 6" in page.press("Ego 6", within=line).part("#result")
    page.press("Ask", within=line, call="luck", difficulty="30")
    assert "Luck test against 30" in party.bia.get(page.path).part("#alerts")
    page.press("Take off Marsh fever", within=line).press("Away tonight", within=line)
    assert (party.sheet(party.ilse).state.conditions, away(party)) == ((), {"Ilse"})


def test_the_tables_queries_stay_level_as_a_group_grows(two):
    def queries_after(count):
        beast = two.campaign.beasts.get().id
        page = two.referee.get(two.url("table"))
        page.press("Roll", within="#call", against_beast=beast, against_count=count)
        return two.referee.queries(page.path), two.ana.queries(page.path)

    assert queries_after(1) == queries_after(12)
