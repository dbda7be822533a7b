"""Checks that the referee calls for, for one or several, and opposed."""

import re
from fractions import Fraction

import pytest

from campaigns.library.services.entries import save_entry
from campaigns.table.services.attendance import set_here
from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.sides import Side
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services import calls, checks, magic
from rules.imperial.checks import Call, Check
from rules.imperial.entries import CustomValue
from rules.imperial.magic import Casting
from rules.imperial.npcs import Npc
from rules.table.opposed import chance_to_win
from tests.campaigns.table.fighting import at_table
from tests.characters.gear.owning import house_rule
from tests.pages import words

D10S = re.compile(r"\b\d+d10\b")
GUARD = Npc(name="Guard", scores={"willpower": 2, "perception_skill": 5})


def call(table, button="Ask them to roll", **typed):
    return at_table(table).press(button, within="#call", **typed)


def odds(table, **typed):
    return at_table(table).preview("Ask them to roll", within="#call", **typed)


def answer(table, person, faces):
    return at_table(table, person).press("Roll", {"die-1": faces}, within="#alerts")


def test_a_lines_tray_asks_or_rolls_in_secret_with_one_button(table):
    tray = at_table(table).preview("Set up", within="#attempt", who=table.basalt.id)
    tray.press("Ask them to roll", within="#attempt", what="athletics", needed=2)
    assert "3d8 · 68% to pass" in at_table(table, table.ana).part("#alerts")
    assert tray.press("In secret", within="#attempt").select(".secret-roll")
    assert "checks" not in at_table(table, table.ana).part("#log")


def test_the_referee_sees_everyones_dice_and_odds(table):
    page = odds(table, skill="athletics", difficulty=4, needed=2)
    assert "Basalt 3d8 · 68% to pass" in page.part("#chances")
    page = odds(table, skill="athletics", attribute="strength", penalty=4, difficulty=3)
    assert "Basalt 7d2 · 0% to pass" in page.part("#chances")
    for typed in ({"difficulty": "x"}, {"skill": "language"}, {"skill": "nonesuch"}):
        assert odds(table, **typed).part("#chances") == "Basalt Wren"
        assert call(table, **typed).status == 422


def test_players_answer_a_call_and_the_results_show_together(table):
    call(table, skill="athletics", difficulty=4, needed=2)
    prompt = at_table(table, table.ana).part("#alerts")
    assert "Basalt: Athletics at difficulty 4, needing 2 successes 3d8 · 68% to pass" in prompt
    stale = at_table(table, table.ana)
    for wrong in ("abc", ",", "9 9 9", "4 4"):
        assert answer(table, table.ana, wrong).status == 422
    tray = answer(table, table.ana, "8 4 1").part("#result")
    assert ("Success" in tray, "1 has yet to roll" in tray) == (True, True)
    assert stale.press("Roll", within="#alerts").status == 422

    wren = table.campaign.rolls.get(stage="called")
    assert table.ana.post(table.url("imperial_answer", wren)).status == 403
    at_table(table, table.bia).press("Roll", within="#alerts")
    assert "1 of 2 succeeds" in at_table(table, table.spectator).part("#groups")
    assert "1 has yet to roll" in at_table(table).press("Undo").part("#groups")


def test_a_called_character_still_has_a_sheet_and_the_call_can_be_withdrawn(table):
    call(table, who=table.basalt.id)
    assert "Basalt: Perception" in table.ana.get(table.url("sheet", table.basalt)).part("#alerts")
    at_table(table).press("Withdraw")
    assert at_table(table, table.ana).part("#alerts") == ""


def test_a_call_outlives_its_skill(table):
    table.write(CustomValue(key="juggle", name="Juggle", attribute="dexterity"))
    call(table, skill="juggle", who=table.basalt.id, against_beast="anyone")
    save_entry(table.referee.member, CustomValue(key="juggle", name="Juggle"))
    assert "Roll" not in at_table(table, table.ana).part("#alerts")
    assert at_table(table).press("Withdraw").status == 200


def test_calls_refills_and_loot_follow_who_is_here(table):
    referee = table.referee.member
    magic.spend(referee, table.wren.id, Casting(name="", pool="arcane", cost=2))
    set_here(referee, table.wren.id, here=False)
    call(table).press("Refill all pools")
    assert [row.who for row in table.campaign.rolls.all()] == [table.basalt.id]
    assert table.sheet(table.wren).energy("arcane") == 9

    house_rule(table, money=True)
    _, sent = table.referee.get(table.url("stash")).form("Split the loot")
    assert sent["among"] == [table.basalt.id]


@pytest.mark.parametrize(("faces", "summary"), [("8 8 1", "Basalt wins"), ("8 1 1", "Guard wins")])
def test_an_opposed_check_takes_more_successes_than_an_npc_outside_any_fight(table, faces, summary):
    guard = save_beast(table.referee.member, GUARD)
    sides = {"who": table.basalt.id, "against_beast": guard, "against_skill": "perception_skill"}
    assert "Basalt 3d8 · 49% to win" in odds(table, skill="athletics", **sides).part("#chances")
    call(table, skill="athletics", dice="9 2", **sides)
    seen = answer(table, table.ana, faces)
    assert summary in seen.part("#groups")
    assert not D10S.search(seen.html)
    assert "2d10: 9, 2 make 1 success" in at_table(table).part("#groups")


def test_the_chance_to_win_is_exact():
    coin = Check(attribute=1, rank=0, difficulty=2, needed=1).spread()
    coins = Check(attribute=2, rank=0, difficulty=2, needed=1).spread()
    assert chance_to_win(coin, [coin], wins_ties=False) == Fraction(1, 4)
    assert chance_to_win(coins, [coin], wins_ties=False) == Fraction(1, 2)


def test_npcs_made_up_on_the_spot_are_checked_as_a_group(table):
    typed = {"beast": "anyone", "npc_name": "Sailor", "count": 3, "number": 4, "rank": 10}
    assert odds(table, **typed).part("#npc-odds") == "4d10+5 · 100% to pass"
    call(table, "Roll for them", **typed)
    seen = at_table(table, table.ana)
    assert [words(each) for each in seen.select("#groups li")] == [
        f"Sailor {n} Success" for n in (1, 2, 3)
    ]
    assert not D10S.search(seen.html)


def test_a_secret_check_moves_nothing_until_it_is_revealed(table):
    referee, before = table.referee.member, table.campaign.changes
    calls.set_check(referee, Side(), Call(skill="lore"), "secret")
    checks.make_check(
        referee, table.basalt.id, "athletics", checks.Terms(faces=(8, 4, 1), secret=True)
    )
    assert table.campaign.changes == before
    assert at_table(table, table.ana).part("#groups") == ""

    at_table(table).press("Reveal", within=".secret-roll").press("Reveal the results")
    seen = at_table(table, table.ana)
    assert "Basalt checks Athletics: Success 3d8" in seen.part("#log")
    assert "Lore at difficulty 4" in seen.part("#groups")


def test_a_hidden_npcs_revealed_check_gives_neither_its_name_nor_its_dice(table):
    referee = table.referee.member
    send_beast(referee, save_beast(referee, GUARD), hidden=True)
    guard = Scene(referee).order.places[-1].id
    checks.make_check(referee, guard, "perception_skill", checks.Terms(faces=(9, 9)))
    at_table(table).press("Reveal", within=".secret-roll")
    seen = at_table(table, table.ana)
    assert "Something unseen checks Perception (skill): Success" in seen.part("#log")
    assert ("Guard" in seen.html, D10S.search(seen.html)) == (False, None)
