import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from tests.imperial_cast import BASALT


@pytest.fixture
def fight(table):
    """The referee's page, with Basalt, Wren and two Bandits in the order."""
    page = table.referee.get(table.url("table")).press("Start without NPCs")
    return page.press("Add to the fight", name="Bandit", number=2)


def order(page):
    return [seat.select_one("b").text for seat in page.select("#order .seat")]


def seat(page, name):
    return "#" + page.select("#order .seat")[order(page).index(name)]["id"]


def move(page, name, arrow):
    return page.press(arrow, within=seat(page, name))


def test_the_referee_arranges_the_order_and_everyone_sees_it(table, fight):
    move(move(move(fight, "Bandit 2", "↑"), "Basalt", "↓"), "Wren", "↑")
    assert order(table.spectator.get(fight.path)) == ["Wren", "Basalt", "Bandit 2", "Bandit 1"]


def test_the_party_page_says_while_a_fight_is_under_way(table, fight):
    assert "A fight is under way." in table.ana.get(table.url("party"))
    fight.press("End fight")
    assert "A fight is under way." not in table.ana.get(table.url("party"))


def test_players_end_their_own_turns_and_the_round_comes_round(table, fight):
    assert "End turn" not in table.bia.get(fight.path)
    table.ana.get(fight.path).press("End turn")
    page = table.bia.get(fight.path).press("End turn")
    assert "It is Bandit 1's turn" in page
    page = table.referee.get(fight.path).press("End turn").press("End turn")
    assert page.part("h1") == "Round 2"
    assert "It is Basalt's turn" in page


def test_a_turn_ends_once_and_never_out_of_turn(table, fight):
    stale = table.ana.get(fight.path)
    address = table.url("imperial_end_turn", table.wren)
    assert table.bia.post(address, {"in_round": 1}).status == 422
    assert table.ana.post(address, {"in_round": 1}).status == 403
    fight.press("End turn")
    assert "It is Wren's turn" in fight.press("End turn")
    assert stale.press("End turn").status == 422


def test_a_hidden_npc_appears_nowhere_until_it_is_revealed(table, fight):
    changes = table.campaign.changes
    page = fight.press("Add to the fight", name="Lurker", hidden="on")
    page = move(move(page, "Lurker", "↑"), "Bandit 2", "↑")
    lurker = seat(page, "Lurker").removeprefix("#seat-")
    page = page.press("Add", within=f"#seat-{lurker}", name="Wounds")
    page = page.press("Set up what is chosen", who=lurker).press("Roll", who=lurker)
    assert "Lurker makes a check" in page
    seen = table.ana.get(fight.path)
    assert "Lurker" not in seen.html
    assert lurker not in seen.html
    assert table.campaign.changes == changes

    page.press("Show")
    seen = table.ana.get(fight.path)
    assert order(seen)[-1] == "Lurker"
    assert "Wounds" not in seen.part(f"#seat-{lurker}")


def test_no_gap_in_the_numbers_gives_a_hidden_namesake_away(table, fight):
    page = fight.press("Add to the fight", name="Bandit", number=2, hidden="on")
    page = page.press("Add to the fight", name="Bandit")
    assert order(table.ana.get(fight.path))[2:] == ["Bandit 1", "Bandit 2", "Bandit 3"]
    page.press("Show")
    assert order(table.ana.get(fight.path))[2:] == ["Bandit 1", "Bandit 2", "Bandit 4", "Bandit 3"]


def test_players_read_an_npcs_result_but_not_its_dice(table, fight):
    page = fight.press("Set up what is chosen", who="npc", number=2, rank=5)
    assert "2d10 91% to pass" in page
    assert "2d10" in page.press("Roll", who="npc", faces="9 2").part("#log")
    log = table.ana.get(fight.path).part("#log")
    assert "An NPC makes a check: Success" in log
    assert "2d10" not in log


def test_a_player_rolls_at_the_table_for_their_own_character_only(table):
    page, basalt = table.ana.get(table.url("table")), table.basalt.id
    tray = page.press("Set up what is chosen", who=basalt)
    rolled = tray.press("Roll", who=basalt, what="commune", faces="4 1")
    assert "Basalt checks Commune: Success" in rolled.part("#log")
    assert tray.press("Roll", who=table.wren.id).status == 403
    assert "makes a check" not in tray.press("Roll", who="npc")


def test_counters_are_named_counted_and_kept_after_the_fight(table, fight):
    page = table.ana.get(fight.path).press("Add", within=f"#seat-{table.basalt.id}", amount=2)
    page.press("+")
    page.press("Add", within=f"#seat-{table.basalt.id}", name=" wounds")
    fight.press("End fight")
    assert "Wounds 4" in table.bia.get(table.url("party"))

    sheet = table.ana.get(table.url("sheet", table.basalt))
    assert "Wounds is at 4" in sheet.press("Add", within="#counters", name="Wounds", change=-5)
    sheet = sheet.press("Add", within="#counters", name="Wounds", change=-4).press("×")
    assert table.sheet(table.basalt).state.counters == ()


def test_ending_a_fight_can_be_undone(table, fight):
    ended = fight.press("End turn").press("End fight")
    assert order(ended) == []
    assert "It is Wren's turn" in ended.press("Undo")


def test_characters_leave_and_join_mid_fight(table, fight):
    page = fight.press("Take out Basalt").press("Bring in Basalt")
    assert order(page) == ["Wren", "Bandit 1", "Bandit 2", "Basalt"]
    Character.objects.filter(id=table.wren.id).update(status="retired")
    assert "It is Bandit 1's turn" in table.ana.get(fight.path)


def test_the_table_asks_no_more_queries_as_the_party_grows(table, fight):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            table.referee.get(fight.path)
        return len(captured)

    few = queries()
    for number in range(20):
        table.add(table.ana, f"Extra {number}", BASALT)
    assert queries() == few


def test_someone_who_has_acted_does_not_act_again_by_leaving_and_coming_back(fight):
    page = fight.press("End turn").press("Take out Basalt").press("Bring in Basalt")
    for name in ("Wren", "Bandit 1", "Bandit 2"):
        assert (page.part("h1"), page.part("#turn b")) == ("Round 1", f"It is {name}'s turn.")
        page = page.press("End turn")
    assert page.part("h1") == "Round 2"
    assert "has acted" not in page


def test_a_hidden_npc_at_the_end_of_the_round_shows_no_pause_and_keeps_its_turn(table, fight):
    page = fight.press("Add to the fight", name="Lurker", hidden="on")
    for _ in range(4):
        page = page.press("End turn")
    seen, changes = table.ana.get(fight.path), table.ana.member.changes_seen
    assert (seen.part("h1"), seen.part("#turn b")) == ("Your turn Round 2", "It is Basalt's turn.")
    assert "not ready yet" in seen.press("End turn")
    assert "It is Lurker's turn" in page
    page.press("End turn")
    assert (table.ana.get(fight.path).text, table.ana.member.changes_seen) == (seen.text, changes)
    assert "It is Wren's turn" in seen.press("End turn")


def test_the_first_of_several_hidden_npcs_to_appear_has_no_number(table, fight):
    page = fight.press("Add to the fight", name="Wolf", number=3, hidden="on")
    page = page.press("Add to the fight", name="Agent 47", hidden="on")
    page.press("Show Wolf 3").press("Show Agent 47")
    assert order(table.ana.get(fight.path))[4:] == ["Wolf", "Agent 47"]


@pytest.mark.parametrize("button", ["Set up what is chosen", "Roll"])
def test_the_tray_forgets_one_rollers_secrecy_and_penalty_for_the_next(table, fight, button):
    page = fight.press("Set up what is chosen", who="npc", secret="on", difficulty=6)
    page = page.press(button, who=table.basalt.id)
    _, sent = page.form("Roll", "#attempt")
    assert ("secret" in sent, sent["difficulty"]) == (False, ["6"])
    page = page.press("Set up what is chosen", what="athletics")
    page = page.press(button, who=table.wren.id, attribute="ego", penalty=2, secret="on")
    _, sent = page.form("Roll", "#attempt")
    assert ("secret" in sent, sent["attribute"], sent["penalty"]) == (False, ["dexterity"], ["0"])
    assert "check" not in page.part("#log")


def test_only_a_referee_changes_what_the_dead_have(table):
    Character.objects.filter(id=table.basalt.id).update(status="dead")
    address, typed = table.url("imperial_count", table.basalt), {"name": "Gold", "change": 5}
    assert "Basalt is not in play" in table.ana.post(address, typed)
    assert table.referee.post(address, typed).status == 200
