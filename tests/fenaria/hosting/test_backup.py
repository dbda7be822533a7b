import io
import json
import os
import stat
import tracemalloc
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns.journal import inserting
from campaigns.models import Campaign
from campaigns.world.pictures.models import PictureFile
from characters.models import Character
from fenaria.demo.services import SCRIPTS, make_demo
from fenaria.hosting import backup, restoring
from fenaria.transfer.models import Upload
from tests.cast import Table
from tests.postgres import MISSING, programs, throwaway_postgres
from tests.proof.site import Site

pytestmark = pytest.mark.django_db(transaction=True)


def fenaria(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def everything():
    models = apps.get_models(include_auto_created=True)
    return {each._meta.label: list(each._base_manager.order_by("pk").values()) for each in models}


def altered(path, change):
    """A copy of the backup, after `change(manifest, files)`."""
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files.pop("manifest.json"))
    change(manifest, files)
    with ZipFile(copy := path.with_name("altered.backup"), "w") as archive:
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return copy


@pytest.fixture
def saved(prepared, tmp_path):
    Upload.objects.create(user=prepared.ana.user).parts.create(content=bytes(range(256)))
    Character.objects.filter(name="Ilse").update(biography="João Źdźbło Ёж\r\n\u2028🐈")
    fenaria("backup", path := tmp_path / "site.backup")
    return path


def test_a_site_moves_to_the_other_database_and_back_with_nothing_changed(prepared, saved):
    if not programs():
        pytest.skip(MISSING)
    for system in SCRIPTS:
        make_demo(prepared.referee.user, system)
    fenaria("backup", saved)
    before, returned = everything(), saved.with_name("returned.backup")
    with throwaway_postgres() as postgres:
        other = postgres.url if connection.vendor == "sqlite" else ""
        with Site.warm(saved.with_name("other"), DATABASE_URL=other) as site:
            assert "secret key came with it" in site.run("restore", saved)
            site.start()
            site.run("backup", returned)
            with site.ready().client(prepared.ana) as ana:
                assert "Brisa" in ana.get(prepared.url("sheet", prepared.brisa)).text
                # New rows of history number on from the old.
                form = {"nickname": "Aninha", "csrfmiddlewaretoken": ana.cookies["csrftoken"]}
                assert ana.post(prepared.url("rename_seat"), data=form).is_redirect

    Campaign.objects.all().delete()
    fenaria("restore", returned, "--replace")
    assert everything() == before
    assert stat.S_IMODE(returned.stat().st_mode) == 0o600


def test_large_pictures_are_saved_and_restored_one_at_a_time(table, tmp_path):
    size, path = 500_000, tmp_path / "site.backup"
    for _ in range(24):
        table.campaign.picture_files.create(full=os.urandom(size))
    before = everything()
    manifest = backup.save(path)
    models = backup.tables_after(manifest.migrations)
    name = PictureFile._meta.db_table
    PictureFile.objects.all().delete()
    with ZipFile(path) as archive, archive.open(f"{name}.jsonl") as lines:
        tracemalloc.start()
        rows = restoring.read(models[name], manifest.tables[name].columns, lines)
        inserting.insert_prepared(PictureFile, inserting.prepared(PictureFile, rows))
        with ZipFile(tmp_path / "again", "w") as again:
            backup.write_table(again, name, PictureFile)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert everything() == before
    assert peak < 16 * size


def test_restoring_overwrites_nothing_unasked_and_keeps_what_it_replaces(saved):
    Table(name="Later")
    with pytest.raises(CommandError, match="add --replace"):
        fenaria("restore", saved)
    assert Campaign.objects.filter(name="Later").exists()

    fenaria("restore", saved, "--replace")
    assert not Campaign.objects.filter(name="Later").exists()
    with ZipFile(max(settings.DATA_DIR.glob("before-restore-*"))) as aside:
        assert b"Later" in aside.read("campaigns_campaign.jsonl")


def test_a_backup_that_cannot_be_used_changes_nothing(saved):
    def lose_a_row(manifest, files):
        files["campaigns_member.jsonl"] = files["campaigns_member.jsonl"].partition(b"\n")[2]

    def lose_a_table(manifest, files):
        del manifest["tables"]["campaigns_campaign"]

    def from_the_future(manifest, files):
        manifest["migrations"].append(["campaigns", "9999_later"])

    before = everything()
    (cut := saved.with_name("cut.backup")).write_bytes(saved.read_bytes()[:-100])
    for path, reason in [(cut, "damaged"), (saved.with_name("none"), "Cannot read")]:
        with pytest.raises(CommandError, match=reason):
            fenaria("restore", path, "--replace")
    changes = {lose_a_row: "damaged", lose_a_table: "refused", from_the_future: "newer"}
    for change, reason in changes.items():
        with pytest.raises(CommandError, match=reason):
            fenaria("restore", altered(saved, change), "--replace")
    assert everything() == before


def test_a_backup_replaces_an_earlier_one_and_no_other_file(saved):
    assert "Saved" in fenaria("backup", saved)
    (notes := saved.with_name("notes.txt")).write_text("Mine")
    with pytest.raises(CommandError, match="not an earlier backup"):
        fenaria("backup", notes)
    with pytest.raises(CommandError, match="Cannot write"):
        fenaria("backup", notes.with_name("nowhere") / "site.backup")
    assert notes.read_text() == "Mine"


def test_a_backup_is_one_moment_and_keeps_no_writer_waiting(prepared):
    other = connection.copy()
    with backup.snapshot(), other.cursor() as writer:
        assert Campaign.objects.get(id=prepared.id).name == "Salt Road"
        writer.execute("UPDATE characters_character SET name = 'Renamed'")
        assert not Character.objects.filter(name="Renamed").exists()
    other.close()
    assert prepared.reload(prepared.brisa).name == "Renamed"


def test_an_older_backup_is_migrated_on_with_a_copy_of_sqlite_kept(saved):
    def before_hosting(manifest, files):
        manifest["migrations"] = [each for each in manifest["migrations"] if each[0] != "hosting"]
        del manifest["tables"]["hosting_seal"]

    apps.get_model("hosting.Seal").objects.all().delete()
    before = everything()
    fenaria("restore", altered(saved, before_hosting), "--replace")
    assert everything() == before
    if connection.vendor == "sqlite":
        assert b"Salt Road" in max(settings.DATA_DIR.glob("test-before-*")).read_bytes()
