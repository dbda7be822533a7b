"""The referee's screen, who is here, and a chase."""

from playwright.sync_api import expect

from campaigns.table.quick_uses import MOST_TARGETS
from campaigns.table.services.bestiary import save_beast
from campaigns.table.services.fights import start_fight
from characters.companions.services import give_companion
from fenaria.games.fenaria.fights.services.roster import add_npcs
from fenaria.games.imperial.services import fights as imperial_fights
from rules.actions import Action
from rules.imperial.entries import Spell
from rules.outcomes import Say
from tests.browser.journey.words.playing import has_meter, line_of, put_the_dice_away, roll
from tests.browser.journey.words.screen import Screen, starting
from tests.browser.looking import look_over
from tests.campaigns.table.fighting import BANDIT, CAPTAIN, whole_party, write_cases
from tests.imperial_cast import WREN, imperial_table, picks
from tests.rules import cases

CROWD = MOST_TARGETS + 2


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
    with rui.needs_at_most(taps=1, loads=0):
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


def in_two_taps(referee, opener, line, button, *, amount="", logged):
    with referee.needs_at_most(taps=2, loads=0):
        referee.tap(referee.page.locator(line).locator(opener).first)
        if amount:
            referee.type("Amount", amount, line)
        referee.press(button, "#attempt" if opener == "[name=who]" else line)
        referee.sees(logged, at="#log")


def test_any_action_on_anyone_in_a_crowd_is_two_taps(table, open_page):
    table.write(*cases.FENARIA_CASES)
    wren = table.add(table.ana, "Wren", cases.wren("fire-bolt").build, status="draft")
    wren.status = "active"
    wren.save()
    add_npcs(table.referee.member, [(cases.BANDIT.replace(movement=1), CROWD)])
    rui = Screen("Rui", open_page(table.referee, table.url("table")))
    line, last = f"#line-{wren.id}", line_of(f"Bandit {CROWD}")
    in_two_taps(rui, "summary", last, "Hurt", amount="7", logged=f"Bandit {CROWD} takes 7 damage")
    in_two_taps(rui, "summary", last, "Heal", amount="2", logged=f"Bandit {CROWD} is healed by 2")
    in_two_taps(rui, "summary", line, "Lower Mana", amount="5", logged="27 → 22")
    cast = f"Wren casts Fire Bolt on Bandit {CROWD}"
    in_two_taps(rui, "summary", line, "Fire Bolt → Wren", logged="Wren casts Fire Bolt")
    rui.press(starting("Undo:"), "#undo-bar")
    in_two_taps(rui, "summary", line, f"Fire Bolt → Bandit {CROWD}", logged=cast)


def test_any_imperial_action_on_anyone_in_a_crowd_is_two_taps(site, open_page):
    table, aimed = imperial_table(), Action(aim="one", outcomes=[Say(text="Ouch")])
    table.write(Spell(key="sting", name="Sting", pool="arcane", cost=1, actions=[aimed]))
    isaura = table.add(table.bia, "Isaura", WREN.replace(picks=picks("sting")))
    start_fight(table.referee.member, [isaura.id])
    imperial_fights.add_npcs(table.referee.member, "Smuggler", CROWD, hidden=False)
    rui = Screen("Rui", open_page(table.referee, table.url("table")))
    wren, basalt, last = (line_of(name) for name in ("Wren", "Basalt", f"Smuggler {CROWD}"))
    in_two_taps(rui, "summary", last, "Add", amount="3", logged="Wounds 0 → 3")
    in_two_taps(rui, "summary", wren, "Lower Divine", amount="5", logged="16 → 11")
    in_two_taps(rui, "[name=who]", basalt, "Melee 7d10", logged="Basalt checks Melee")
    in_two_taps(rui, "[name=who]", wren, "In secret: Sneak", logged="Wren checks Sneak")
    in_two_taps(rui, "[name=who]", basalt, "Ask Law", logged="Law")
    cast = f"Isaura casts Sting on Smuggler {CROWD}"
    in_two_taps(rui, "summary", line_of("Isaura"), f"Sting → Smuggler {CROWD}", logged=cast)
