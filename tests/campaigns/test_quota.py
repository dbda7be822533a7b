import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from campaigns.quota import MB, check_quota, review_usage, stored_by
from characters.models import Character
from fenaria.transfer.models import Upload
from rules.messages import Refusal
from tests.cast import Person, Table
from tests.queries import sql_sent


def stored(person):
    return stored_by([person.user.id])[person.user.id]


def test_a_campaign_counts_against_its_owner_and_an_upload_against_its_sender(prepared):
    table, before = prepared, stored(prepared.referee)
    Character.objects.filter(id=table.brisa.id).update(biography="x" * 5000)
    Upload.objects.create(user=table.ana.user).parts.create(content=bytes(3000))
    Table(name="Somebody else's").prepare()
    assert stored(table.referee) == before + 5000
    assert 3000 <= stored(table.ana) < 3500


def test_what_would_not_fit_is_refused_with_the_way_out(table, settings):
    settings.STORAGE_QUOTA = MB
    room = MB - stored(table.referee)
    check_quota(table.campaign, room)
    check_quota(table.ana.user, room + 1)
    with pytest.raises(Refusal, match="owner past the"):
        check_quota(table.campaign, room + 1)
    with pytest.raises(Refusal, match="you past the"):
        check_quota(table.referee.user, room + 1)


def test_a_measured_campaign_is_read_again_only_once_it_changes(prepared):
    table, before = prepared, stored(prepared.referee)
    review_usage()
    assert stored(table.referee) == before
    Character.objects.update(biography="x" * 5000)
    assert stored(table.referee) == before
    table.ana.post(table.url("rename_seat"), {"nickname": "Aninha"})
    assert stored(table.referee) > before + 10_000
    assert not Campaign.objects.filter(over_quota=True).exists()


def test_uploads_between_two_reviews_add_up_and_read_no_history(prepared, settings):
    review_usage()
    settings.STORAGE_QUOTA = stored(prepared.referee) + MB
    prepared.ana.post(prepared.url("new_character"))
    with sql_sent() as sent:
        check_quota(prepared.campaign, MB // 2)
    assert not [sql for sql in sent if "journal_event" in sql]
    Character.objects.filter(id=prepared.ilse.id).update(referee_notes="x" * (MB // 2))
    with pytest.raises(Refusal, match="owner past the"):
        check_quota(prepared.campaign, MB // 2 + 1)


def test_room_that_was_counted_and_never_taken_refuses_nobody(prepared, settings):
    review_usage()
    settings.STORAGE_QUOTA = stored(prepared.referee) + MB
    for _ in range(3):
        check_quota(prepared.campaign, MB // 2 + 1)


@pytest.fixture
def full(prepared, settings):
    settings.STORAGE_QUOTA = MB
    Character.objects.filter(id=prepared.ilse.id).update(referee_notes="x" * MB)
    review_usage()
    return prepared


def test_over_the_quota_nothing_is_added_until_there_is_room(full, settings):
    assert "past the 1 MB" in full.ana.post(full.url("new_character"))
    assert "past the 1 MB" in full.referee.get("/new-campaign/").press("Create", name="Two")
    assert full.ana.get("/").press("Build a character").status == 200
    settings.STORAGE_QUOTA = 2 * MB
    assert full.ana.post(full.url("new_character")).status == 200
    review_usage()
    assert not full.campaign.over_quota


def test_over_the_quota_people_can_still_read_leave_and_delete(full):
    assert full.referee.get(full.url("export_campaign")).status == 200
    assert "Brisa" in full.ana.post(full.url("leave")).part("#unattached")
    full.referee.post(full.url("delete_campaign"), {"name": "Salt Road"})
    assert full.referee.get("/new-campaign/").press("Create", name="Two").status == 200


def test_nobody_is_handed_a_campaign_that_they_have_no_room_for(full):
    assert "Ana has no room" in full.referee.post(full.url("hand_over", full.ana.seat_id))


def test_a_full_site_starts_nothing_new_however_many_guests_ask_and_plays_on(prepared, settings):
    Upload.objects.create(user=prepared.ana.user).parts.create(content=bytes(MB))
    settings.SITE_QUOTA = stored(prepared.referee) + MB
    review_usage()
    campaigns, stranger = Campaign.objects.count(), Person()
    for button in ("Try the demo", "Build a character"):
        assert "out of room" in stranger.get("/").press(button)
    assert "out of room" in prepared.referee.get("/new-campaign/").press("Create", name="Two")
    assert Campaign.objects.count() == campaigns
    assert prepared.ana.post(prepared.url("new_character")).status == 200


def test_far_past_the_sites_quota_play_stops_until_there_is_room(prepared, settings):
    settings.SITE_QUOTA = stored(prepared.referee) // 2
    review_usage()
    assert "out of room" in prepared.ana.post(prepared.url("new_character"))
    settings.SITE_QUOTA = MB
    assert prepared.ana.post(prepared.url("new_character")).status == 200


def test_an_everyday_tap_measures_nothing(prepared):
    review_usage()
    with CaptureQueriesContext(connection) as sent:
        prepared.ana.post(prepared.url("new_character"))
    assert sent
    assert not [query for query in sent if "campaigns_usage" in query["sql"]]
