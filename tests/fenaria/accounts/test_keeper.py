from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Campaign
from characters.models import Character
from fenaria.accounts.models import User


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_storage_lists_the_largest_first_with_their_campaigns(prepared, guest):
    Character.objects.filter(id=prepared.brisa.id).update(biography="x" * 3 * 1024 * 1024)
    lines = [line.split(maxsplit=3) for line in run("storage").splitlines()[1:] if line]
    assert lines[:2] == [
        ["3.0", "MB", prepared.referee.user.id, "guest 'Rui'"],
        ["3.0", "MB", prepared.id, "'Salt Road'"],
    ]
    assert lines[2][2] == guest.user.id
    assert guest.user.id not in run("storage", "--top", "1")


def test_an_account_is_removed_only_on_a_yes(holder):
    holder.get("/new-campaign/").press("Create", name="Alone", referee="Ana")
    with pytest.raises(CommandError, match="Add --yes"):
        run("remove_account", holder.email)
    assert Campaign.objects.exists()
    assert "delete 'Alone'" in run("remove_account", holder.email.upper(), "--yes")
    assert (User.objects.count(), Campaign.objects.count()) == (0, 0)


def test_an_empty_name_removes_no_guest(guest):
    with pytest.raises(CommandError, match="Nobody has"):
        run("remove_account", "", "--yes")


def test_a_removed_owners_campaign_goes_to_another_referee(prepared):
    rita = prepared.seat("Rita", "referee")
    run("remove_account", prepared.referee.user.id, "--yes")
    assert rita.member.is_owner
    assert "Brisa" in prepared.ana.get(prepared.url("party"))


def test_or_it_is_deleted_and_its_players_keep_their_characters(prepared):
    run("remove_account", prepared.referee.user.id, "--yes", "--shared", "delete")
    assert not Campaign.objects.filter(id=prepared.id).exists()
    assert "Brisa" in prepared.ana.get("/").part("#unattached")
