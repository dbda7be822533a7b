from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services import personal_seat
from characters.models import Character
from characters.selectors import characters_of
from rules.fenaria.system import FENARIA
from tests.cast import Table


def press(table, by, button, seat):
    return by.get(table.url("people")).press(button, within=f"#seat-{seat.seat_id}")


def own_copies(person):
    campaigns = Campaign.objects.filter(personal=True, members__user=person.user)
    return [each for campaign in campaigns for each in characters_of(campaign)]


def test_the_owner_appoints_a_second_referee_and_dismisses_them(table):
    press(table, table.referee, "Referee", table.ana)
    assert table.ana.get(table.url("invite")).status == 200
    press(table, table.referee, "Spectator", table.ana)
    assert table.ana.get(table.url("invite")).status == 403
    assert table.campaign.events.filter(topic="people").count() == 2


def test_another_referee_manages_players_but_no_referee(table):
    rita, rosa = table.seat("Rita", "referee"), table.seat("Rosa", "referee")
    press(table, rita, "Player", table.spectator)
    assert table.spectator.member.role == "player"
    assert rita.post(table.url("change_role", table.ana.seat_id), {"role": "referee"}).status == 403
    for route in ("change_role", "remove_member", "make_seat_link"):
        assert rita.post(table.url(route, rosa.seat_id), {"role": "player"}).status == 403
        assert rita.post(table.url(route, table.referee.seat_id), {"role": "player"}).status == 422


def test_a_campaign_is_never_without_its_owner(table):
    owner = table.referee
    assert "Hand the campaign over" in owner.post(table.url("leave"))
    assert owner.post(table.url("change_role", owner.seat_id), {"role": "player"}).status == 422
    table.ana.post(table.url("leave"))
    assert owner.post(table.url("hand_over", table.ana.seat_id)).status == 422


def test_another_campaigns_seat_is_out_of_reach(table):
    stranger = Table(name="Elsewhere").ana
    for route in ("change_role", "remove_member", "make_seat_link", "hand_over"):
        assert table.referee.post(table.url(route, stranger.seat_id)).status == 404


def test_after_a_hand_over_the_old_owner_is_a_referee_who_may_leave(table):
    page = press(table, table.referee, "Hand the campaign over", table.bia)
    assert (table.bia.member.role, table.bia.member.is_owner) == ("referee", True)
    assert "Delete the campaign" not in page
    assert "You left Salt Road" in page.press("Leave the campaign")


def test_a_player_who_leaves_keeps_a_copy_and_the_campaign_its_own(prepared):
    table = prepared
    table.award({table.brisa: 6})
    Character.objects.update(private_notes="Mine", referee_notes="A spy")
    table.ana.post(table.url("new_character"))
    Campaign.objects.update(house={"starting_points": 14})

    page = table.ana.get(table.url("people")).press("Leave the campaign")
    assert "Brisa" in page.part("#unattached")
    assert table.ana.get(table.url("party")).status == 404
    [copy], sheet = own_copies(table.ana), table.sheet(table.brisa)
    assert (copy.xp, copy.private_notes, copy.referee_notes) == (6, "Mine", "")
    assert copy.sheet.changes_since(sheet) == []
    assert copy.sheet.points_left == sheet.points_left == 4


def test_removal_is_at_once_keeps_one_copy_and_replaces_the_invitation(prepared):
    table = prepared
    link = table.campaign.invitations.create(role="player").get_absolute_url()
    page = table.referee.get(table.url("people"))
    for once in ("a tap", "another tab"):
        page.press("Remove", within=f"#seat-{table.ana.seat_id}", once=once)
    for address in (table.url("live"), table.url("sheet", table.brisa), link):
        assert table.ana.get(address).status == 404
    assert [each.name for each in own_copies(table.ana)] == ["Brisa"]
    assert table.campaign.invitations.count() == 1


def test_an_archived_campaign_is_read_only_until_it_is_reopened(table):
    page = table.referee.get(table.url("people")).press("Archive")
    assert "archived" in table.ana.post(table.url("new_character"))
    assert table.bia.post(table.url("leave")).path == "/"
    page.press("Reopen")
    assert table.ana.post(table.url("new_character")).status == 200


def test_deleting_a_campaign_asks_for_its_name_and_leaves_players_their_characters(prepared):
    table = prepared
    table.award({table.ilse: 7})
    form = table.referee.get(table.url("people")).follow("Delete the campaign")
    assert form.press("Delete for good", name="Salt").status == 422
    assert "Salt Road was deleted" in form.press("Delete for good", name="salt road")
    assert not Campaign.objects.filter(id=table.id).exists()
    assert [(each.name, each.xp) for each in own_copies(table.bia)] == [("Ilse", 7)]


def test_renaming_from_a_stale_tab_shows_both_names(table):
    first, second = (table.referee.get(table.url("people")) for _ in range(2))
    first.press("Rename", name="Salt Marsh")
    page = second.press("Rename", name="Pepper Road")
    assert (page.status, table.campaign.name) == (409, "Salt Marsh")
    page.press("Keep mine")
    assert table.campaign.name == "Pepper Road"


def test_a_member_changes_the_name_that_they_go_by(table):
    page = table.ana.get(table.url("people"))
    assert page.press("Save", within="#my-seat", nickname="\0").status == 422
    page.press("Save", within="#my-seat", nickname="Aninha")
    assert table.ana.member.name == "Aninha"


def test_a_personal_campaign_has_no_people_and_takes_no_invitation(table):
    seat = personal_seat(table.ana.user, FENARIA)
    for route in ("people", "invite", "archive", "delete_campaign", "view_as_player"):
        address = reverse(route, args=[seat.campaign_id])
        assert table.ana.post(address, {"role": "player"}).status == 404


@pytest.mark.parametrize("route", ["people", "invite"])
def test_the_page_costs_the_same_however_many_people(prepared, route):
    few = prepared.referee.queries(prepared.url(route))
    for number in range(10):
        prepared.add(prepared.seat(f"Player {number}"), f"Character {number}", status="draft")
    assert prepared.referee.queries(prepared.url(route)) == few


def test_a_seats_characters_are_listed_as_they_were_made_however_they_are_stored(prepared):
    older = prepared.add(prepared.ana, "Amora", status="draft")
    older.created = prepared.brisa.created - timedelta(days=1)
    older.save()
    assert "Player · Amora · Brisa" in prepared.ana.get(prepared.url("people")).text
