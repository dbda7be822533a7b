from playwright.sync_api import expect

from campaigns.journal.audiences import only
from campaigns.table.services.moves import hurt
from fenaria.games.fenaria.fights.services.roster import add_npcs
from tests.browser.looking import look_over
from tests.campaigns.journal.acting import change
from tests.campaigns.table.fighting import BANDIT


def test_undo_and_redo_at_the_table_say_what_they_do_and_reach_the_players(prepared, open_page):
    table = prepared
    add_npcs(table.referee.member, [(BANDIT, 12)])
    hurt(table.referee.member, table.brisa.id, 4)
    rui, ana = (open_page(each, table.url("table")) for each in (table.referee, table.ana))
    rui.get_by_role("button", name="Undo: Brisa takes 4 damage").click()
    expect(ana.locator("#log")).to_contain_text("Undone: Brisa takes 4 damage")
    look_over(rui, "undo-bar")

    rui.get_by_role("button", name="Redo: Brisa takes 4 damage").press("Enter")
    expect(ana.locator("#log")).to_contain_text("Redone: Brisa takes 4 damage")
    assert table.sheet(table.brisa).state.damage == 4

    hurt(table.ana.member, table.brisa.id, 1)
    rui.goto(table.url("history"))
    rui.get_by_role("button", name="Undo Brisa takes 4 damage").last.click()
    expect(rui.get_by_text("A later change by Ana is in the way")).to_be_visible()
    look_over(rui, "history-refused")


def test_news_for_one_player_refreshes_no_other_players_page(prepared, open_page):
    table = prepared
    ana, bia = (open_page(each, table.url("history")) for each in (table.ana, table.bia))
    fetched = []
    bia.on("request", lambda request: "/history/" in request.url and fetched.append(request))
    change(table.referee.member, table.brisa, only(table.ana.seat_id), damage=1)
    expect(ana.locator("#history")).to_contain_text("Changed")
    hurt(table.referee.member, table.brisa.id, 4)
    expect(bia.locator("#history")).to_contain_text("Brisa takes 4 damage")
    expect(bia.locator("#page")).to_have_attribute("data-changes", "1")
    assert len(fetched) == 1
