import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, LostSeat
from campaigns.services import personal_seat
from campaigns.table.talk.services import send_message
from campaigns.world.services.drafts import save_draft
from characters.builder.services import start_draft, surprise
from fenaria.accounts.models import User
from fenaria.demo.services import make_demo
from fenaria.hosting.cleanup import clean_up
from fenaria.transfer.models import Upload
from tests.cast import Person
from tests.games import SYSTEMS


@pytest.fixture
def after(monkeypatch):
    """`after(days=8)` clears away at that later time."""

    def after(days):
        later = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: later)
        return clean_up()

    return after


@pytest.fixture
def guest(db):
    return Person("Guest")


@pytest.fixture
def seat(guest):
    return make_demo(guest.user, "fenaria")


def test_a_demo_that_was_only_looked_at_goes_after_a_week_with_its_guest(guest, seat, after):
    for name in ("party", "history", "library", "ledger", "table"):
        assert guest.get(reverse(name, args=[seat.campaign_id])).status == 200
    hero = seat.campaign.characters.earliest("created")
    rolled = guest.post(
        reverse("roll", args=[seat.campaign_id, hero.id]), {"value": "ego", "difficulty": 30}
    )
    assert rolled.status == 200
    send_message(seat, "", "2d6")
    start_draft(seat)
    assert after(days=6) == (0, 0)
    assert after(days=2) == (1, 1)
    assert not Campaign.objects.exists()
    assert not User.objects.exists()


def test_a_clock_that_is_years_ahead_signs_no_guest_out(table, after, monkeypatch):
    User.objects.filter(id=table.bia.user.id).update(email="bia@example.org")
    after(days=5000)
    monkeypatch.undo()
    assert table.ana.get(table.url("party")).path == table.url("party")
    assert table.bia.get(table.url("party")).path == reverse("account_login")


def test_a_guest_who_lost_a_seat_stays_a_month_to_be_told(guest, after):
    LostSeat.objects.create(user=guest.user, campaign_id="salt", reason=LostSeat.Reason.REMOVED)
    assert after(days=29) == (0, 0)
    assert after(days=2) == (0, 1)


def build(guest, seat):
    surprise(seat, start_draft(seat))


def write(guest, seat):
    hero = seat.campaign.characters.earliest("created")
    guest.get(reverse("story", args=[seat.campaign_id, hero.id])).press("Save", age="Old")


def give(guest, seat):
    hero = seat.campaign.characters.earliest("created")
    guest.post(reverse("grant_money", args=[seat.campaign_id, hero.id]), {"amount": "5"})


def speak(guest, seat):
    send_message(seat, "We meet at the ford on Friday.")


def put_aside(guest, seat):
    save_draft(seat, "", "", {"title": "My own town"})


def sign_up(guest, seat):
    User.objects.update(email="guest@example.org")


@pytest.mark.parametrize("do", [build, write, give, speak, put_aside, sign_up])
def test_a_demo_that_somebody_made_their_own_stays(guest, seat, after, do):
    do(guest, seat)
    assert after(days=400) == (0, 0)


def test_a_guest_who_only_opened_the_builder_goes(guest, after):
    for system in SYSTEMS.values():
        start_draft(personal_seat(guest.user, system))
    assert after(days=8) == (0, 1)
    assert not Campaign.objects.exists()


def test_a_draft_a_seat_or_an_account_keeps_its_person(table, guest, after):
    build(guest, personal_seat(guest.user, SYSTEMS["fenaria"]))
    User.objects.create(email="account@example.org")
    assert after(days=400) == (0, 0)


def test_an_upload_goes_after_a_day(guest, after):
    Upload.objects.create(user=guest.user)
    after(days=0.9)
    assert Upload.objects.exists()
    after(days=0.2)
    assert not Upload.objects.exists()


def test_the_command_says_what_went(guest):
    User.objects.update(joined=timezone.now() - timedelta(days=8), last_login=None)
    call_command("clear_away", stdout=(output := io.StringIO()))
    assert output.getvalue() == "Cleared away. Demos: 0. Guests: 1.\n"
