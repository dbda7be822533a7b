from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.services import personal_seat
from campaigns.sessions.ledger.models import Award
from campaigns.sessions.ledger.selectors import Ledger
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.sessions.models import GameSession
from characters.models import Character
from fenaria.games.fenaria.levels.services import level_up
from rules.fenaria.build import Attributes
from rules.fenaria.system import FENARIA
from tests import salt_road
from tests.cast import Table

SECOND_EVENING = date(2026, 3, 19)


def cell(table, session, character):
    return table.referee.get(table.url("ledger"), {"cell": f"{session.id}-{character.id}"})


@pytest.fixture
def overpaid(prepared):
    """Conceição was given 8 for 3, and has spent the level. This is the correction's answer."""
    table = prepared
    table.conceicao = table.add(table.bia, "Conceição", salt_road.CONCEICAO)
    table.award({table.conceicao: 5})
    session = table.award({table.conceicao: 8}, SECOND_EVENING)
    level_up(table.bia.member, table.conceicao.id, Attributes(fight=0, body=1, ego=3, luck=0))
    page = cell(table, session, table.conceicao)
    return page.press("Save the correction", xp=3, reason="Misread my notes")


def test_a_correction_that_takes_a_spent_level_asks_first(prepared, overpaid):
    assert "13 → 8 XP · drops to level 1" in overpaid
    assert "Conceição has already spent 4 points" in overpaid
    assert prepared.sheet(prepared.conceicao).xp == 13


def test_an_advance_is_settled_by_later_xp_and_pays_nothing_twice(prepared, overpaid):
    table, conceicao = prepared, prepared.conceicao
    ledger = overpaid.press("Keep it as an advance")
    assert "Conceição, session 2 Misread my notes Rui" in ledger.part("#corrections")
    assert "8 → 3" in ledger.part("#corrections")
    sheet = table.bia.get(table.url("sheet", conceicao))
    assert (sheet.value("body"), sheet.value("ego")) == (5, 4)
    assert sheet.part("#advance").startswith("4 points are an advance on level 2")
    assert "Undo the level-up" not in sheet
    assert "Breaks a rule" not in sheet

    table.award({conceicao: 6}, date(2026, 4, 2))
    sheet = table.bia.get(table.url("sheet", conceicao))
    assert sheet.part("#xp") == "14"
    assert not sheet.select("#advance, #to-spend")


@pytest.mark.parametrize("when", ["at once", "later"])
def test_the_other_choice_undoes_the_level_up(prepared, overpaid, when):
    table, page = prepared, overpaid
    if when == "later":
        overpaid.press("Keep it as an advance")
        page = table.referee.get(table.url("sheet", table.conceicao))
    page.press("Undo the level-up")
    sheet = table.sheet(table.conceicao)
    assert (sheet.xp, sheet.build) == (8, salt_road.CONCEICAO)


def test_a_correction_can_mark_someone_absent_or_present(prepared):
    table = prepared
    session = table.award({table.brisa: 6})
    cell(table, session, table.brisa).press("Save the correction", xp="absent")
    page = cell(table, session, table.ilse).press("Save the correction", xp=6)
    assert list(Award.objects.values_list("character", "xp")) == [(table.ilse.id, 6)]
    assert "6 → absent" in page
    assert "absent → 6" in page


def test_two_corrections_of_one_award_conflict(prepared):
    table = prepared
    session = table.award({table.brisa: 6})
    first, second = cell(table, session, table.brisa), cell(table, session, table.brisa)
    first.press("Save the correction", xp=4)
    page = second.press("Save the correction", xp=5)
    assert (page.status, table.sheet(table.brisa).xp) == (409, 4)
    page.press("Keep mine")
    assert table.sheet(table.brisa).xp == 5


def test_odd_addresses_are_turned_away(prepared):
    table, other = prepared, Table().prepare()
    ours, theirs = table.award({table.brisa: 6}), other.award({other.brisa: 6})
    assert cell(table, theirs, table.brisa).status == 404
    assert cell(table, ours, other.brisa).status == 404
    for query in ({"cell": "\0-x"}, {"cell": "a-b-c"}):
        assert table.referee.get(table.url("ledger"), query).status == 422
    for page in ("x", "\0", "9" * 30):
        assert "1 session" in table.referee.get(table.url("ledger"), {"page": page})


def test_an_adjustment_needs_a_reason_and_lands_once(prepared):
    table = prepared
    page = table.referee.get(table.url("xp", table.brisa))
    assert page.press("Adjust the XP", xp=3).status == 422
    for _ in range(2):
        page.press("Adjust the XP", xp=3, reason="A fine map")
    ledger = table.spectator.get(table.url("ledger"))
    assert ledger.part("#totals") == "Total 3 Level 1 0 Level 1"
    assert "Brisa A fine map" in ledger.part("#adjustments")
    assert "must stay from 0" in page.press("Adjust the XP", xp="−4", reason="A curse")


@pytest.mark.parametrize(
    ("button", "typed", "xp"), [("Accept", {}, 23), ("Accept", {"xp": 10}, 10), ("Decline", {}, 0)]
)
def test_xp_brought_in_awaits_the_referee(prepared, button, typed, xp):
    table = prepared
    Character.objects.filter(id=table.brisa.id).update(claimed_xp=23)
    assert "awaits the referee" in table.ana.get(table.url("party"))
    first, second = (table.referee.get(table.url("party")) for _ in range(2))
    assert "brings 23 XP" not in first.press(button, typed)
    assert "settled already" in second.press("Accept")
    brisa = table.reload(table.brisa)
    assert (brisa.xp, brisa.claimed_xp) == (xp, 0)


def test_a_character_with_no_campaign_gains_xp_from_the_sheet(table):
    seat = personal_seat(table.ana.user, FENARIA)
    build, state = salt_road.TAM.to_json(), FENARIA.state().to_json()
    tam = seat.campaign.characters.create(
        player=seat, name="Tam", status="active", build=build, state=state
    )
    sheet = table.ana.get(tam.get_absolute_url()).press("Add the XP", xp=12)
    assert "Level 2 is ready" in sheet
    record = table.ana.get(reverse("xp", args=[seat.campaign_id, tam.id]))
    for text in (sheet.part("#experience"), record.part("main")):
        assert not {"campaign", "session", "referee", "ledger"} & set(text.lower().split())
    sheet.follow("Level up").press("Confirm level 2", luck=4)
    assert Character.objects.get(id=tam.id).sheet["luck"] == 5


def grow(table, characters, sessions):
    cast = [table.add(None, f"Extra {n}", salt_road.TAM) for n in range(characters)]
    start = date(2020, 1, 1) + timedelta(GameSession.objects.count())
    evenings = GameSession.objects.bulk_create(
        GameSession(campaign_id=table.id, date=start + timedelta(n)) for n in range(sessions)
    )
    Award.objects.bulk_create(
        Award(character=character, session=session, xp=2)
        for session in evenings
        for character in (table.brisa, *cast[:5])
    )
    return evenings[-1]


def test_the_chart_of_an_older_page_works_back_through_later_xp(prepared):
    table = prepared
    grow(table, 0, 23)
    adjust_xp(table.referee.member, table.brisa.id, 5, "A fine map")
    Award.objects.create(character=table.brisa, xp=10, brought_in=True)
    newest, oldest = (Ledger(table.campaign, page).chart for page in (1, 2))
    assert (newest.lines[0].total, str(newest.across[0][0])) == (61, "now")
    assert oldest.up == [(0, 100), (10, 50), (20, 0)]
    assert oldest.lines[0].points == "0.0,50.0 33.3,40.0 66.7,30.0 100.0,20.0"


def test_queries_stay_level_with_60_characters_and_300_sessions(prepared):
    table = prepared

    def queries(session):
        addresses = [table.url("ledger"), table.url("ledger") + "?page=2", table.url("end_session")]
        addresses += [table.url("session", session), table.url("xp", table.brisa)]
        counts = []
        for address in addresses:
            with CaptureQueriesContext(connection) as captured:
                assert table.referee.get(address).status == 200
            counts.append(len(captured))
        return counts

    session = grow(table, 1, 25)
    table.referee.get(table.url("party"))
    assert queries(session) == queries(grow(table, 57, 275))
    page = table.ana.get(table.url("ledger"))
    assert len(page.select("tr[id^=session]")) == 20
    assert len(page.select(".plot polyline")) == 8
    assert "Page 2 of 15" in page.follow("Next")
