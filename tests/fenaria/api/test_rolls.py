from tests.cast import Table
from tests.fenaria.api.script import Script
from tests.imperial_cast import BASALT

SWIM = {"value": "body", "difficulty": 43, "situation": "swimming"}


def test_a_roll_applies_what_fits_and_shows_at_the_table(prepared):
    script = Script(prepared.ana, writes="on")
    answer = script.post(prepared.url("api:roll", prepared.brisa), SWIM | {"dice": [2, 5]}).json()
    assert answer == {"dice": [2, 5], "inverted": True, "r": 52, "total": 55, "outcome": "success"}
    assert "55" in prepared.bia.get(prepared.url("table"))


def test_a_retried_roll_is_not_rolled_again(prepared):
    script, address = Script(prepared.ana, writes="on"), prepared.url("api:roll", prepared.brisa)
    assert len({script.post(address, SWIM).content for _ in range(4)}) == 1
    assert prepared.campaign.events.filter(topic="roll").count() == 1


def test_a_player_rolls_neither_in_secret_nor_for_another(prepared):
    script = Script(prepared.ana, writes="on")
    secret = script.post(prepared.url("api:roll", prepared.brisa), SWIM | {"secret": True})
    assert "Only the referee" in secret.json()["detail"]
    assert script.post(prepared.url("api:roll", prepared.ilse), SWIM).status_code == 403


def test_an_imperial_check(db):
    table = Table("imperial")
    hero = table.add(table.ana, "Basalt", BASALT)
    script, dice = Script(table.ana, writes="on"), [2] * table.sheet(hero)["strength"]
    body = {"skill": "brawl", "difficulty": 2, "successes": 2, "dice": dice}
    answer = script.post(table.url("api:check", hero), body).json()
    assert answer == {"dice": dice, "successes": len(dice), "outcome": "success"}
    assert script.post(table.url("api:roll", hero), SWIM).status_code == 404
