"""What the table shows at a glance, and how what needs someone reaches them."""

import pytest

from campaigns.journal.opaque_ids import opaque
from campaigns.table.services import moves
from campaigns.table.services.bestiary import save_beast
from fenaria.games.fenaria.fights.services import roster, turns
from fenaria.games.fenaria.harm.services import set_standing
from fenaria.games.fenaria.rolls.services import call_test
from rules.fenaria.attempts import Terms
from tests.campaigns.table.fighting import BANDIT, ids_at

SWIM = Terms(value="body", difficulty=43, situation="swimming")


@pytest.mark.parametrize("route", ["party", "table", "ledger", "library", "history", "stash"])
def test_a_call_is_answered_from_any_page_and_its_result_comes_up_there(party, route):
    call_test(party.referee.member, [party.brisa.id], SWIM)
    assert party.bia.get(party.url(route)).part("#alerts") == ""
    page = party.ana.get(party.url(route))
    assert "75% chance" in page.part("#alerts")
    page = page.press("Roll", within="#alerts", dice="25")
    assert (page.path, page.part("#result .verdict")) == (party.url(route), "Success")


def test_a_calls_odds_follow_its_switches(party):
    call_test(party.referee.member, [party.brisa.id], SWIM)
    page = party.ana.get(party.url("party")).preview("Roll", within="#alerts", switch=[])
    assert "25% chance" in page.part("#alerts")


def test_a_page_that_holds_a_draft_only_links_to_the_table(party):
    call_test(party.referee.member, [party.brisa.id], SWIM)
    for address in (party.url("new_entry", "extension"), party.url("alerts")):
        (need,) = party.ana.get(address).select("[data-need]")
        assert (need.name, need["href"]) == ("a", party.url("table"))


def test_a_turn_reaches_its_player_and_the_referee_only_for_an_npc(party):
    def told():
        people = (party.caio, party.ana, party.referee, party.spectator)
        return [each.get(party.url("party")).part("#alerts") for each in people]

    roster.add_npcs(party.referee.member, [(BANDIT.replace(movement=16), 1)])
    assert told() == ["Your turn, Conceição.", "", "", ""]
    for _ in range(2):
        turns.end_turn(party.referee.member)
    assert told() == ["", "", "It is Bandit's turn.", ""]


def test_neither_allies_nor_the_fallen_are_main_targets_and_a_won_fight_says_so(party):
    referee = party.referee.member
    roster.add_npcs(referee, [(BANDIT, 2), (BANDIT.replace(name="Guide", side="ally"), 1)])
    ids = ids_at(party)
    set_standing(referee, ids["Bandit 1"], "fainted")
    page = party.caio.get(party.url("table"))
    assert page.part("#move .main-targets .choices") == "Bandit 2"
    assert "The fight is won" not in page
    set_standing(referee, ids["Bandit 2"], "fainted")
    page = party.caio.get(page.path)
    assert ("The fight is won" in page, page.select(".main-targets")) == (True, [])


def test_the_log_weighs_its_lines_divides_rounds_and_leaves_out_preparation(party):
    referee = party.referee.member
    save_beast(referee, BANDIT.replace(name="Ogre"))
    roster.add_npcs(referee, [(BANDIT, 1)])
    for _ in range(5):
        turns.end_turn(referee)
    turns.attack(referee, ids_at(party)["Bandit"], dice=(1, 2))
    log = party.referee.get(party.url("table")).select_one("#log")
    hit, passed = log.select("li.happening")[:2]
    assert ("weighty" in hit["class"], "slight" in passed["class"]) == (True, True)
    assert (hit.select_one(".n").text, len(hit.select(".face.friend"))) == ("27", 1)
    assert [each.text for each in log.select(".divider")] == ["Round 2", "Round 1"]
    assert not any("Ogre" in each.text for each in log.select("li.happening"))


def test_a_tray_shows_nobody_a_secret_move_and_survives_any_address(party):
    roster.add_npcs(party.referee.member, [(BANDIT.replace(name="Lurker"), 1)], hidden=True)
    lurker = ids_at(party)["Lurker (hidden)"]
    moves.hurt(party.referee.member, lurker, 3)
    made = opaque(party.campaign.actions.latest("id").id)
    for query in ({"made": made}, {"made": "9" * 40}, {"rolled": lurker}, {"use": "\x00 ²"}):
        page = party.ana.get(party.url("party"), query)
        assert (page.status, page.select("#tray")) == (200, [])
