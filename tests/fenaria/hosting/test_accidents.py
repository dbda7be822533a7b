"""Each accident ends in one sentence that says what to do, and loses nothing."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from functools import partial

import pytest
from django.db import connection

from fenaria.jinja import TemplateCache
from tests.fenaria.hosting.small_disk import small_disk
from tests.pages import form_of, parsed
from tests.proof.site import Site, eventually

DATABASE = "fenaria.sqlite3"
MB = 1024 * 1024

pytestmark = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="these sites are on SQLite, whatever the suite is on"
)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A site that has served a demo, with its backup."""
    folder = tmp_path_factory.mktemp("played")
    with Site(folder / "data") as site:
        site.demo = json.loads(site.run("demo", "--json"))
        site.run("backup", folder / "site.backup")
        site.start().ready()
    shutil.rmtree(site.folder / "templates", ignore_errors=True)  # none is compiled yet
    return site


@pytest.fixture
def backup(played):
    return played.folder.with_name("site.backup")


@pytest.fixture
def site(played, tmp_path):
    with Site(shutil.copytree(played.folder, tmp_path / "data")) as site:
        (site.folder / "templates").symlink_to(TemplateCache().directory)
        yield site


@pytest.fixture
def disk(played, tmp_path):
    with small_disk(tmp_path / "disk", 24) as disk:
        shutil.copytree(played.folder, disk.path / "data")
        yield disk


@pytest.fixture
def cramped(disk, tmp_path):
    """The same site on a small disk, with its temporary folder there too."""
    with Site(disk.mount_point / "data", TMPDIR=str(disk.mount_point)) as site:
        site.launcher, site.log = disk.launcher, tmp_path / "server.log"
        yield site


def sentence(errors):
    (line,) = errors.splitlines()
    return line


def seats(database):
    with closing(sqlite3.connect(database)) as copy:
        return {name for (name,) in copy.execute("SELECT name FROM campaigns_member")}


@contextmanager
def player(site, demo):
    with site.client() as client:
        page = parsed(client.get(demo["player_link"]).text)
        address, form = form_of(page.css_first("main form button"), demo["player_link"])
        assert client.post(address, data=form).is_redirect
        yield client


def rename(client, demo, name):
    form = {"nickname": name, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    return client.post(f"{demo['pages']['party']}my-name/", data=form)


def overwrite(start, length):
    def damage(database):
        with database.open("r+b") as file:
            file.seek(start)
            file.write(b"\xff" * length)

    return damage


def one_table(database):
    with closing(sqlite3.connect(database)) as whole:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'characters_character'"
        (page,) = whole.execute(query).fetchone()
    overwrite((page - 1) * 4096, 4096)(database)


def cut_short(database):
    os.truncate(database, database.stat().st_size // 2)


@pytest.mark.parametrize("damage", [overwrite(0, 100), one_table, cut_short])
def test_a_damaged_database_is_named_and_a_restore_sets_it_aside(site, played, backup, damage):
    damage(site.folder / DATABASE)
    damaged = (site.folder / DATABASE).read_bytes()
    for command in (("serve", "--port", 0), ("restore", backup)):
        said = sentence(site.run(*command, expect=1))
        assert "is damaged" in said
        assert "--replace" in said

    assert "Restored" in site.run("restore", "--replace", backup)
    (aside,) = site.folder.glob("fenaria-damaged-*.sqlite3")
    assert aside.read_bytes() == damaged
    assert seats(site.folder / DATABASE) == seats(played.folder / DATABASE)


def test_a_damaged_database_spoils_no_earlier_backup(site, backup, tmp_path):
    one_table(site.folder / DATABASE)
    earlier = shutil.copy(backup, tmp_path)
    assert "is damaged" in sentence(site.run("backup", earlier, expect=1))
    assert (tmp_path / backup.name).read_bytes() == backup.read_bytes()
    assert not list(tmp_path.glob(".unfinished-*"))


def test_a_full_disk_stops_serve_with_advice_and_lets_a_backup_out(cramped, disk, played, tmp_path):
    disk.fill()
    assert "disk is full: free some space" in sentence(cramped.run("serve", "--port", 0, expect=1))
    assert "No space" in sentence(cramped.run("backup", disk.mount_point / "backup", expect=1))
    assert "Saved" in cramped.run("backup", tmp_path / "rescued")

    elsewhere = Site(tmp_path / "elsewhere")
    elsewhere.run("restore", tmp_path / "rescued")
    assert seats(elsewhere.folder / DATABASE) == seats(played.folder / DATABASE)

    cramped.environment["FENARIA_DATA_DIR"] = str(disk.mount_point / "new")
    assert "No space left" in sentence(cramped.run("serve", "--port", 0, expect=1))


def test_a_disk_that_fills_while_serving_refuses_writes_until_it_has_room(cramped, disk, played):
    demo = played.demo
    with player(cramped.start().ready(), demo) as ana:
        upload = partial(ana.post, demo["pages"]["sheet"], content=bytes(MB))
        assert upload().status_code == 403  # Python settles on its temporary folder at first use
        eventually(lambda: not (disk.path / "data" / f"{DATABASE}-wal").stat().st_size)
        disk.fill()
        refused = rename(ana, demo, "Aninha")
        assert refused.status_code == 507
        assert "disk is full" in refused.text
        assert upload().status_code == 507
        assert ana.get("/healthz").status_code == 503
        for address in ("/", demo["pages"]["sheet"], "/api/v1/fenaria/odds?value=1&difficulty=35"):
            assert ana.get(address).status_code == 200

        disk.empty()
        assert ana.get("/healthz").status_code == 200
        assert rename(ana, demo, "Aninha").is_redirect
    assert "free some space" in cramped.log.read_text()
    assert "Traceback" not in cramped.log.read_text()


def test_a_large_write_that_fails_gives_its_space_back(cramped, disk):
    cramped.start().ready()
    disk.fill(leaving=3 * MB)
    assert "disk is full" in sentence(
        cramped.run("demo", "--characters", 60, "--sessions", 300, expect=1)
    )
    eventually(lambda: shutil.disk_usage(disk.path).free > 2 * MB)
    assert cramped.healthy()


@pytest.fixture
def hangups_heard():
    """If the tests run under `nohup`, a server that they start would rightly ignore a hang-up."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("hangups_heard")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_however_it_is_stopped_the_one_file_holds_the_last_tap(site, played, tmp_path, stop):
    # Another program has the database open, so closing the server's connections is not enough.
    with (
        player(site.start().ready(), played.demo) as ana,
        closing(sqlite3.connect(site.folder / DATABASE)) as viewer,
    ):
        viewer.execute("SELECT count(*) FROM django_migrations").fetchall()
        assert rename(ana, played.demo, "Aninha").is_redirect
        site.process.send_signal(stop)
        assert site.process.wait(60) == 0
        assert "Aninha" in seats(shutil.copy(site.folder / DATABASE, tmp_path))
    assert f"Its data is in the folder {site.folder}." in site.log.read_text()


def test_a_second_server_on_one_folder_is_refused_until_the_first_is_gone(site):
    site.start().ready()
    refusal = sentence(site.run("serve", "--port", 0, expect=1))
    assert f"already serving from {site.folder}" in refusal
    site.kill()
    assert site.start().ready().healthy()
