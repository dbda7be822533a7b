import pytest
from django.db import connection

from tests.postgres import pgbouncer, pgbouncer_program
from tests.proof.site import Site, suite_database

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="it pools PostgreSQL")

SHOW_TIMEOUT = """
from django.db import connection
print(connection.cursor().execute("SHOW idle_in_transaction_session_timeout").fetchone()[0])
"""


def test_a_site_runs_through_pgbouncer_in_session_mode(transactional_db, table, tmp_path):
    if not pgbouncer_program():
        pytest.skip("PgBouncer is not installed: `apt install pgbouncer`.")
    with (
        pgbouncer(suite_database()) as url,
        Site.of_the_suite(tmp_path / "data", DATABASE_URL=url).start() as site,
        site.ready().client(table.ana) as ana,
        ana.stream("GET", table.url("live")) as stream,
    ):
        counts = (line for line in stream.iter_lines() if line.startswith("data: "))
        before = next(counts)
        ana.cookies["csrftoken"] = token = "a" * 32
        form = {"nickname": "Aninha", "csrfmiddlewaretoken": token}
        assert ana.post(table.url("rename_seat"), data=form).is_redirect
        assert next(counts) != before
        assert "Saved" in site.run("backup", tmp_path / "site.backup")
        assert site.run("shell", "--no-imports", "--command", SHOW_TIMEOUT) == "2min\n"
    assert table.ana.member.name == "Aninha"
    assert "ERROR" not in site.log.read_text()
