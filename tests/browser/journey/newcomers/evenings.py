"""Two evenings round a TV, and the week between them."""

from playwright.sync_api import expect

from rules.messages import Message
from tests.browser.journey.newcomers.preparing import (
    CAMPAIGN,
    FIRST_SECRET,
    LAST_SECRET,
    PITCH,
    QUEST,
    SECOND_SECRET,
    SMUGGLER,
    TOWN,
)
from tests.browser.journey.words.screen import holding

RECAP = "They swam the river, and found the ferryman."


def open_page(reader, title):
    reader.go_to("World")
    reader.open(title, "#pages")


def put_the_dice_away(player):
    player.tap(player.page.locator("#result").get_by_role("link", name=player.worded("Done")))


def has_xp(reader, game, **totals):
    for player, xp in totals.items():
        card = f'#party a:has(b:text-is("{game.heroes[player]}"))'
        reader.sees(Message("{n} XP", n=xp), at=card)


def turn_on_the_tv(marta, tv):
    marta.go_to("TV view")
    marta.press("Make a link")
    tv.page.goto("/tv/")
    tv.type("Code", marta.page.locator("#tv-code").inner_text())
    tv.press("Show the table")
    tv.sees(CAMPAIGN, PITCH)


def swim_the_river(group, game):
    """The call reaches the players on Home, where they still are."""
    marta, tv = group.marta, group.tv
    marta.go_to("Table")
    marta.type("Say something, or roll 3d6+2", "The ferry has gone. What do you do?")
    marta.press("Send it")
    tv.sees("The ferry has gone.")

    game.set_the_swim(marta)
    marta.press("Ask them to roll")
    expect(tv.page.locator(".tv-waits li")).to_have_count(4)
    for player in group.players:
        game.enter_dice(player, game.swims[player.name], "#alerts")
        press = player.press_and_lose_the_answer if player is group.duda else player.press
        press("Roll", "#alerts")
        player.sees(game.failure if player is group.caio else "Success", at="#result .verdict")
        put_the_dice_away(player)
    expect(tv.page.locator("#tv-roll .together")).to_have_count(4)
    expect(tv.page.locator("#tv-roll .tag.good")).to_have_count(3)


def tell_duda_a_secret(group):
    marta, duda = group.marta, group.duda
    open_page(marta, TOWN)
    marta.press((Message("To {name}", name="Duda"), Message("Secret {n}", n=1)))
    duda.open("You have learned a secret", "#alerts")
    duda.sees(FIRST_SECRET, "Revealed to you", at="#secrets")
    duda.is_never_sent(SECOND_SECRET)
    open_page(group.bento, TOWN)
    for other in (group.bento, group.tv):
        for secret in (FIRST_SECRET, SECOND_SECRET, LAST_SECRET, SMUGGLER):
            other.is_never_sent(secret)

    duda.go_to("Table")
    duda.type("Say something, or roll 3d6+2", "Follow me to the tower.")
    duda.press_and_lose_the_answer("Send it")
    group.tv.sees("Follow me to the tower.")
    expect(duda.page.locator("#log .talk", has_text="Follow me")).to_have_count(1)


def end_session(marta, game, recap, **awards):
    marta.go_to("Home")
    marta.follow("End session")
    for player, xp in awards.items():
        game.enter_xp(marta, game.heroes[player], xp, holding(".award", game.heroes[player]))
    if recap:
        marta.type("Recap", recap)
    marta.press(Message("Award {n} XP", n=sum(awards.values())))
    marta.sees("The party")


def first_evening(group, game):
    marta = group.marta
    turn_on_the_tv(marta, group.tv)
    swim_the_river(group, game)
    tell_duda_a_secret(group)
    open_page(marta, QUEST)
    marta.press("Pay the reward")
    marta.sees("Paid", at="#reward")
    end_session(marta, game, RECAP, Ana=7, Bento=5, Caio=2, Duda=6)
    has_xp(marta, game, Ana=10, Bento=8, Caio=5, Duda=9)


def the_week_between(group, game):
    """Duda's 6 should have been 8."""
    marta, ana, duda = group.marta, group.ana, group.duda
    ana.sees(RECAP)
    game.advance(ana, marta)

    marta.go_to("Ledger")
    marta.press("6", "#ledger")
    game.enter_xp(marta, game.heroes["Duda"], 8, ".correction")
    marta.type("Reason", "The call dropped")
    marta.press("Save the correction")
    marta.sees("6 → 8", "The call dropped", at="#corrections")
    duda.go_to("Home")
    has_xp(duda, game, Ana=10, Bento=8, Caio=5, Duda=11)


def second_evening(group, game):
    marta, tv = group.marta, group.tv
    marta.go_to("Table")
    marta.follow("New NPC")
    marta.type("Name", "Toll man")
    game.describe_the_foe(marta)
    marta.press("Save and add to the fight")
    expect(tv.page.locator("#tv-order li")).to_have_count(5)
    game.fight(group)
    marta.press("End fight")
    expect(tv.page.locator("#tv-order li")).to_have_count(0)

    open_page(marta, TOWN)
    marta.press(("Reveal to everyone", Message("Secret {n}", n=2)))
    group.caio.open("You have learned a secret", "#alerts")
    group.caio.sees(SECOND_SECRET, at="#secrets")
    group.caio.is_never_sent(FIRST_SECRET)
    end_session(marta, game, "", Ana=4, Bento=4, Caio=4, Duda=4)
    has_xp(marta, game, Ana=14, Bento=12, Caio=9, Duda=15)
