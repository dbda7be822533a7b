import time

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection

from fenaria.hosting import limits
from fenaria.hosting.limits import Rate
from fenaria.hosting.models import CachedValue, Tally
from fenaria.transfer.limits import MB
from tests.access.test_every_route import routes

CALCULATOR = "/api/v1/fenaria/sheet"


@pytest.fixture
def twice_a_minute(monkeypatch):
    def limit(name, **options):
        monkeypatch.setitem(limits.RATES, name, Rate(name, 2, 60, **options))

    return limit


def test_every_limit_names_a_route():
    assert limits.RATES.keys() | limits.UPLOADS.keys() <= dict(routes()).keys()


def test_the_third_try_is_told_how_long_to_wait(visitor, twice_a_minute, monkeypatch):
    twice_a_minute("about", reads=True)
    assert [visitor.get("/about/").status for _ in range(3)] == [200, 200, 429]
    refused = visitor.get("/about/", headers={"HX-Request": "true"})
    assert "Try again in a minute" in refused.part("[data-reason]")
    assert 0 < int(refused.response["Retry-After"]) <= 60

    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert [visitor.get("/about/").status for _ in range(3)] == [200, 200, 429]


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
