from datetime import date

import pytest
from django.urls import reverse

from campaigns.models import Member
from characters.models import Character
from fenaria.api.models import Token
from tests import salt_road
from tests.fenaria.api.script import Script
from tests.rules import cases


def test_a_token_reads_campaigns_sheets_and_the_ledger(prepared):
    table, brisa = prepared, prepared.brisa
    table.award({brisa: 6, table.ilse: 7})
    table.award({brisa: 5}, date(2026, 3, 19), "The Ferry")
    script = Script(table.bia)

    [campaign] = script.get(reverse("api:campaigns")).json()
    assert (campaign["name"], campaign["role"]) == ("Salt Road", "player")
    party = script.get(table.url("api:campaign")).json()["characters"]
    assert [(each["name"], each["level"]) for each in party] == [("Brisa", 2), ("Ilse", 1)]
    sheet = script.get(table.url("api:sheet", brisa)).json()
    assert sheet["values"]["fight"] == 4
    assert sheet["breakdowns"]["fight"][1] == {"amount": -1, "source": "Otter"}
    assert sheet["state"]["belongings"]["money"] == "4"
    ledger = script.get(table.url("api:ledger")).json()
    assert ledger["totals"] == {brisa.id: 11, table.ilse.id: 7}
    assert ledger["sessions"][0]["awards"] == {brisa.id: 5}


def test_an_award_that_is_retried_lands_once(prepared):
    table, script = prepared, Script(prepared.referee, writes="on")
    table.award({table.brisa: 8})
    body = {"title": "The Ferry", "awards": {table.brisa.id: 5}}
    first, retry = (script.post(table.url("api:award"), body).json() for _ in range(2))
    assert first == retry == script.post(table.url("api:award"), body | {"recap": "Again"}).json()
    assert (table.sheet(table.brisa).xp, table.sheet(table.brisa).points_left) == (13, 4)
    assert (
        script.post(table.url("api:award"), body, key="two").json()["totals"][table.brisa.id] == 18
    )


def test_an_adjustment_shows_in_the_ledger(prepared):
    table, script = prepared, Script(prepared.referee, writes="on")
    body = {"xp": 12, "reason": "A late start"}
    assert script.post(table.url("api:adjust", table.ilse), body).json()["level"] == 2
    adjustments = script.get(table.url("api:ledger")).json()["adjustments"]
    assert adjustments == [{"character": table.ilse.id, **body}]


@pytest.mark.parametrize(
    ("xp", "key", "cause"),
    [(10, "k", "from 0 to 9"), (True, "k", "integer"), (5, "", "Idempotency")],
)
def test_a_bad_award_names_its_cause_and_records_nothing(prepared, xp, key, cause):
    script = Script(prepared.referee, writes="on")
    answer = script.post(prepared.url("api:award"), {"awards": {prepared.brisa.id: xp}}, key)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)
    assert not prepared.campaign.sessions.exists()


def test_a_token_has_no_more_rights_than_its_user_or_than_it_was_given(prepared):
    table, body = prepared, {"awards": {prepared.brisa.id: 5}}
    player = Script(table.ana, writes="on")
    assert player.post(table.url("api:award"), body).status_code == 403
    assert "only read" in Script(table.referee).post(table.url("api:award"), body).json()["detail"]
    Member.objects.filter(id=table.ana.seat_id).update(user=None)
    assert player.get(table.url("api:campaign")).status_code == 404


def test_a_session_cookie_or_a_revoked_token_opens_nothing(prepared):
    script = Script(prepared.ana)
    assert prepared.ana.get(prepared.url("api:campaign")).status == 401
    assert script.secret not in str(Token.objects.values())
    script.page.press("Revoke")
    assert script.get(prepared.url("api:campaign")).status_code == 401


def test_a_hidden_condition_is_the_referees_secret(prepared):
    table = prepared
    poisoned = salt_road.LIBRARY["poisoned"].replace(key="curse", name="Curse", hidden=True)
    table.write(poisoned)
    tam = table.add(table.ana, "Tam", salt_road.TAM, salt_road.State(conditions=("curse",)))
    seen = [
        Script(each).get(table.url("api:sheet", tam)).json() for each in (table.ana, table.referee)
    ]
    assert [sheet["state"]["conditions"] for sheet in seen] == [[], ["curse"]]


def test_a_hidden_weapon_in_a_pack_does_not_give_its_key_away(prepared):
    table = prepared
    table.write(salt_road.LIBRARY["facao"].replace(key="dragonbane", name="Bane", hidden=True))
    tam = table.add(table.ana, "Tam", salt_road.TAM)
    Character.objects.filter(id=tam.id).update(state=salt_road.equipped("dragonbane").to_json())
    for person, key in ((table.ana, "unrevealed"), (table.referee, "dragonbane")):
        state = Script(person).get(table.url("api:sheet", tam)).json()["state"]
        assert [item["entry"] for item in state["belongings"]["items"]] == [key]


def test_a_sheet_has_the_referees_own_rules_but_keeps_the_hidden_ones(prepared):
    table, library = prepared, cases.LIBRARY
    doom = library["mana"].replace(key="doom", name="Doom", maximum=9, hidden=True)
    table.write(doom, *(library[key] for key in ("mana", "stony", "stone-skin", "hawk")))
    state = salt_road.State(
        spent={"mana": 2, "doom": 4},
        conditions=("stony",),
        timers={"stony": {"turns": 2, "caster": {"ego": 77}}},
        companions=[{"id": "h", "entry": "hawk", "vitals": {"spent": {"doom": 1}}}],
    )
    tam = table.add(table.ana, "Tam", salt_road.TAM.replace(given=["stone-skin"]), state)
    player, referee = (
        Script(each).get(table.url("api:sheet", tam)).json() for each in (table.ana, table.referee)
    )
    most = player["values"]["ego"] * 3
    assert player["resources"] == {"mana": {"left": most - 2, "maximum": most}}
    assert [(each["name"], each["turns"]) for each in player["conditions"]] == [("Stony", 2)]
    assert (
        "Costs 3 Mana" in {each["name"]: each["rule"] for each in player["actions"]}["Stone Skin"]
    )
    assert [(each["name"], each["values"]["attack"]) for each in player["companions"]] == [
        ("Hawk", 15)
    ]
    assert "doom" not in str(player).lower()
    assert "caster" not in str(player)
    assert (referee["names"]["doom"], referee["resources"]["doom"]["left"]) == ("Doom", 5)
