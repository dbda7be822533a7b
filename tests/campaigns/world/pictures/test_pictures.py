from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.journal.actions import Who, action
from campaigns.models import Campaign
from campaigns.people.services.merging import merge_seats
from campaigns.quota import stored_by
from campaigns.world.models import Secret
from campaigns.world.pictures.models import Picture, PictureFile
from campaigns.world.pictures.resizing import resize
from campaigns.world.pictures.services import pictures
from campaigns.world.pictures.services.pins import Place, save_pin
from campaigns.world.pictures.services.storing import make_room
from rules.messages import Refusal
from tests.campaigns.journal.acting import undo_latest
from tests.campaigns.world.pictures.drawing import draw, write
from tests.cast import Table
from tests.characters.profile.pictures import picture


def sent(content):
    return SimpleUploadedFile("the-dragon.jpg", content)


def fetched(person, address):
    return Image.open(BytesIO(person.client.get(address).content))


def serves(person, drawn):
    return person.client.get(drawn.address()).status_code == 200


def test_an_upload_is_turned_upright_shrunk_to_4096_and_stripped_of_where_it_was_taken(table):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "Taken at home"})
    gallery = table.referee.get(table.url("pictures"))
    page = gallery.press("Add it", picture=sent(picture((5000, 100), exif=exif)), title="Tower")
    drawn = Picture.objects.get()
    assert page.part("h1") == "Tower Hidden"
    assert (drawn.width, drawn.height) == (82, 4096)
    for size, side in {"small": 320, "medium": 1280, "full": 4096}.items():
        image = fetched(table.referee, drawn.address(size))
        assert (image.format, image.height, dict(image.getexif())) == ("WEBP", side, {})
    assert "dragon" not in page.html


@pytest.mark.parametrize(
    ("file", "reason"), [(b"<svg onload=alert(1)>", "not a picture"), (None, "Choose a picture")]
)
def test_what_is_no_picture_is_refused_and_the_title_stays_typed(table, file, reason):
    chosen = {"picture": sent(file)} if file else {}
    page = table.ana.get(table.url("pictures")).press("Add it", title="Tower", **chosen)
    assert (page.status, reason in page.part("#upload .error")) == (422, True)
    assert page.select_one("[name=title]")["value"] == "Tower"
    assert not PictureFile.objects.exists()


def test_a_picture_that_we_exported_comes_back_byte_for_byte():
    ours = resize(picture((400, 300))).full
    assert resize(ours, exported=True).full == ours
    assert resize(ours + b"a stowaway", exported=True).full != ours + b"a stowaway"


def test_a_hidden_picture_is_as_one_that_never_was_until_it_is_revealed(table):
    seen = table.ana.member.changes_seen
    drawn = draw(table.referee, "Dragon")
    assert table.ana.member.changes_seen == seen
    assert not serves(table.ana, drawn)
    assert table.ana.get(drawn.get_absolute_url()).status == 404
    assert drawn.id not in table.ana.get(table.url("pictures")).html

    page = table.referee.get(drawn.get_absolute_url()).press("Reveal")
    assert serves(table.spectator, drawn)
    assert "Dragon" in table.ana.get(table.url("pictures"))
    seen = table.ana.member.changes_seen
    page.press("Hide")
    assert not serves(table.ana, drawn)
    assert table.ana.member.changes_seen > seen


def test_another_campaigns_picture_is_not_served_by_its_id(table):
    theirs = draw(Table().referee, hidden=False)
    assert table.referee.get(table.url("picture_file", theirs, "full")).status == 404
    choosing = table.url("choose_page_picture", write(table, "Inn"))
    assert table.referee.post(choosing, {"chosen": "a\0b"}).status == 422
    assert table.referee.post(choosing, {"chosen": theirs.id}).status == 404


def test_a_pages_picture_goes_to_the_readers_of_that_page_alone(table):
    page = write(table, "The Widow", readers=[table.ana.seat_id])
    choosing = table.referee.get(table.url("page_picture", page))
    choosing.press("Use this picture", picture=sent(picture((50, 50))))
    drawn = Picture.objects.get(pages=page)
    assert (serves(table.ana, drawn), serves(table.bia, drawn)) == (True, False)
    assert table.ana.get(drawn.get_absolute_url()).status == 404

    table.referee.get(table.url("page_picture", page)).press("Use its emblem instead")
    assert not serves(table.ana, drawn)
    table.referee.get(table.url("page_picture", page)).press("The Widow", within="#choose")
    assert serves(table.ana, drawn)


def test_a_picture_in_a_secret_goes_to_those_who_are_told_it(table):
    drawn, page = draw(table.referee), write(table, "Inn", hidden=False)
    Secret.objects.create(page=page, text=f"![[picture:{drawn.id}]]", readers=[table.ana.seat_id])
    assert (serves(table.ana, drawn), serves(table.bia, drawn)) == (True, False)


def test_a_player_cannot_take_a_hidden_picture_for_their_own_page(table):
    drawn, page = draw(table.referee, "Dragon"), write(table, "Diary", author_id=table.ana.seat_id)
    assert drawn.id not in table.ana.get(table.url("page_picture", page)).html
    assert (
        table.ana.post(table.url("choose_page_picture", page), {"chosen": drawn.id}).status == 404
    )


def test_two_people_who_retitle_a_picture_are_both_shown(table):
    drawn = draw(table.ana, hidden=False)
    mine, theirs = (each.get(drawn.get_absolute_url()) for each in (table.ana, table.referee))
    theirs.press("Save", title="The North")
    clash = mine.press("Save", title="The South")
    assert (clash.status, "The North" in clash, "The South" in clash) == (409, True, True)
    assert clash.press("Keep mine").part("h1") == "The South"


def test_undo_brings_back_a_deleted_map_with_its_pins_and_its_place_on_a_page(table):
    drawn = draw(table.referee, hidden=False)
    page = write(table, "Inn", hidden=False, picture=drawn)
    save_pin(table.referee.member, drawn.id, Place(1, 1, page.id))
    table.referee.get(drawn.get_absolute_url()).press("Delete this picture")
    assert not serves(table.referee, drawn)
    assert len(str(table.campaign.actions.latest("id").changes)) < 1500  # it holds no bytes

    undo_latest(table)
    again = table.ana.get(drawn.get_absolute_url())
    assert (again.part("#pins"), "Inn" in again.part("#used-by")) == ("Inn", True)
    assert serves(table.ana, drawn)


def test_pictures_count_against_the_quota_and_deleted_ones_give_way(table, settings):
    drawn, owner = draw(table.referee), table.referee.user.pk
    before = stored_by([owner])[owner]
    PictureFile.objects.update(full=bytes(100_000))
    settings.STORAGE_QUOTA = before + 150_000
    with pytest.raises(Refusal):
        make_room(table.campaign, 100_000)

    pictures.delete_picture(table.referee.member, drawn.id)
    make_room(table.campaign, 100_000)
    assert not PictureFile.objects.exists()
    with pytest.raises(Refusal):
        undo_latest(table)


def test_a_campaign_over_its_quota_can_still_delete_a_picture_to_make_room(table, settings):
    drawn = draw(table.referee)
    settings.STORAGE_QUOTA = 1
    Campaign.objects.update(over_quota=True)
    assert "deleted for good" in table.referee.post(table.url("delete_picture", drawn.id))
    assert not PictureFile.objects.exists()


def test_the_gallery_and_a_map_take_no_more_queries_as_they_fill(table):
    drawn, counts = draw(table.referee, hidden=False), []
    for _ in range(2):
        for n in range(4):
            page = write(table, f"Inn {n}", hidden=False, picture=draw(table.ana, hidden=False))
            save_pin(table.ana.member, drawn.id, Place(n, n, page.id))
        counts.append([*map(table.ana.queries, (table.url("pictures"), drawn.get_absolute_url()))])
    assert counts[0] == counts[1]


def test_a_seats_hidden_pictures_and_pins_follow_it_when_two_seats_are_joined(table):
    drawn = draw(table.ana)
    save_pin(table.ana.member, drawn.id, Place(1, 1, label="Camp", hidden=True))
    join_seats(table.referee.member, table.ana.member, table.bia.member)
    assert table.bia.get(drawn.get_absolute_url()).part("#pins b") == "Camp"


@action(Who.REFEREE)
def join_seats(act, spare, kept):
    merge_seats(act, spare, kept)
