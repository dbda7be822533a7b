from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns.journal.models import Action, Event
from campaigns.models import Campaign, Invitation, SeatLink
from campaigns.people.services import invitations
from characters.models import Character
from characters.profile.models import ShareLink
from fenaria.accounts.models import User
from rules.messages import Refusal
from tests import salt_road
from tests.cast import Person
from tests.fenaria.accounts.ways_in import seat_link


def test_opening_an_invitation_does_nothing_and_joining_lands_in_the_builder(
    table, invitation, visitor
):
    users = User.objects.count()
    form = visitor.get(invitation)
    assert User.objects.count() == users

    assert form.press("Join", name="Caio").path.endswith("/build/")
    assert form.press("Join", name="Caio").path == table.url("party")
    assert table.campaign.members.get(name="Caio").role == "player"
    assert "Caio joined the campaign" in table.referee.get(table.url("history"))


def test_both_halves_of_a_double_tap_at_once_take_one_seat(transactional_db, table, invitation):
    browser = Person()
    address, data = browser.get(invitation).form("Join")

    def tap(_):
        client = Client()
        client.cookies.load({"csrftoken": browser.client.cookies["csrftoken"].value})
        with closing(connection):
            return client.post(address, data | {"name": "Caio"}).status_code

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(tap, range(2))) == [302, 302]
    assert table.campaign.members.get(name="Caio").characters.count() == 1


def test_a_spectators_invitation_seats_a_spectator(table, visitor):
    page = table.referee.get(table.url("invite")).press("Make a link Spectators")
    form = visitor.get(page.select_one("#spectator-link")["value"])
    assert form.press("Join", name="Vó", character="new").status == 422
    assert form.press("Join", name="Vó").path == table.url("party")
    assert table.campaign.members.get(name="Vó").role == "spectator"


def test_nobody_is_invited_as_a_referee(table):
    assert table.referee.post(table.url("invite"), {"role": "referee"}).status == 422


def test_links_begin_with_the_sites_public_address(table, invitation, settings):
    settings.PUBLIC_URL = "https://club.example.org"
    page = table.referee.get(table.url("invite"))
    assert page.select_one("#player-link")["value"] == settings.PUBLIC_URL + invitation
    assert page.select_one(".qr svg path")


def test_a_revoked_invitation_is_refused_from_a_form_that_was_already_open(
    table, invitation, visitor
):
    form, loaded = visitor.get(invitation), Invitation.objects.get()
    table.referee.get(table.url("invite")).press("Revoke")
    assert "withdrawn" in form.press("Join", name="Caio")
    with pytest.raises(Refusal):
        invitations.accept(loaded, Person("Caio").user, "Caio")


def test_a_full_or_archived_campaign_takes_nobody(table, invitation, visitor, monkeypatch):
    form = visitor.get(invitation)
    monkeypatch.setattr(invitations, "MOST_PEOPLE", 4)
    assert "at most 4 people" in form.press("Join", name="Caio")
    Campaign.objects.update(archived=True)
    assert "archived" in form.press("Join", name="Caio")


def test_a_guest_brings_the_character_that_they_built_alone(table, invitation, guest):
    marola = Character.objects.get()
    form = guest.get(invitation)
    assert "Bring Marola" in form
    assert "Marola" in form.press("Join", name="Caio", character=marola.id)
    assert table.campaign.characters.get().build == marola.build


def test_nobody_brings_another_persons_character(invitation, guest):
    marola = Character.objects.get()
    assert Person().get(invitation).press("Join", name="Eve", character=marola.id).status == 422


def test_a_newcomer_claims_a_kept_sheet_and_the_next_is_too_late(table, invitation):
    tam = table.add(None, "Tam", salt_road.TAM)
    first, second = Person().get(invitation), Person().get(invitation)
    assert first.press("Join", name="Caio", character=tam.id).path == table.url("sheet", tam)
    assert "no longer free" in second.press("Join", name="Duda", character=tam.id)


def test_a_guest_who_lost_their_phone_gets_their_seat_back_once(prepared, visitor):
    table = prepared
    link = seat_link(table, table.ana)
    form, late = visitor.get(link), Person().get(link)
    assert table.ana.member.user == table.ana.user

    assert form.press("Take the seat").path == table.url("sheet", table.brisa)
    assert table.ana.member.user != table.ana.user
    assert table.ana.get(table.url("party")).status == 404
    assert late.press("Take the seat").status == 404


def test_a_seat_link_gives_nothing_else_of_its_holders(prepared, visitor):
    table = prepared
    table.ana.get("/new-campaign/").press("Create", name="Ana's own")
    ShareLink.objects.create(character=table.brisa, maker=table.ana.member)
    visitor.get(seat_link(table, table.ana)).press("Take the seat")
    assert "Ana's own" not in visitor.get("/")
    assert not ShareLink.objects.exists()


def test_an_empty_seat_is_filled_by_a_seat_link(prepared, visitor):
    table = prepared
    table.ana.post(table.url("leave"))
    assert "Brisa" in visitor.get(seat_link(table, table.ana)).press("Take the seat")


def test_a_referee_who_tries_a_seat_link_takes_nothing(prepared):
    table = prepared
    link = seat_link(table, table.ana)
    assert "Send it to them" in table.referee.get(link)
    assert table.referee.post(link).status == 422
    assert table.ana.member.user == table.ana.user


@pytest.mark.parametrize("end", ["revoked", "replaced", "expired", "promoted", "removed"])
def test_a_seat_link_ends(table, visitor, end):
    form = visitor.get(seat_link(table, table.ana))
    seat = table.ana.seat_id
    if end == "expired":
        SeatLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    else:
        routes = {
            "revoked": "revoke_seat_link",
            "replaced": "make_seat_link",
            "promoted": "change_role",
            "removed": "remove_member",
        }
        table.referee.post(table.url(routes[end], seat), {"role": "referee"})
    assert form.press("Take the seat").status == 404


def test_a_dismissed_referees_seat_links_stop_working(table):
    rita = table.seat("Rita", "referee")
    key = invitations.make_seat_link(rita.member, table.ana.seat_id)
    table.referee.post(table.url("remove_member", rita.seat_id))
    assert rita.get(f"/seat/{key}/").status == 404


def test_no_key_enters_the_journal(table, invitation, visitor):
    link = seat_link(table, table.ana)
    stored = SeatLink.objects.get().digest
    visitor.get(link).press("Take the seat")
    table.referee.get(table.url("invite")).press("Revoke")
    journal = str([*Action.objects.values(), *Event.objects.values()])
    for secret in (link.split("/")[-2], invitation.split("/")[-2], stored):
        assert secret not in journal
