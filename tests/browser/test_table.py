"""What the table does beyond the story in `journey/`, and how its busiest screens look."""

import re

from playwright.sync_api import expect

from campaigns.table.services.bestiary import save_beast
from campaigns.table.services.moves import hurt
from fenaria.games.fenaria.fights.services.roster import add_npcs
from fenaria.games.fenaria.rolls.services import answer_call, call_test
from rules.fenaria.attempts import Terms
from tests.browser.journey.words.keeping import add_points
from tests.browser.journey.words.playing import attack, open_action, put_the_dice_away, roll
from tests.browser.journey.words.screen import Screen, starting
from tests.browser.looking import look_over
from tests.browser.stalling import stall
from tests.campaigns.table.fighting import BANDIT, CAPTAIN, expert
from tests.rules import cases


def test_a_roll_is_two_taps_and_the_odds_follow_the_difficulty(party, open_page):
    ana = Screen("Ana", open_page(party.ana, party.url("sheet", party.brisa)))
    with ana.needs_at_most(taps=2, loads=0):
        ana.choose("Luck")
        ana.press("Roll")
        ana.sees("+ Luck 2", "App dice", at="#result")
    look_over(ana.page, "result")
    put_the_dice_away(ana)
    ana.choose("Body")
    ana.press("Hard 45")
    ana.sees("25% chance", at="#odds")
    look_over(ana.page, "roll-tray")
    ana.page.keyboard.press("Escape")
    expect(ana.page.locator("#roll-tray")).to_be_hidden()
    ana.type("Amount", "many")
    ana.press("Hurt")
    expect(ana.page.locator("#harm .error")).to_be_visible()


def test_the_referee_calls_for_a_test_and_a_player_answers(party, open_page):
    rui, caio = (
        Screen(name, open_page(person, party.url("table")))
        for name, person in (("Rui", party.referee), ("Caio", party.caio))
    )
    rui.type("Difficulty", 38)
    rui.tick("Conceição")
    rui.sees("36% chance · 6% tie", at="#call")
    rui.press("Ask them to roll")
    roll(caio, "4 3", at="#alerts")
    rui.sees("Conceição tied: Body test against 38", at="#alerts")
    look_over(rui.page, "tie")


def test_extensions_with_actions_work_at_a_tap(party, open_page):
    sage = expert(party, "1/2/9/2", "medicine", "acrobat", "land-on-your-feet", "beauty")
    ana = Screen("Ana", open_page(party.ana, party.url("sheet", sage)))
    open_action(ana, "Land on Your Feet")
    ana.type("Damage", 50, ".feat[open]")
    roll(ana, "56", "Roll for Land on Your Feet", ".feat[open]")
    ana.sees("must test Vitality against 5", at="#alerts")
    look_over(ana.page, "feats")


def test_a_fight_is_readable_on_a_players_phone_and_the_referees(party, open_page):
    add_npcs(party.referee.member, [(CAPTAIN, 1), (BANDIT, 4)])
    caio = Screen("Caio", open_page(party.caio, party.url("table")))
    look_over(caio.page, "my-turn")
    attack(caio, "Conceição", "Captain", "66")
    rui = Screen("Rui", open_page(party.referee, party.url("table")))
    rui.unfold("Captain", "#order")
    look_over(rui.page, "fight")


WATCH_FOR_THE_FORECAST = """() => document.addEventListener("htmx:finally:request", (event) => {
  window.forecastCame ||= event.detail.ctx.request.action.endsWith("/forecast/");
})"""


def test_an_encounter_is_prepared_and_forecast(party, open_page, site, short_forecasts):
    save_beast(party.referee.member, CAPTAIN)
    rui = Screen("Rui", open_page(party.referee, party.url("bestiary")))
    rui.follow("New encounter")
    rui.type("Name", "The ford")
    add_points(rui, Captain=2)
    save = rui.page.get_by_role("button", name="Save and forecast")
    stalled = stall(rui.page, "**/forecast/?glance", lambda: rui.tap(save))
    expect(rui.page.get_by_role("status")).to_have_text("Playing the fights…")
    look_over(rui.page, "forecast-coming")
    stalled = stall(rui.page, "**/forecast/", stalled.continue_)
    rui.sees("1 fight,", at="#method")
    stalled.continue_()
    rui.sees("10 fights", at="#method")
    look_over(rui.page, "forecast")
    rui.tick("Brisa", "#method")
    with rui.page.expect_navigation():
        rui.tap(rui.page.get_by_role("button", name="Forecast again"))
    rui.no_longer_sees("Brisa", at="#risks")
    rui.follow("Bestiary")
    rui.follow("Forecast The ford")
    rui.sees("10 fights", at="#method")
    rui.sees("Brisa", at="#risks")
    gone = site + party.url("forecast", "0" * 16)
    rui.page.route("**/forecast/", lambda route: route.continue_(url=gone), times=1)
    rui.page.reload()
    expect(rui.page.locator("#notices .notice")).to_be_visible()
    rui.follow("Play the fights")
    rui.follow("Bestiary")
    link = rui.page.get_by_role("link", name="Forecast The ford")
    stalled = stall(rui.page, "**/forecast/", lambda: rui.tap(link))
    look_over(rui.page, "forecast-glance")
    rui.tap(rui.page.get_by_role("button", name="Run"))
    rui.sees("Captain 2", at="#order")
    rui.page.evaluate(WATCH_FOR_THE_FORECAST)
    stalled.continue_()
    rui.page.wait_for_function("() => window.forecastCame")
    rui.sees("Captain 2", at="#order")


def test_in_secret_stays_ticked_through_a_roll_and_a_refresh(party, open_page):
    rui = Screen("Rui", open_page(party.referee, party.url("sheet", party.ilse)))
    rui.choose("Luck")
    rui.tick("In secret")
    roll(rui, "14")
    rui.sees("secret", at="#result")
    hurt(party.referee.member, party.ilse.id, 3)
    rui.reads(damage=3)
    rui.sees("secret", at="#result")
    expect(rui.field("In secret")).to_be_checked()


def test_a_call_reaches_a_player_on_any_page_and_moves_nothing(party, open_page):
    reader = open_page(party.ana, party.url("rules"))
    ana = Screen("Ana", open_page(party.ana, party.url("table")))
    ana.page.evaluate("navigator.vibrate = () => (document.body.dataset.shaken = 'yes')")
    ana.page.locator("h1").click()
    before = ana.page.locator("#attributes").bounding_box()
    swim = Terms(value="body", difficulty=43, situation="swimming")
    call_test(party.referee.member, [party.brisa.id, party.bruk.id], swim)
    for page in (reader, ana.page):
        expect(page.locator("[data-need]")).to_be_in_viewport()
        expect(page).to_have_title(re.compile(r"^● Brisa: Body test"))
    expect(ana.page.locator("body")).to_have_attribute("data-shaken", "yes")
    button = ana.page.locator("#alerts .go").bounding_box()
    answer_call(party.duda.member, party.bruk.rolls.get().id)
    ana.sees("Bruk tests Body", at="#log")
    ana.tick("Swimming", "#alerts")
    ana.sees("25% chance", at="#alerts")
    assert ana.page.locator("#alerts .go").bounding_box() == button
    assert ana.page.locator("#attributes").bounding_box() == before
    look_over(ana.page, "called")
    ana.press("Roll", "#alerts")
    expect(ana.page).to_have_title("Table · Fenária")
    expect(reader.locator("[data-need]")).to_have_count(0)


def test_a_spell_is_three_taps_and_a_potion_two(table, open_page):
    table.write(*cases.FENARIA_CASES)
    sheet = cases.wren("fire-bolt", "healing-draught", damage=12)
    wren = table.add(table.ana, "Wren", sheet.build, sheet.state, status="draft")
    wren.status = "active"
    wren.save()
    ana = Screen("Ana", open_page(table.ana, table.url("sheet", wren)))
    with ana.needs_at_most(taps=2, loads=0):
        open_action(ana, "Healing draught")
        ana.press(starting("Use"), "#use")
        ana.sees("Wren is healed by 12", at="#result")
    add_npcs(table.referee.member, [(BANDIT, 2)])
    ana.follow("Your turn, Wren.")
    with ana.needs_at_most(taps=3, loads=0):
        ana.choose("Fire Bolt", "#move")
        ana.choose("Bandit 2", "#move")
        ana.press(starting("Cast"), "#move")
        ana.sees("Wren casts Fire Bolt on Bandit 2", at="#just-now")
    look_over(ana.page, "cast")


def test_a_move_is_answered_with_only_the_regions_that_changed(party, open_page):
    add_npcs(party.referee.member, [(CAPTAIN.replace(name="Lurker"), 1)], hidden=True)
    add_npcs(party.referee.member, [(CAPTAIN, 1), (BANDIT, 4)])
    rui = Screen("Rui", open_page(party.referee, party.url("table")))
    rui.press("Ready a counter")
    with rui.page.expect_response("**/end-turn/") as answer:
        rui.press("Pass")
    assert "Lurker (hidden)&#39;s turn" in answer.value.text()
    assert "Ask them to roll" not in answer.value.text()
    rui.sees("Undo: Bruk passes", "their turns wait", "Call for a test")
    look_over(rui.page, "hidden-turn")
