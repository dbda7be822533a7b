"""The referee's screen, who is here, and a chase."""

from playwright.sync_api import expect

from campaigns.table.services.bestiary import save_beast
from characters.companions.services import give_companion
from fenaria.games.fenaria.fights.services.roster import add_npcs
from tests.browser.journey.words.playing import has_meter, line_of, put_the_dice_away, roll
from tests.browser.journey.words.screen import Screen, starting
from tests.browser.looking import look_over
from tests.campaigns.table.fighting import BANDIT, CAPTAIN, whole_party, write_cases


def test_a_referee_runs_a_chase_and_acts_on_anyone_in_two_taps(table, open_page):
    party = whole_party(table)
    write_cases(party)
    save_beast(party.referee.member, BANDIT.replace(name="Guard", body=3))
    give_companion(party.referee.member, party.brisa.id, "hawk", "Pip")
    rui = Screen("Rui", open_page(party.referee, party.url("table")))
    ana = Screen("Ana", open_page(party.ana, party.url("table")))

    rui.unfold("Who is here")
    for name in ("Bruk", "Conceição"):
        rui.press(starting(name), "#attendance")
    rui.sees("2 of 4", at="#attendance")
    for button, shown in (("Marsh fever", "Marsh fever"), ("Lower Mana", "17")):
        with rui.needs_at_most(taps=2, loads=0):
            rui.unfold("Ilse", "#others")
            rui.press(button, line_of("Ilse"))
            rui.sees(shown, at=f"{line_of('Ilse')} summary")
        expect(rui.page.locator(f"{line_of('Ilse')} summary").first).to_be_in_viewport()
    with rui.needs_at_most(taps=2, loads=0):
        rui.unfold("Pip", "#others")
        rui.press("Luck 1", line_of("Pip"))
        rui.sees("+ Luck 1", at="#result")
    put_the_dice_away(rui)
    rui.unfold("Ilse", "#others")
    rui.type("Amount", 4, line_of("Ilse"))
    rui.page.keyboard.press("Enter")
    has_meter(rui, "Ilse", 4)

    rui.unfold("Opposed by")
    rui.select("NPC", "Guard", "#call-against")
    rui.type("How many", 2, "#call-against")
    rui.sees("to win", at="#chances")
    rui.unfold("Ilse", "#others")
    look_over(rui.page, "screen")
    rui.press("Ask them to roll")
    roll(ana, "5 6", at="#alerts")
    ana.sees("1 has yet to roll", at="#result")
    look_over(ana.page, "group-tray")
    put_the_dice_away(ana)
    rui.press("Roll", "#waiting")
    ana.sees("Opposed by", "Guard 2", at="#groups")
    ana.no_longer_sees("yet to roll", at="#groups")
    add_npcs(party.referee.member, [(CAPTAIN, 1), (BANDIT, 2)])
    rui.sees("Captain", at="#order")
    look_over(rui.page, "screen-fight")
