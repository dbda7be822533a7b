"""While one table holds a lock, the real server goes on with the others."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection, transaction

from campaigns.models import Campaign
from fenaria.hosting.threads import READERS, WRITERS
from tests.cast import Table
from tests.proof.site import Site

CSRF = "a" * 32
PROMPTLY = 15  # seconds on a busy machine, and half of what a write would wait for SQLite


def rename(site, table, name):
    with site.client(table.ana) as ana:
        ana.cookies["csrftoken"] = CSRF
        form = {"nickname": name, "csrfmiddlewaretoken": CSRF}
        return ana.post(table.url("rename_seat"), data=form).status_code


@pytest.fixture
def site(transactional_db, tmp_path):
    with Site.of_the_suite(tmp_path / "data").start() as site:
        yield site.ready()


def test_waiting_writers_stop_neither_reads_nor_the_health_check(site):
    tables = [Table(name=f"Table {n}") for n in range(WRITERS)]
    with site.client(tables[0].bia) as bia, ThreadPoolExecutor(32) as phones:
        assert bia.get(tables[0].url("party")).status_code == 200
        with transaction.atomic():
            Campaign.objects.update(archived=False)  # holds every campaign's lock
            taps = [phones.submit(rename, site, table, "Aninha") for table in tables * 3]
            assert not wait(taps, timeout=1).done
            counted = "/api/v1/fenaria/odds?value=1&difficulty=35"
            for address in ("/healthz", tables[0].url("party"), *[counted] * (READERS + 1)):
                assert bia.get(address, timeout=PROMPTLY).status_code == 200
        assert {tap.result() for tap in taps} == {302}


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all")
def test_writers_waiting_for_one_campaign_do_not_stop_anothers_taps(site):
    busy, other = Table(), Table(name="Other")
    with ThreadPoolExecutor(32) as phones, transaction.atomic():
        Campaign.objects.select_for_update().get(id=busy.id)
        taps = [phones.submit(rename, site, busy, "Aninha") for _ in range(3 * WRITERS)]
        assert not wait(taps, timeout=1).done
        assert phones.submit(rename, site, other, "Aninha").result(PROMPTLY) == 302
    assert {tap.result() for tap in taps} == {302}
