"""A site that version 0.1.0 made, in `released-site/`, is upgraded and played on.

It has a campaign of each game in mid-fight, full of secrets. `site.json` holds its people's keys,
and what that version showed them. Never write these files again.
"""

import gzip
import json
from pathlib import Path

import pytest
from django.conf import global_settings
from django.urls import reverse
from django.utils import translation

from campaigns.core.wording import render_message
from campaigns.journal.selectors import latest_lines
from campaigns.journal.services import undo
from campaigns.models import Campaign, Member
from fenaria.hosting.restoring import restore
from tests.cast import Person
from tests.fenaria.transfer.files import imported, party
from tests.proof.site import Site

FOLDER = Path(__file__).with_name("released-site")
SITE = json.loads((FOLDER / "site.json").read_bytes())


def numbers_in(campaign):
    return json.loads(json.dumps(party(campaign)))


def history_for(member, language):
    with translation.override(language):
        lines = latest_lines(member, 1000)
        return [[render_message(line.message), render_message(line.detail)] for line in lines]


def upgraded_database(folder):
    """The SQLite file, migrated where it lies, as a backup that either database can load."""
    folder.mkdir()
    database = gzip.decompress((FOLDER / "site.sqlite3.gz").read_bytes())
    (folder / "fenaria.sqlite3").write_bytes(database)
    site = Site(folder, FENARIA_SECRET_KEY=SITE["secret_key"])
    site.run("migrate")
    site.run("backup", folder / "upgraded.backup")
    return folder / "upgraded.backup"


@pytest.mark.parametrize("source", ["database", "backup"])
def test_a_released_site_opens_as_it_stood(transactional_db, settings, tmp_path, source):
    settings.SECRET_KEY = SITE["secret_key"]
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    kept = FOLDER / "site.backup.zip" if source == "backup" else upgraded_database(tmp_path / "old")
    restore(kept, replace=False)
    for game in SITE["games"].values():
        assert numbers_in(Campaign.objects.get(id=game["campaign"])) == game["party"]
        history_reads_the_same(game)
        cookies_and_tokens_work(game)
        old_actions_can_be_undone(game)
        links_work(game)


def history_reads_the_same(game):
    for person, languages in game["history"].items():
        for language, lines in languages.items():
            assert history_for(Member.objects.get(id=game["seats"][person]), language) == lines


def cookies_and_tokens_work(game):
    for cookie in game["cookies"].values():
        person = Person()
        person.client.cookies["sessionid"] = cookie
        for address in (reverse(page, args=[game["campaign"]]) for page in ("party", "table")):
            page = person.get(address)
            assert (page.status, page.path) == (200, address)
    bearer = {"Authorization": f"Bearer {game['token']}"}
    assert game["campaign"] in Person().get("/api/v1/campaigns", headers=bearer).html
    signed_in = Person().post(
        reverse("account_login"), {"login": game["email"], "password": SITE["password"]}
    )
    assert signed_in.path == "/"


def old_actions_can_be_undone(game):
    for action_id in game["undoable"]:
        undo(Member.objects.get(id=game["seats"]["referee"]), action_id)
    assert numbers_in(Campaign.objects.get(id=game["campaign"])) == game["party_once_undone"]


def links_work(game):
    links, home = game["links"], reverse("party", args=[game["campaign"]])
    assert Person().get(links["share"]).status == 200
    for kind in ("invitation", "seat", "sign_in"):
        person = Person()
        person.get(links[kind])
        person.post(links[kind], {"name": "Hana"})
        assert person.get(home).path == home


@pytest.mark.parametrize("system", SITE["games"])
def test_a_released_campaign_file_keeps_its_secrets_from_each_seat(db, system):
    game = SITE["games"][system]
    file = gzip.decompress((FOLDER / f"{system}.campaign.json.gz").read_bytes())
    campaign = imported(Person("Hana"), file)
    assert numbers_in(campaign) == game["party"]
    player = campaign.characters.earliest("created").player
    for language, lines in game["history"]["ana"].items():
        assert history_for(player, language)[1:] == lines
