import json
import re
from base64 import b64encode

import pytest

from campaigns.table.talk.models import ChatMessage
from campaigns.world.models import Page
from fenaria.demo.services import make_demo
from fenaria.transfer.files import restoring
from fenaria.transfer.files.campaign_import import SeatChoice, import_campaign
from fenaria.transfer.files.exporting.campaign import campaign_file
from fenaria.transfer.files.parsing import parse
from rules.messages import Refusal
from tests.cast import Person
from tests.fenaria.transfer.files import (
    NOBODY,
    TABLES,
    apart_from_ids,
    changed,
    downloaded,
    exported,
    exported_text,
    imported,
)
from tests.fenaria.transfer.harbour import FOR_FEW, add_world, painted


@pytest.fixture
def world(prepared):
    return add_world(prepared, prepared.brisa)


def test_a_world_comes_back_whole_under_new_ids(world):
    table, heir = world, Person("Hana")
    file = exported(table.referee, table.url("export_campaign"))
    campaign = imported(heir, downloaded(table.referee, table.url("export_campaign")))
    again = exported(heir, f"/c/{campaign.id}/export/")
    for old in (table.vera.id, table.coast.id, table.ana.seat_id, table.brisa.id):
        assert old not in json.dumps(again)
    del again["seats"][-1], again["history"][-1]
    assert apart_from_ids(again) == apart_from_ids(file)
    assert [len(file[part]) for part in ("pages", "pictures", "pins", "talk")] == [5, 3, 2, 2]
    assert set(file["pictures"][0]["images"]) == {"small", "full"}
    assert campaign.characters.get(name=table.brisa.name).away
    harbour = campaign.pages.get(title=table.harbour.title)
    assert f"Vera met {table.brisa.name} at a cave" in heir.get(harbour.get_absolute_url())


def test_pages_keep_their_colours_on_another_server(world):
    moved = imported(Person("Hana"), downloaded(world.referee, world.url("export_campaign")))
    before, after = (
        {page.title: page.face.colour for page in each.pages.all()}
        for each in (world.campaign, moved)
    )
    assert after == before


@pytest.mark.django_db
@pytest.mark.parametrize("system", TABLES)
def test_a_demo_comes_back_with_as_many_rows_and_a_players_copy_imports(system):
    def counts(campaign):
        lists = "pages pictures pins messages planned_sessions plan_lines recap_notes entries"
        return {name: getattr(campaign, name).count() for name in lists.split()}

    def copied_by(member):
        file = parse([b"".join(campaign_file(member))])
        return import_campaign(file, Person("Hana").user, "Again", SeatChoice("Hana"))

    referee = make_demo(Person("Rui").user, system)
    seen = {"messages": ChatMessage.objects.visible_to(referee).count()}
    assert counts(copied_by(referee)) == counts(referee.campaign) | seen
    player = referee.campaign.members.filter(role="player").first()
    assert 0 < copied_by(player).pages.count() < referee.campaign.pages.count()


def test_each_row_is_written_after_those_that_it_needs(world, monkeypatch):
    insert, written = restoring.insert_prepared, {None}

    def checked(model, rows):
        for row in rows:
            assert {
                row.get(f"{name}_id") for name in ("parent", "page", "picture", "file")
            } <= written
            written.add(row.get("id"))
        insert(model, rows)

    monkeypatch.setattr(restoring, "insert_prepared", checked)
    campaign = imported(world.ana, downloaded(world.referee, world.url("export_campaign")))
    assert campaign.pages.get(title="Vera").parent.parent.title == "DRAGONLAIR"


def test_a_players_file_has_only_their_world(world):
    text = exported_text(world.ana, world.url("export_campaign"))
    assert re.findall(f"{FOR_FEW}|{world.lair.id}|{world.unseen.id}", text) == []
    assert world.bia.seat_id not in json.dumps(json.loads(text)["pages"])
    campaign = imported(world.ana, text)
    harbour = world.ana.get(campaign.pages.get(kind="place").get_absolute_url())
    assert "at a cave, or something unrevealed" in harbour
    assert campaign.pages.get(title="Secrets").secrets.get().text == "It smells of sulphur"
    vera = campaign.pages.get(title="Vera")
    assert (vera.secrets.get().text, vera.picture.title) == ("She limps", "")
    assert campaign.pins.get().page == vera


def test_a_whisper_is_only_in_the_files_of_its_sender_and_listeners(world):
    address, people = world.url("export_campaign"), ("ana", "bia", "referee", "spectator")
    heard = [who for who in people if "Between us" in exported_text(getattr(world, who), address)]
    assert heard == ["ana", "bia"]
    campaign = imported(world.ana, exported(world.ana, address))
    seats = campaign.members.filter(name__in=["Ana", "Bia"]).values_list("id", flat=True)
    assert set(ChatMessage.objects.get(campaign=campaign, whisper=True).readers) == set(seats)


def test_a_characters_file_has_words_for_what_it_mentions(world):
    file = exported(world.ana, world.url("export_character", world.brisa))
    told = "Born in Harbour: east/west?, far from something unrevealed."
    assert file["characters"][0]["biography"] == told


def test_a_circle_of_parents_that_undo_left_still_exports_and_imports(world):
    Page.objects.filter(id=world.lair.id).update(parent=world.vera)
    campaign = imported(world.ana, exported(world.referee, world.url("export_campaign")))
    assert campaign.pages.exclude(parent=None).count() == 2


def test_each_fault_of_a_world_is_refused_by_name(world):
    file = exported(world.referee, world.url("export_campaign"))
    png, full = b64encode(painted()).decode(), file["pictures"][0]["images"]["full"]
    for reason, path, value in (
        ("lies under itself", "pages.1.parent_id", world.vera.id),
        ("pages: it names something", "pages.1.parent_id", NOBODY),
        ("pages.0.picture_id: it names", "pages.0.picture_id", NOBODY),
        ("pages.0.author_id: it names", "pages.0.author_id", NOBODY),
        ("pins.0.page_id: it names", "pins.0.page_id", NOBODY),
        ("used twice", "pages.0.id", world.lair.id),
        ("images.full: it is missing", "pictures.0.images", {}),
        ("images.full: That is not a picture", "pictures.0.images.full", png),
        ("images.small: it is not as", "pictures.0.images.small", full),
        ("images.full: it is not as", "pictures.0.width", 9),
        ("planned_sessions.0.zone", "planned_sessions.0.zone", "../etc"),
        ("planned_sessions.0.times.0", "planned_sessions.0.times", ["2027-02-30T19:30"]),
        ("recap_notes: it names", "recap_notes.0.session_id", NOBODY),
        ("talk: it names", "talk.0.author_id", NOBODY),
        ("talk.0.amount", "talk.0.amount", "1d6 +"),
        ("talk.0", "talk.0.dice", [[7, 6]]),
        ("talk.0", "talk.0.whisper", True),
    ):
        with pytest.raises(Refusal) as refused:
            parse([changed(file, path, value).encode()])
        assert reason in str(refused.value.message)
