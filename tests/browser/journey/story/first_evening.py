"""Shopping, five tests and a heavy load."""

from tests.browser.journey.words.keeping import end_session, has_money, have_xp, open_part
from tests.browser.journey.words.playing import put_the_dice_away, roll, roll_test
from tests.browser.journey.words.screen import holding


def follow_from_gear(player, link):
    open_part(player, "Gear")
    player.follow(link, "#gear")


def buy_a_facao(player, money_left):
    follow_from_gear(player, "Shop")
    player.is_never_sent("Needle")
    player.double_tap("Buy and equip Facão")
    player.sees("1 owned", at=holding(".ware", "Facão"))
    player.go_to("Sheet")
    player.reads(attack=35)
    player.sees("Fight × 5 = 20 · +10 Duelist · +5 Facão", at="#numbers")
    has_money(player, money_left)


def buy_the_shield(davi, bia):
    shield = holding(".ware", "Tower shield")
    follow_from_gear(davi, "Shop")
    davi.sees("Needs $4; the purse has $3", at=shield)

    follow_from_gear(bia, "Gear and money")
    bia.unfold("Give", "#money")
    bia.type("Amount", 1, "#give-money")
    bia.select("To", "Bruk", "#give-money")
    bia.press("Give the money")
    bia.go_to("Sheet")
    has_money(bia, "$7")

    davi.sees("Costs your second attack", at=shield)
    davi.press("Buy and equip Tower shield")
    davi.go_to("Sheet")
    davi.reads(defense=35, movement=16, attacks_per_turn=1)


def make_tests(rui, ana, caio, bia, davi):
    rui.go_to("Table")
    roll_test(ana, "Body", 43, "2 5")
    ana.sees("Failure", "25 + Body 3 = 28 against 43", at="#result")
    ana.press("Apply Swimming")
    ana.sees("Success", "52 + Body 3 = 55 against 43", "Real dice 2, 5", at="#result")
    ana.sees("Good at swimming", "from 25% to 75%", at="#result")

    roll_test(caio, "Body", 38, "4 3")
    caio.sees("Tie: the referee decides", "34 + Body 4 = 38 against 38", at="#result")
    rui.press("It succeeds")
    caio.sees("Success", at="#result")

    roll_test(bia, "Ego", 40, "2 5", "Herb Lore")
    bia.sees("Success", "25 + Ego 6 + Herb Lore 10 = 41 against 40", at="#result")

    roll_test(davi, "Body", 10, "1 1")
    davi.sees("Automatic failure", at="#result")
    for player in (ana, caio, bia, davi):
        put_the_dice_away(player)

    rui.choose("Luck", "#call")
    rui.type("Difficulty", 30, "#call")
    rui.tick("Ilse", "#call")
    roll(rui, "1 4", "In secret", "#call")
    rui.sees("Ilse tests Luck. Failure", "14 + Luck 2 = 16 against 30", at="#log")
    bia.go_to("Table")
    bia.sees("Bruk tests Body. Automatic failure", at="#log")
    bia.is_never_sent("tests Luck")


def carry_too_much(bia, rui):
    bia.go_to("Sheet")
    follow_from_gear(bia, "Gear and money")
    bia.unfold("Add something else")
    bia.type("Name", "Sack of salt", "#one-off")
    bia.type("kg each", 22)
    bia.press("Add it")
    bia.go_to("Sheet")
    bia.reads(movement=0)

    rui.visit("Ilse")
    rui.type("Seconds", 3)
    rui.press("Take the strain")
    bia.reads(damage=6)

    follow_from_gear(bia, "Gear and money")
    bia.unfold("More Sack of salt")
    bia.press("Use up or drop")
    bia.go_to("Sheet")
    bia.press("Rest")
    bia.sees("Ilse rests", "6 → 6", at="#history")
    bia.reads(damage=6, movement=4)


def play(rui, ana, caio, bia, davi):
    buy_a_facao(ana, "$1.50")
    buy_a_facao(caio, "$0.50")
    buy_the_shield(davi, bia)
    make_tests(rui, ana, caio, bia, davi)
    carry_too_much(bia, rui)
    end_session(rui, Brisa=6, Conceição=5, Ilse=7, Bruk=4)
    have_xp(rui, Brisa=6, Conceição=5, Ilse=7, Bruk=4)
