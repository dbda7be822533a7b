import time

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection
from django.db.models import F
from django.urls import reverse

from campaigns.models import Invitation
from campaigns.people.services.invitations import open_invitation
from fenaria.hosting import limits
from fenaria.hosting.limits import HOUR, Rate
from fenaria.hosting.models import CachedValue, Tally
from fenaria.hosting.rate_limits import drop_future_counts
from fenaria.transfer.limits import MB
from tests.cast import Person
from tests.routes import routes

CALCULATOR = "/api/v1/fenaria/sheet"


@pytest.fixture
def twice_a_minute(monkeypatch):
    def limit(name, **options):
        monkeypatch.setitem(limits.RATES, name, Rate(name, 2, 60, **options))

    return limit


def test_every_limit_names_a_route():
    assert limits.RATES.keys() | limits.UPLOADS.keys() <= dict(routes()).keys()


def test_each_games_rolls_and_calculator_are_limited():
    assert limits.RATES["roll"] == limits.RATES["imperial_attempt"] == limits.ROLLS
    assert limits.RATES["api:imperial_odds"] == limits.CALCULATOR


def test_the_third_try_is_told_how_long_to_wait(visitor, twice_a_minute, monkeypatch):
    twice_a_minute("about", reads=True)
    assert [visitor.get("/about/").status for _ in range(3)] == [200, 200, 429]
    refused = visitor.get("/about/", headers={"HX-Request": "true"})
    assert "Try again in a minute" in refused.part("[data-reason]")
    assert 0 < int(refused.response["Retry-After"]) <= 60

    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert [visitor.get("/about/").status for _ in range(3)] == [200, 200, 429]


def test_a_limit_reached_under_a_fast_clock_lasts_no_longer_for_it(
    visitor, twice_a_minute, monkeypatch
):
    twice_a_minute("about", reads=True)
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 3 * HOUR)
    assert [visitor.get("/about/").status for _ in range(3)] == [200, 200, 429]
    monkeypatch.setattr(time, "time", lambda: now)
    assert visitor.get("/about/").response["Retry-After"] == "60"
    monkeypatch.setattr(time, "time", lambda: now + 61)
    assert visitor.get("/about/").status == 200


def test_wrong_passwords_counted_under_a_fast_clock_are_forgotten(visitor, monkeypatch):
    def locked_out():
        form = {"login": "ana@example.org", "password": "a wrong guess"}
        return "Too many" in visitor.post(reverse("account_login"), form)

    with monkeypatch.context() as clock:
        later = time.time() + 3 * HOUR
        clock.setattr(time, "time", lambda: later)
        assert [locked_out() for _ in range(11)] == [False] * 10 + [True]
    assert locked_out()
    drop_future_counts()
    assert [locked_out() for _ in range(11)] == [False] * 10 + [True]
    drop_future_counts()
    assert locked_out()


def test_the_last_of_500_people_at_one_address_can_join_and_sign_up(table, visitor):
    open_invitation(table.referee.member, "player")
    link = Invitation.objects.get().get_absolute_url()

    def arrive(person, name):
        assert person.get(link).press("Join", name=name, character="later").status == 200
        form = {"email": f"{name}@example.org", "password1": "a long enough phrase"}
        assert person.post(reverse("account_signup"), form).status == 200

    arrive(visitor, "first")
    Tally.objects.update(count=F("count") * 499)
    arrive(Person(), "last")
    assert table.campaign.members.get(name="last").user.email == "last@example.org"


def test_a_script_is_refused_in_json(visitor, twice_a_minute):
    twice_a_minute("api:fenaria_sheet")
    *_, refused = (visitor.client.post(CALCULATOR) for _ in range(3))
    assert refused.status_code == 429
    assert "Try again" in refused.json()["detail"]


def test_one_players_haste_costs_the_others_at_that_address_nothing(table, twice_a_minute):
    twice_a_minute("new_character", per_user=True)
    address = table.url("new_character")
    assert [table.ana.post(address).status for _ in range(3)] == [200, 200, 429]
    assert table.bia.post(address).status == 200


@pytest.mark.parametrize(
    ("addresses", "status"),
    [
        (["203.0.113.1", "203.0.113.2", "203.0.113.3"], 200),
        (["2001:db8::1", "2001:db8::2", "2001:db8::3"], 429),
        (["203.0.113.1", "::ffff:203.0.113.1", "203.0.113.1"], 429),
    ],
)
def test_a_household_has_one_count(visitor, twice_a_minute, addresses, status):
    twice_a_minute("about", reads=True)
    *_, last = (visitor.get("/about/", REMOTE_ADDR=address) for address in addresses)
    assert last.status == status


def test_ordinary_pages_are_never_counted(prepared, twice_a_minute):
    twice_a_minute("story")
    for name in ("sheet", "story"):
        assert prepared.ana.get(prepared.url(name, prepared.brisa)).status == 200
    assert not Tally.objects.exists()


def test_limits_can_be_switched_off(visitor, twice_a_minute, settings):
    twice_a_minute("about", reads=True)
    settings.RATE_LIMITED = False
    assert {visitor.get("/about/").status for _ in range(3)} == {200}


def test_only_an_upload_page_takes_a_large_body(visitor, monkeypatch):
    upload = {"CONTENT_LENGTH": str(4 * MB)}
    assert "at most 3 MB" in visitor.get("/about/", **upload)
    monkeypatch.setitem(limits.UPLOADS, "about", 5 * MB)
    assert visitor.get("/about/", **upload).status == 200
    assert "at most 5 MB" in visitor.get("/about/", CONTENT_LENGTH=str(7 * MB))


def test_the_cache_that_counts_failed_sign_ins_is_in_the_database(db):
    assert cache.add("tries", [1])
    assert not cache.add("tries", [2])
    assert (cache.get("tries"), CachedValue.objects.count()) == ([1], 1)


def test_the_health_check_fails_with_the_database(visitor):
    def down(*query):
        raise OperationalError

    assert visitor.get("/healthz").status == 200
    with connection.execute_wrapper(down):
        assert visitor.get("/healthz").status == 503
