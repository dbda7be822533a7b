import asyncio
import re
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError
from django.urls import reverse

from fenaria.accounts.models import User
from fenaria.hosting import limits
from fenaria.hosting.accidents import Accident
from fenaria.hosting.bodies import DROPPED, WholeBodies
from fenaria.hosting.downloads import buffer_downloads
from fenaria.hosting.models import Tally
from fenaria.hosting.network import listen
from tests.fenaria.hosting.mail import mail_server
from tests.postgres import is_listening
from tests.proof.site import Site, eventually

PUBLIC = "https://fenaria.example"
PROXIED = {"Host": "fenaria.example", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    """A first start, with nothing set."""
    with Site(tmp_path_factory.mktemp("fresh") / "data") as site:
        yield site.start().ready()


def test_a_first_start_needs_nothing_and_is_safe(fresh):
    page = fresh.get("/about/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert fresh.get("/about/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert fresh.get("/healthz", headers={"Host": "10.0.0.7"}).text == "ok\n"
    assert f"Fenária is at {fresh.url}" in fresh.log.read_text()
    assert "The site is new" in fresh.log.read_text()
    assert stat.S_IMODE((fresh.folder / "secret_key").stat().st_mode) == 0o600
    assert stat.S_IMODE(fresh.folder.stat().st_mode) == 0o700

    hashed = re.search(r"/static/css/site\.\w{12}\.css", fresh.get("/about/").text)[0]
    styles = fresh.get(hashed)
    assert styles.headers["Content-Encoding"] == "gzip"
    assert "immutable" in styles.headers["Cache-Control"]

    with pytest.raises(CommandError, match="Try another --port"):
        listen("127.0.0.1", fresh.port)
    assert "needs PostgreSQL" in fresh.run("serve", "--port", 0, "--workers", 2, expect=1)


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(fresh):
    with socket.create_connection(("127.0.0.1", fresh.port)) as phone:
        phone.sendall(
            b"POST /about/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
        )
        assert phone.recv(12) == b"HTTP/1.1 413"
    with fresh.client() as client:
        assert client.post("/about/", content=iter([b"x" * 2**20] * 4)).status_code == 413
        unsized = iter(
            [
                b'{"xp": 0, "species": ',
                b'"cat", "attributes": {"fight": 1, "body": 3, "ego": 5, "luck": 1}}',
            ]
        )
        sheet = client.post("/api/v1/fenaria/sheet", content=unsized)
        assert sheet.json()["level"] == 1


def test_slow_senders_hold_up_nobody_and_half_a_form_is_dropped(transactional_db, table, tmp_path):
    brisa = table.prepare().brisa
    head = (
        f"POST {table.url('story', brisa)} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900\r\n"
        f"Cookie: sessionid={table.ana.client.cookies['sessionid'].value}; csrftoken={'a' * 32}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\n"
    )
    version = table.ana.get(table.url("story", brisa)).select_one("[name=version]")["value"]
    half = f"csrfmiddlewaretoken={'a' * 32}&version={version}&name=Bri"

    with Site.of_the_suite(tmp_path / "data").start() as site:
        site.ready()
        phones = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(12)]
        for phone in phones:
            phone.sendall((head + half).encode())
        assert site.get("/healthz", timeout=10).status_code == 200
        for phone in phones:
            phone.close()

        with site.client(table.ana) as ana, ana.stream("GET", table.url("live")) as stream:
            lines = stream.iter_lines()
            eventually(lambda: next(lines).startswith("data:"))
            site.stop()
            assert "graceful shutdown exceeded" not in site.log.read_text(), "The stream held it up"
            assert "retry: 100" in list(lines)
    assert table.reload(brisa).name == "Brisa"
    assert "Traceback" not in site.log.read_text()


def test_a_stream_that_opens_as_the_server_starts_is_told_of_a_change(
    transactional_db, table, tmp_path
):
    table.prepare()
    address, form = table.ana.get(table.url("sheet", table.brisa)).form("Hurt")
    form |= {"amount": 1, "csrfmiddlewaretoken": "a" * 32}

    with Site.of_the_suite(tmp_path / "data").start() as site, site.client(table.ana) as ana:
        ana.cookies["csrftoken"] = form["csrfmiddlewaretoken"]
        eventually(lambda: is_listening(site.port))
        with ana.stream("GET", table.url("live")) as stream:
            counts = (int(line[5:]) for line in stream.iter_lines() if line.startswith("data: "))
            before = next(counts)
            assert ana.post(address, data=form).is_redirect
            assert next(counts) == before + 1


def test_a_download_is_taken_off_its_thread_before_the_client_reads_any():
    sent = []

    async def view(scope, receive, send):
        await send({"type": "http.response.start", "headers": [(b"content-disposition", b"")]})
        for _ in range(3):
            await send({"type": "http.response.body", "body": b"x" * 100_000, "more_body": True})
        await send({"type": "http.response.body"})
        assert len(sent) == 1

    async def client(packet):
        sent.append(packet)

    # In a thread, since Playwright may be running a loop in this one.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, buffer_downloads(view)({}, None, client)).result()
    assert b"".join(packet.get("body", b"") for packet in sent) == b"x" * 300_000
    assert not sent[-1].get("more_body")


def test_uploads_that_together_would_fill_the_disk_are_turned_away_but_no_tap_is(monkeypatch):
    monkeypatch.setattr(limits, "ALL_UPLOADS", 1_500_000)
    outcomes, all_in = [], asyncio.Barrier(3)

    async def view(scope, receive, send):
        outcomes.append(scope.get(DROPPED))
        await all_in.wait()

    async def post(bodies, size):
        packets = asyncio.Queue()
        packets.put_nowait({"type": "http.request", "body": bytes(size)})
        scope = {"path": "/", "headers": [(b"content-length", b"%d" % size)]}
        await bodies(scope, packets.get, None)

    async def two_rounds(bodies):
        for _ in range(2):
            await asyncio.gather(*(post(bodies, size) for size in (10**6, 10**6, 100)))

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, two_rounds(WholeBodies(view))).result()
    assert outcomes == [None, Accident.BUSY, None] * 2


def counted_as(site):
    """Whose rate limit a request uses up, when it says that it was forwarded."""
    forged = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9"}
    with site.client() as proxy:
        proxy.post("/api/v1/fenaria/sheet", headers=PROXIED | forged)
    return Tally.objects.get(key__startswith="calculator").key


def test_behind_a_proxy_it_is_secure_and_believes_only_the_proxy(transactional_db, tmp_path):
    with Site.of_the_suite(tmp_path / "data", FENARIA_URL=PUBLIC).start() as site:
        assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level=WARNING")
        site.ready()
        plain = site.get("/about/", headers={"Host": "fenaria.example"})
        assert plain.headers["Location"] == f"{PUBLIC}/about/"
        assert (
            "max-age" in site.get("/about/", headers=PROXIED).headers["Strict-Transport-Security"]
        )
        assert counted_as(site) == "calculator 203.0.113.9"


def test_a_clubs_own_server_sends_mail_and_believes_no_proxy(transactional_db, tmp_path):
    User.objects.create(email="ana@example.org", password=make_password("forgotten"))
    club = {"FENARIA_EMAIL_FROM": "club@example.org", "FENARIA_HOSTS": "fenaria.example"}
    with (
        mail_server() as (url, letters),
        Site.of_the_suite(tmp_path / "data", EMAIL_URL=url, **club).start() as site,
        site.client() as ana,
    ):
        assert counted_as(site.ready()) == "calculator 127.0.0.1"
        ana.get(address := reverse("account_reset_password"))
        form = {"email": "ana@example.org", "csrfmiddlewaretoken": ana.cookies["csrftoken"]}
        assert ana.post(address, data=form).is_redirect
        (letter,) = letters
        assert "From: club@example.org" in letter
        link = re.search(rf"{site.url}/\S+", letter)[0]
        assert 'name="password1"' in ana.get(link, follow_redirects=True).text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FENARIA_URL", "fenaria.example"),
        ("DATABASE_URL", "mysql://db/fenaria"),
        ("DATABASE_URL", "postgres://me:hunter/2@127.0.0.1:1/fenaria"),
        ("EMAIL_URL", "smtp://me:hunter/2@127.0.0.1:1"),
    ],
)
def test_a_wrong_setting_is_explained_in_one_line(tmp_path, name, value):
    errors = Site(tmp_path / "data", **{name: value}).run("--port", 0, expect=1)
    assert errors.startswith(f"fenaria: {name} must look like")
    assert "hunter" not in errors
