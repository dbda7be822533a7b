"""The real server under a crowd, with things going wrong. `PROOF=full` runs these at full size."""

import io
import time
from contextlib import ExitStack
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection

from tests.postgres import throwaway_postgres
from tests.proof.calls import FULL
from tests.proof.crowd import CSRF, Crowd, Watcher
from tests.proof.evening import Evening
from tests.proof.site import Site, eventually

CLIENTS = 32 if FULL else 8
MOVES, KILLS, RESTARTS = (2000, 20, 6) if FULL else (80, 1, 2)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def evening(table):
    return Evening(table, CLIENTS)


@pytest.fixture
def serve(tmp_path, evening):
    """Start servers at once, with a page open on each. PostgreSQL gets two, as two machines."""
    with ExitStack() as stack:

        def serve(**variables):
            numbers = range(2 if connection.vendor == "postgresql" else 1)
            variables["FENARIA_RATE_LIMITS"] = "off"  # one referee does the work of a crowd
            sites = [Site.of_the_suite(tmp_path / f"data-{n}", **variables) for n in numbers]
            for site in sites:
                stack.enter_context(site).start()
            pages = [Watcher(s.ready(), evening.referee, evening.table.url("live")) for s in sites]
            for page in pages:
                stack.callback(setattr, page, "closed", True)
            return sites, pages

        yield serve


def stay_live(crowd, pages):
    """Each page, on whichever server, catches up and is then told of one more write."""
    evening = crowd.evening
    changes = evening.changes_after(crowd.acknowledged)
    eventually(lambda: all(page.count == changes for page in pages))

    def pushed():
        move = evening.trade(0, Random(0), "", None)
        form = move.form | {"once": f"last-{len(crowd.acknowledged)}", "csrfmiddlewaretoken": CSRF}
        with crowd.sites[0].client() as client:
            crowd.record(move, [crowd.send(client, move.by, "POST", move.address, form)])
        latest = evening.changes_after(crowd.acknowledged)
        eventually(lambda: all(page.count == latest for page in pages))
        return all(page.pushed == latest for page in pages)

    eventually(pushed)  # a page that reconnected just then was not pushed to


def test_a_crowd_on_one_campaign_loses_and_doubles_nothing(evening, serve):
    sites, pages = serve()
    with Crowd(evening, sites) as crowd:
        crowd.carry_on(MOVES)
        crowd.make_every_move()
    stay_live(crowd, pages)
    print(f"\n{connection.vendor}, {crowd}")
    assert crowd.faults == []
    assert not [site for site in sites if "ERROR" in site.log.read_text()]
    evening.audit(crowd.acknowledged)


def test_a_server_killed_in_mid_write_keeps_all_that_it_acknowledged(evening, serve):
    sites, pages = serve()
    random, kills = Random(1), 0
    with Crowd(evening, sites) as crowd:
        while kills < KILLS or "cut off" not in crowd.faults:  # a kill may fall between requests
            crowd.carry_on(random.randint(CLIENTS, 2 * CLIENTS))
            site, kills = sites[kills % len(sites)], kills + 1
            site.kill()
            eventually(lambda: "no server" in crowd.faults)
            site.start().ready()
        crowd.carry_on(CLIENTS)
    stay_live(crowd, pages)
    print(f"\n{connection.vendor}, killed {kills} times, {crowd}")
    assert set(crowd.faults) == {"cut off", "no server"}
    evening.audit(crowd.acknowledged)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server to restart")
def test_the_site_and_its_streams_outlive_restarts_of_postgresql(evening, serve, tmp_path):
    """On a PostgreSQL of its own. Backups carry the campaign there, and back for the audit."""
    copy = tmp_path / "site.backup"
    call_command("backup", copy, stdout=io.StringIO())
    with throwaway_postgres(durable=True) as postgres:
        sites, pages = serve(DATABASE_URL=postgres.url)  # both find it empty, and migrate at once
        sites[0].run("restore", copy)
        with Crowd(evening, sites) as crowd:
            for restart in range(RESTARTS):
                crowd.carry_on(2 * CLIENTS)
                postgres.stop("immediate" if restart % 2 else "fast")
                assert [site.get("/healthz").status_code for site in sites] == [503, 503]
                eventually(lambda: crowd.faults)
                time.sleep(2 if FULL else 0)
                postgres.start()
                assert all(site.healthy() for site in sites)
            crowd.carry_on(2 * CLIENTS)
        stay_live(crowd, pages)
        sites[1].run("backup", copy)
    print(f"\npostgresql, restarted {RESTARTS} times, {crowd}")
    call_command("restore", copy, "--replace", stdout=io.StringIO())
    evening.audit(crowd.acknowledged)
    assert set(crowd.faults) == {"an error page"}
    assert not [site for site in sites if postgres.password in site.log.read_text()]
