import time
from datetime import date

import pytest

from campaigns.journal.events import VERBATIM
from campaigns.journal.models import Action, Event
from campaigns.journal.news import BETWEEN_WRITES, NEW_VISIT
from campaigns.library.services.entries import save_entry
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.services import adjust_xp, correct_award
from campaigns.sessions.services import end_session
from campaigns.table.services.fights import start_fight
from characters.gear.services.items import buy
from fenaria.games.fenaria.fights.services.turns import attack
from rules.effects import Modify
from rules.whens import Wielding
from tests.queries import sql_sent

LIVE = {"headers": {"HX-Request": "true"}}


def reward(table, reason):
    adjust_xp(table.referee.member, table.brisa.id, 1, reason)


def news(person, address, **options):
    page = person.get(address, **options)
    return page.part("#news") if page.select("#news") else ""


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        later = time.time() + seconds + 1
        monkeypatch.setattr(time, "time", lambda: later)

    return wait


def test_history_is_paged_by_event_and_filtered_by_topic(prepared):
    table = prepared
    buy(table.ana.member, table.brisa.id, "facao")
    record = Action.objects.create(campaign_id=table.id)
    Event.objects.bulk_create(
        Event(
            campaign_id=table.id,
            action=record,
            topic="play",
            kind=VERBATIM,
            data={"sentence": f"Roll {n}."},
        )
        for n in range(50)
    )
    first = table.spectator.get(table.url("history"))
    reward(table, "Meanwhile")
    older = first.follow("Older")
    assert ("Roll 10." in first, "Roll 10." in older, "Roll 9." in older) == (True, False, True)
    for page in (first.follow("Gear"), table.bia.get(table.url("character_history", table.brisa))):
        assert "Brisa bought Facão" in page
        assert "Roll" not in page.part("#history")


def test_news_is_what_others_did_and_stays_until_it_is_dismissed(prepared):
    table, party = prepared, prepared.url("party")
    buy(table.ana.member, table.brisa.id, "facao")
    assert news(table.ana, party) == ""
    reward(table, "A fine map")
    for options in ({}, LIVE, {}):
        assert "A fine map" in news(table.ana, party, **options)
    assert "Since you were last here" not in table.ana.get(party).press("Got it")
    assert "A fine map" in news(table.ana, table.url("sheet", table.brisa))
    assert news(table.bia, table.url("sheet", table.brisa)) == ""


def test_the_next_visit_clears_old_news_and_a_live_refresh_never_does(prepared, wait):
    table, party = prepared, prepared.url("party")
    reward(table, "A fine map")
    table.ana.get(party)
    wait(NEW_VISIT)
    reward(table, "While the phone slept")
    woken = news(table.ana, party, **LIVE)
    assert ("A fine map" in woken, "While the phone slept" in woken) == (True, True)
    wait(NEW_VISIT)
    assert news(table.ana, party) == ""


def test_what_was_watched_live_is_not_news(prepared, wait):
    table, party = prepared, prepared.url("party")
    buy(table.ana.member, table.brisa.id, "facao")
    table.ana.get(party)
    wait(BETWEEN_WRITES)
    reward(table, "A fine map")
    assert news(table.ana, party, **LIVE) == news(table.ana, party) == ""


def test_what_is_done_to_ones_character_is_news_on_its_open_sheet(prepared):
    table, sheet = prepared, prepared.url("sheet", prepared.brisa)
    buy(table.ana.member, table.brisa.id, "facao")
    table.ana.get(sheet)
    for reason in ("A fine map", "A finer song"):
        reward(table, reason)
        assert reason in news(table.ana, sheet, **LIVE)


def test_attacks_are_filed_under_play_and_are_never_news(prepared):
    table, rui = prepared, prepared.referee.member
    start_fight(rui)
    attack(rui, table.ilse.id, dice=(1, 1))
    assert "Brisa misses Ilse" in table.bia.get(table.url("history")).follow("Play")
    assert news(table.bia, table.url("party")) == ""


def test_opening_a_page_again_writes_nothing(prepared):
    table = prepared
    reward(table, "A fine map")
    for address in (table.url("party"), table.url("sheet", table.brisa)):
        table.ana.get(address)
        with sql_sent() as captured:
            assert news(table.ana, address)
        assert all(query.startswith("SELECT") for query in captured)


def test_the_history_card_costs_one_query_once_the_news_is_read(prepared):
    table = prepared
    buy(table.ana.member, table.brisa.id, "facao")
    reward(table, "A fine map")
    for address in (table.url("party"), table.url("sheet", table.brisa)):
        table.ana.get(address).press("Got it")
        with sql_sent() as captured:
            assert "Undo" in table.ana.get(address).part("#history, #undo-bar")
        assert sum("journal_" in query for query in captured) == 1


def test_a_past_sheet_keeps_the_rules_and_the_xp_of_its_evening(prepared):
    table, rui, brisa = prepared, prepared.referee.member, prepared.brisa
    buy(table.ana.member, brisa.id, "facao", equip=True)
    session = end_session(rui, SessionDetails(date(2026, 3, 5)), {brisa.id: 6})
    weaker = (Modify(value="attack", amount=5, when=(Wielding(kind="blade"),)),)
    save_entry(rui, table.library["duelist"].replace(effects=weaker))
    correct_award(rui, session, brisa.id, 3)
    table.campaign.characters.update(private_notes="Ana's secret", referee_notes="Rui's secret")

    page = table.bia.get(table.url("session", session)).follow("Brisa")
    assert (page.value("attack"), table.sheet(brisa)["attack"]) == (35, 30)
    assert "XP 6" in page
    assert "secret" not in page.html
    assert not page.select("main form")


def test_a_backdated_session_shows_the_last_sheet_kept_before_it(prepared):
    table, rui, brisa = prepared, prepared.referee.member, prepared.brisa
    sessions = {
        day: end_session(rui, SessionDetails(date(2026, 3, day)), {brisa.id: 2})
        for day in (5, 19, 12, 1)
    }
    assert "the sheet after session 2" in table.ana.get(
        table.url("past_sheet", brisa, sessions[12])
    )
    assert "No sheet was kept" in table.ana.get(table.url("past_sheet", brisa, sessions[1]))
