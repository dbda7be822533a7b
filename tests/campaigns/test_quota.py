import pytest

from campaigns.models import Campaign
from campaigns.quota import MB, check_quota, review_usage, stored_by
from characters.models import Character
from fenaria.transfer.models import Upload
from rules.messages import Refusal
from tests.cast import Table


def stored(person):
    return stored_by([person.user.id])[person.user.id]


def test_a_campaign_counts_against_its_owner_and_an_upload_against_its_sender(prepared):
    table, before = prepared, stored(prepared.referee)
    Character.objects.filter(id=table.brisa.id).update(biography="x" * 5000)
    Upload.objects.create(user=table.ana.user, content=bytes(3000))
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
