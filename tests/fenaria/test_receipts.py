"""A repeated write is answered with its first result. `tests/proof/repeating.py` tries all."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from fenaria.receipts.models import Receipt
from fenaria.receipts.services import drop_expired
from tests.cast import Person, Table
from tests.imperial_cast import imperial_table

NEW_CAMPAIGN = {"name": "Salt Road", "referee": "Rui"}


def twin(person):
    """The same browser, as it would be if it had had no further answer."""
    client = Client()
    client.cookies = deepcopy(person.client.cookies)
    return client


def test_a_repeated_cast_shows_its_first_result_and_pays_once(db):
    table = imperial_table()
    address = table.url("imperial_attempt", table.wren)
    cast = {"what": "arcane", "cost": 2, "once": "tap"}
    first = table.bia.post(address, cast)
    state = table.sheet(table.wren).state
    second = table.bia.post(address, cast)
    assert "from the Arcane pool" in first.part("#result") == second.part("#result")
    assert table.sheet(table.wren).state == state


def test_a_late_repeat_does_not_reverse_a_later_write_outside_the_journal(table):
    page = table.ana.get(reverse("account"))
    page.press("Save", within="#name", name="Aninha")
    page.press("Save", within="#name", name="Ana Maria")
    page.press("Save", within="#name", name="Aninha")
    assert get_user_model().objects.get(id=table.ana.user.id).name == "Ana Maria"


def test_another_persons_id_is_not_a_repeat(prepared):
    address, data = prepared.ana.get(prepared.url("sheet", prepared.brisa)).form("Hurt")
    for person in (prepared.ana, prepared.referee):
        person.post(address, data | {"amount": 2})
    assert prepared.sheet(prepared.brisa).state.damage == 4


def test_a_refused_write_is_not_remembered(prepared):
    prepared.ana.get(prepared.url("sheet", prepared.brisa)).press("Hurt", amount="lots")
    assert not Receipt.objects.exists()


def test_a_visitor_whose_answer_was_lost_gets_the_same_campaign_and_its_key(visitor):
    address, data = visitor.get(reverse("new_campaign")).form("Create")
    again, stranger = twin(visitor), Person()
    visitor.post(address, data | NEW_CAMPAIGN)
    answer = again.post(address, data | NEW_CAMPAIGN, follow=True)
    assert answer.request["PATH_INFO"] == Campaign.objects.get().get_absolute_url()
    assert again.cookies["sessionid"].value == visitor.client.cookies["sessionid"].value

    stranger.get(address)
    stranger.post(address, data | NEW_CAMPAIGN)
    assert stranger.client.cookies["sessionid"].value != again.cookies["sessionid"].value


def test_a_repeat_does_not_bring_back_a_session_that_has_ended(visitor):
    address, data = visitor.get(reverse("new_campaign")).form("Create")
    again = twin(visitor)
    visitor.post(address, data | NEW_CAMPAIGN)
    visitor.client.logout()
    answer = again.post(address, data | NEW_CAMPAIGN, follow=True)
    assert answer.request["PATH_INFO"] == reverse("account_login")


def test_a_guest_who_signs_out_other_devices_is_not_locked_out_by_a_lost_answer(table):
    address, data = table.ana.get(reverse("account")).form("Sign out other devices")
    again, other_device = twin(table.ana), twin(table.ana)
    table.ana.post(address, data)
    again.post(address, data)
    other_device.post(address, data | {"once": "another tap"})
    assert again.get(table.url("party")).status_code == 200
    assert other_device.get(table.url("party")).status_code == 302


def test_a_secret_link_that_a_write_returns_to_is_not_stored(table):
    address = f"{reverse('language')}?next=/seat/s3cret/"
    answer = table.ana.client.post(address, {"language": "en", "once": "tap"})
    assert answer["Location"] == "/seat/s3cret/"
    assert not Receipt.objects.exists()


@pytest.mark.parametrize("sends_mail", [False, True])
def test_signing_up_on_the_way_to_a_secret_link_happens_once(visitor, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    page = visitor.get(f"{reverse('account_signup')}?next=/seat/s3cret/")
    address, data = page.form("Make the account")
    data |= {"email": "ana@example.org", "password1": "a long walk on the salt road"}
    again = twin(visitor)
    first, repeat = (each.post(address, data) for each in (visitor.client, again))
    assert "s3cret" in first["Location"]
    assert repeat["Location"] == first["Location"]
    assert again.cookies["sessionid"].value == visitor.client.cookies["sessionid"].value
    assert get_user_model().objects.count() == 1
    assert "s3cret" not in str(list(Receipt.objects.values()))


def test_a_secret_that_is_shown_once_is_made_afresh_and_never_stored(table):
    page = table.ana.get(reverse("api_tokens"))
    shown = [page.press("Make", name="Robô").html.partition("fen_")[2][:40] for _ in range(2)]
    assert len(set(shown) - {""}) == 2
    assert not Receipt.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_both_halves_of_a_double_tap_get_one_result():
    table = Table().prepare()
    table.ana.get(table.url("party")).press("Build a character")
    draft = table.campaign.characters.get(status="draft")
    address, data = table.ana.get(table.url("builder", draft)).form("Discard this draft")

    def send(client):
        try:
            return client.post(address, data).get("Location")
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(send, [twin(table.ana), twin(table.ana)]))
    assert answers == [table.url("party")] * 2


def test_a_write_that_a_crash_cut_short_is_done_by_its_repeat_if_it_had_not_landed(prepared):
    sheet = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    sheet.press("Hurt", amount=2)
    unfinished = {"address": "", "created": timezone.now() - timedelta(minutes=1)}
    Receipt.objects.update(**unfinished)
    assert sheet.press("Hurt", amount=2).value("damage") == 2

    Receipt.objects.update(**unfinished)
    prepared.campaign.actions.all().delete()
    assert sheet.press("Hurt", amount=2).value("damage") == 4


def test_results_are_dropped_after_a_month(db):
    for days in (29, 31):
        Receipt.objects.create(token=days, created=timezone.now() - timedelta(days=days))
    drop_expired()
    assert [each.token for each in Receipt.objects.all()] == ["29"]
