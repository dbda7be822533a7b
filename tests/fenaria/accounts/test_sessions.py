from copy import deepcopy
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tests.cast import Person
from tests.fenaria.accounts.ways_in import signed_in

DAYS = timedelta(days=1)


def clock_off_by(offset):
    return patch.object(timezone, "now", return_value=timezone.now() + offset)


def test_a_start_on_an_empty_database_locks_no_open_tab_out(table, invitation):
    sessions = list(Session.objects.all())
    Session.objects.all().delete()
    for address in ("/", "/accounts/", invitation, table.url("party"), table.url("live"), "/x/"):
        table.ana.get(address)
    table.ana.post(table.url("new_character"))
    Session.objects.bulk_create(sessions)
    assert table.ana.get(table.url("party")).path == table.url("party")


@pytest.mark.parametrize("offset", [3650 * DAYS, -3650 * DAYS], ids=["ahead", "behind"])
def test_a_visit_under_a_wrong_clock_locks_nobody_out(guest, offset):
    with clock_off_by(offset):
        guest.get("/")
    assert signed_in(guest)


def test_each_days_visit_home_renews_the_session(guest):
    with clock_off_by(300 * DAYS):
        assert "sessionid" in guest.get("/").response.cookies
        assert "sessionid" not in guest.get("/").response.cookies
    with clock_off_by(600 * DAYS):
        assert signed_in(guest)
    with clock_off_by(800 * DAYS):
        assert not signed_in(guest)


def test_signing_out_erases_the_cookies(guest):
    guest.get("/")
    guest.get("/accounts/logout/").press("Sign out")
    assert [guest.client.cookies[name].value for name in ("sessionid", "recovery")] == ["", ""]


@pytest.mark.parametrize("key", ["madeupbysomebodyelse", '"nul\\000nul-nul"'])
def test_a_made_up_session_key_is_not_adopted(visitor, key):
    visitor.client.cookies["sessionid"] = ""
    visitor.client.cookies["sessionid"].set("sessionid", "", key)  # as it is sent, escaped
    visitor.get("/").press("Build a character")
    assert len(Session.objects.get().session_key) == 32


def with_the_cookies_of(person):
    twin = Person()
    twin.client.cookies = deepcopy(person.client.cookies)
    return twin


def test_signing_out_other_devices_shuts_out_a_copy_of_the_cookie(guest):
    restored_phone = with_the_cookies_of(guest)
    guest.get("/accounts/").press("Sign out other devices")
    assert (signed_in(guest), signed_in(restored_phone)) == (True, False)


def test_signing_out_other_devices_keeps_this_one_though_the_answer_is_lost(guest):
    address, data = guest.get("/accounts/").form("Sign out other devices")
    assert with_the_cookies_of(guest).client.post(address, data).status_code == 302
    assert "Marola" in guest.post(address, data)
