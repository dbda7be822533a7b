from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns.sessions.ledger.models import Award, Snapshot
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.sessions.models import GameSession
from campaigns.sessions.services import delete_session
from tests.cast import Table


def form(table):
    return table.referee.get(table.url("end_session"))


def rows(table, brisa, ilse):
    return {f"xp-{table.brisa.id}": brisa, f"xp-{table.ilse.id}": ilse}


def totals(table):
    return table.reload(table.brisa).xp, table.reload(table.ilse).xp


def end(page, values=None, **typed):
    return page.press("End the session", values, **typed)


def test_the_preview_shows_who_will_level_and_saves_nothing(prepared):
    table = prepared
    table.award({table.brisa: 6, table.ilse: 7})
    page = form(table).press("Recalculate", rows(table, 3, 4))
    assert page.part("h1") == "End session 2"
    assert "6 → 9 XP 0 1" in page.part(f"#award-{table.brisa.id}")
    assert "7 → 11 XP · reaches level 2" in page
    assert "Award 7 XP" in page
    assert totals(table) == (6, 7)


def test_a_session_ends_with_its_recap_and_the_absent_get_no_award(prepared):
    table = prepared
    page = end(form(table), rows(table, 0, "absent"), title="The Gate", recap="It **held**.")
    assert page.path == table.url("party")
    assert "Session 1: The Gate" in page.part("#last-session")
    assert page.select_one("#last-session strong").text == "held"
    assert list(Award.objects.values_list("character", "xp")) == [(table.brisa.id, 0)]


@pytest.mark.parametrize(
    ("ilse", "expected"), [([], (5, 5)), (7, (5, 7)), ("absent", (5, 0))], ids=str
)
def test_without_scripts_everyone_fills_the_rows_left_alone(prepared, ilse, expected):
    end(form(prepared), rows(prepared, [], ilse), everyone=5)
    assert totals(prepared) == expected


def test_a_second_everyone_replaces_rows_that_were_set_before_it(prepared):
    page = form(prepared).press("Recalculate", rows(prepared, 1, 2))
    page.press("Award 3 XP", everyone=5)
    assert totals(prepared) == (5, 5)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"ilse": ""}, "Choose the XP, or Absent."),
        ({"ilse": "10"}, "less than or equal to 9"),
        ({"ilse": "-1"}, "greater than or equal to 0"),
        ({"ilse": "NaN"}, "Enter a whole number."),
        ({"date": "2999-01-01"}, "That day has not come yet."),
        ({"date": "0026-01-01"}, "too long ago"),
        ({"title": "\0"}, "Null characters"),
    ],
)
def test_bad_input_is_explained_and_the_recap_is_kept(prepared, typed, message):
    ilse = typed.get("ilse", 4)
    page = end(form(prepared), rows(prepared, 5, ilse) | typed, recap="A long night.")
    assert (page.status, page.part("textarea")) == (422, "A long night.")
    assert message in page
    assert not GameSession.objects.exists()


def test_the_same_award_from_one_tab_twice_or_from_two_tabs_lands_once(prepared):
    table = prepared
    table.award({table.brisa: 8})
    first, second = form(table), form(table)
    for tab in (first, first, second):
        assert end(tab, rows(table, 5, "absent")).status == 200
    sheet = table.sheet(table.brisa)
    assert (sheet.xp, sheet.points_left, GameSession.objects.count()) == (13, 4, 2)


def test_the_same_award_sent_twice_at_once_lands_once(transactional_db):
    table = Table().prepare()
    table.award({table.brisa: 8})
    address, data = form(table).form("End the session")

    def send(_):
        client = Client()
        client.cookies.update(table.referee.client.cookies)
        try:
            return client.post(address, data | rows(table, 5, "absent")).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(send, range(2))) == [302, 302]
    assert (table.sheet(table.brisa).xp, GameSession.objects.count()) == (13, 2)


@pytest.fixture
def clash(prepared):
    first, second = form(prepared), form(prepared)
    end(first, rows(prepared, 5, 4), title="The Gate", recap="The gate held.")
    return end(second, rows(prepared, 5, 7), recap="Ilse found a root.")


def test_a_second_tab_sees_both_tellings_and_can_keep_both(prepared, clash):
    assert clash.status == 409
    assert "Ilse, as saved 4 Ilse, as you have it 7" in clash
    assert totals(prepared) == (5, 4)
    clash.press("Keep mine")
    session = GameSession.objects.get()
    assert (session.title, session.recap) == ("The Gate", "The gate held.\n\nIlse found a root.")
    assert totals(prepared) == (5, 7)


def test_a_second_tab_may_have_been_another_evening(prepared, clash):
    clash.press("Record it as session 2")
    assert (GameSession.objects.count(), totals(prepared)) == (2, (10, 11))


def test_a_backdated_session_takes_its_place_by_date(prepared):
    table = prepared
    later = table.award({table.brisa: 6}, date(2026, 3, 12), "The Captain")
    page = form(table).press("Recalculate", rows(table, 2, 3), date="2026-03-05")
    assert page.part("h1") == "End session 1"
    page.press("Award 5 XP")
    assert table.ana.get(table.url("session", later)).part("h1") == "Session 2: The Captain"
    assert not Snapshot.objects.exists()


def test_a_note_is_for_the_referee_and_that_player_alone(prepared):
    table = prepared
    end(form(table), rows(table, 5, 4) | {f"note-{table.brisa.id}": "For the secret bargain"})
    session = GameSession.objects.get()
    cell = table.url("ledger") + f"?cell={session.id}-{table.brisa.id}"
    own = [table.url(name, table.brisa) for name in ("sheet", "xp", "character_history")]
    own += [table.url("session", session), table.url("history")]
    for address in own:
        assert "secret bargain" in table.referee.get(address)
        assert "secret bargain" in table.ana.get(address)
    for address in (*own, cell, table.url("party"), table.url("past_sheet", table.brisa, session)):
        for person in (table.bia, table.spectator):
            assert "secret bargain" not in person.get(address).html


def test_a_note_for_someone_absent_still_reaches_their_player(prepared):
    table = prepared
    end(form(table), rows(table, "absent", 4) | {f"note-{table.brisa.id}": "We missed you"})
    assert "We missed you" in table.ana.get(table.url("sheet", table.brisa))


def test_a_recap_is_edited_later_and_a_stale_tab_shows_both_versions(prepared):
    table = prepared
    address = table.url("session", table.award({table.brisa: 6}))
    first, second = table.referee.get(address), table.referee.get(address)
    first.press("Save the session", title="<b>The Gate</b>", recap="<script>x</script>")
    page = table.ana.get(address)
    assert page.part("h1") == "Session 1: <b>The Gate</b>"
    assert page.part(".prose") == "<script>x</script>"
    stale = second.press("Save the session", recap="It fell.")
    assert stale.status == 409
    assert stale.press("Keep mine").part(".prose") == "It fell."


def test_deleting_a_session_takes_its_xp(prepared):
    table = prepared
    page = table.referee.get(table.url("session", table.award({table.brisa: 6})))
    assert "No sessions yet" in page.press("Delete this session")
    assert totals(table) == (0, 0)


def test_an_imperial_campaign_awards_up_to_99_and_never_speaks_of_levels(db):
    table = Table("imperial")
    kesh = table.add(table.ana, "Kesh", status="draft")
    table.campaign.characters.update(status="active")
    preview = form(table).press("Recalculate", everyone=99)
    party = preview.press("Award 99 XP")
    session = GameSession.objects.get()
    pages = [
        preview,
        party,
        table.referee.get(table.url("ledger") + f"?cell={session.id}-{kesh.id}"),
    ]
    pages += [table.referee.get(table.url(name, kesh)) for name in ("sheet", "xp")]
    pages.append(table.ana.get(table.url("past_sheet", kesh, session)))
    for page in pages:
        assert (page.status, "99" in page, "level" in page.text.lower()) == (200, True, False)
    assert table.ana.get(table.url("level_up", kesh)).status == 404


@pytest.mark.parametrize(("ilse", "status"), [(4, 200), (7, 409)])
def test_a_night_is_awarded_once_though_an_older_session_is_deleted_between_two_tabs(
    prepared, ilse, status
):
    table = prepared
    older = table.award({table.brisa: 1})
    first, second = form(table), form(table)
    end(first, rows(table, 5, 4))
    delete_session(table.referee.member, older.id)
    assert end(second, rows(table, 5, ilse)).status == status
    assert (totals(table), GameSession.objects.count()) == ((5, 4), 1)


def test_a_second_tab_finds_its_evening_behind_a_session_recorded_later(prepared):
    table = prepared
    first, second = form(table), form(table)
    end(first, rows(table, 5, 4))
    end(form(table), rows(table, 1, 1), date="2026-01-05")
    assert end(second, rows(table, 5, 4)).status == 200
    assert totals(table) == (6, 5)


def test_two_tabs_award_once_after_the_clock_was_set_back(prepared):
    table = prepared
    table.award({table.brisa: 1})
    GameSession.objects.update(created=timezone.now() + timedelta(hours=3))
    for tab in (form(table), form(table)):
        end(tab, rows(table, 5, 4))
    assert totals(table) == (6, 4)


def test_keeping_mine_records_the_evening_if_the_other_was_deleted_meanwhile(prepared, clash):
    delete_session(prepared.referee.member, GameSession.objects.get().id)
    clash.press("Keep mine")
    assert totals(prepared) == (5, 7)


def test_a_session_takes_nobody_past_the_most_xp(prepared):
    table = prepared
    adjust_xp(table.referee.member, table.brisa.id, 49_999)
    page = end(form(table), rows(table, 2, 4))
    assert "Brisa would have 50001 XP" in page.part(f"#award-{table.brisa.id}")
    assert totals(table) == (49_999, 0)


@pytest.mark.parametrize("version", ["", "x", "0001-01-01T00:00+14:00"])
def test_a_form_that_cannot_say_what_it_saw_asks_before_it_awards(prepared, version):
    prepared.award({prepared.brisa: 1})
    page = end(form(prepared), rows(prepared, 5, 4), version=version)
    assert (page.status, totals(prepared)) == (409, (1, 0))
    page.press("Record it as session 2")
    assert totals(prepared) == (6, 4)
