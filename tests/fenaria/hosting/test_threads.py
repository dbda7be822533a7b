"""While one table holds a lock, the real server goes on with the others."""

import os
from concurrent.futures import ThreadPoolExecutor, wait
from io import BytesIO
from multiprocessing import active_children

import pytest
from django.db import connection, transaction

from campaigns.models import Campaign
from campaigns.sessions.ledger.models import Award
from fenaria.hosting import processes
from fenaria.hosting.imports import is_import
from fenaria.hosting.threads import READERS, WRITERS
from tests.cast import Table
from tests.crawl import buttons
from tests.fenaria.hosting.child import tell_own_id
from tests.proof.site import Site, eventually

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


def test_an_import_and_its_undo_are_answered_by_another_process_and_open_pages_hear(site):
    table = Table().prepare()
    form = {"csrfmiddlewaretoken": CSRF}
    cells = "Character,Date,XP\nBrisa,2024-03-20,3\n" + " " * 2 * processes.CHUNK
    with site.client(table.referee) as referee, site.client(table.ana) as ana:
        referee.cookies["csrftoken"] = CSRF
        assert referee.post(table.url("import_xp"), files={"file": cells}).status_code == 403
        sent = referee.post(table.url("import_xp"), data=form, files={"file": cells})
        review = sent.headers["Location"]
        with ana.stream("GET", table.url("live"), timeout=PROMPTLY) as stream:
            assert referee.post(review, data=form).status_code == 302
            count = f"data: {Campaign.objects.get(id=table.campaign.id).changes}"
            assert count in (lines := stream.iter_lines())
            for route, awards in (("undo", 1), ("redo", 0), ("undo", 1)):
                assert Award.objects.filter(session__date="2024-03-20", xp=3).count() == awards
                offered = buttons(table.referee.get(table.url("history")))
                address, data = next(each[2:] for each in offered if each[0] == route)
                path, _, query = address.partition("?")
                assert is_import({"method": "POST", "path": path, "query_string": query.encode()})
                assert referee.post(address, data=data | form).status_code in (302, 303)
                assert f"data: {Campaign.objects.get(id=table.campaign.id).changes}" in lines


def test_a_process_is_used_again_ends_when_idle_and_is_replaced_if_it_is_killed(monkeypatch):
    monkeypatch.setattr(processes, "_serve", tell_own_id)
    pool = processes.Processes()
    first = pool.answer({}, BytesIO())
    assert pool.answer({}, BytesIO()) == first != os.getpid()
    with pytest.raises(processes.ProcessEnded):
        pool.answer({"dies": "yes"}, BytesIO())
    monkeypatch.setattr(processes, "IDLE", 0)
    second = pool.answer({}, BytesIO())
    assert second != first
    eventually(lambda: second not in [child.pid for child in active_children()])
