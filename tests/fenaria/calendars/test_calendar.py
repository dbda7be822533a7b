from datetime import UTC, datetime

import pytest
from django.core import mail
from django.urls import reverse
from icalendar import Calendar

from campaigns.models import Campaign
from campaigns.people.services.leaving import remove
from campaigns.sessions.planning import ical
from campaigns.sessions.planning.selectors import agenda_for
from campaigns.sessions.planning.services.plan import add_line
from campaigns.table.services.attendance import set_attendance
from fenaria.accounts.models import User
from fenaria.accounts.services import absorb, sign_out_everywhere
from fenaria.calendars import reminders
from fenaria.calendars.models import CalendarFeed
from fenaria.calendars.reminders import send_what_is_due
from fenaria.discord.services import connect
from tests.campaigns.sessions.planning import SAVE, plan, say, undo
from tests.cast import Person, Table
from tests.fenaria.discord.mock import MockDiscord

pytestmark = pytest.mark.usefixtures("clock")


def subscribe(person):
    page = person.get(reverse("calendar")).press("Make my calendar link")
    return page.select_one("#feed-link")["value"]


def events(person, address):
    page = person.get(address)
    assert page.response["Content-Type"] == "text/calendar; charset=utf-8"
    return sorted(Calendar.from_ical(page.html).walk("VEVENT"), key=lambda each: each.start)


def ask_for_mail(person, name, **more):
    User.objects.filter(id=person.user.id).update(
        email=f"{name}@example.org", email_verified=True, **more
    )
    assert person.post(reverse("ask_for_mail")).status == 200


def test_a_feed_has_the_dates_of_my_campaigns_as_text_and_no_secret(table, visitor):
    title = "Salt; and, \\ BEGIN:VEVENT é"
    plan(table, repeat_weeks=1, until="2027-03-19", title=title, place="Inn\r\nATTENDEE:x")
    plan(table, date1="2027-04-01", date2="2027-04-02")
    plan(Table(name="Not mine"))
    add_line(table.referee.member, "The ferryman lies")
    link = subscribe(table.referee)
    found = events(visitor, link)
    assert [each.start for each in found] == [
        datetime(2027, 3, day, hour, 30, tzinfo=UTC) for day, hour in ((6, 0), (13, 0), (19, 23))
    ]
    assert (found[0]["summary"], found[0]["location"]) == (f"Salt Road: {title}", "Inn ATTENDEE:x")
    assert len({each["uid"] for each in found}) == 3
    assert "ferryman" not in visitor.get(link).html
    assert events(table.spectator, table.url("download_sessions")) == found
    assert events(table.ana, reverse("download_calendar")) == found


def test_a_moved_session_stays_one_event(table, visitor, clock):
    planned, link = plan(table), subscribe(table.ana)
    (before,) = events(visitor, link)
    clock("2027-03-02 12:00")
    table.referee.get(table.url("change_planned", planned)).press(SAVE, date1="2027-03-06")
    (after,) = events(visitor, link)
    assert (after["uid"], after.start.day) == (before["uid"], 7)
    assert after["sequence"] > before["sequence"]


def days_listed(table):
    """In UTC, where a Friday evening in New York is on Saturday."""
    return [each.start.day for each in events(table.ana, reverse("download_calendar"))]


@pytest.mark.parametrize("now", ["2027-03-13 05:00", "2027-03-15 12:00"])
@pytest.mark.parametrize(("weeks", "to_come"), [(1, [17, 24]), (0, [17])])
def test_a_changed_series_keeps_the_evenings_that_were_played(table, clock, now, weeks, to_come):
    planned = plan(table, repeat_weeks=1, until="2027-03-26", place="Inn")
    clock(now)
    form = table.referee.get(table.url("change_planned", planned))
    form.press(SAVE, date1="2027-03-17", repeat_weeks=weeks, place="Mill")
    assert days_listed(table) == [6, 13, *to_come]
    places = [each["location"] for each in events(table.ana, reverse("download_calendar"))]
    assert places[:3] == ["Inn", "Inn", "Mill"]
    undo(table)
    assert days_listed(table) == [6, 13, 19, 26]


def test_a_series_that_is_called_off_keeps_the_evenings_that_were_played(table, clock):
    planned = plan(table, repeat_weeks=1)
    clock("2027-03-15 12:00")
    table.referee.post(table.url("call_off", planned))
    assert (days_listed(table), agenda_for(table.campaign).sessions) == ([6, 13], [])


@pytest.mark.parametrize(("now", "played"), [("03-06 05:00", [6]), ("03-13 05:00", [6, 13])])
def test_a_series_that_is_called_off_on_the_way_home_keeps_that_evening(table, clock, now, played):
    planned = plan(table, repeat_weeks=1)
    clock(f"2027-{now}")
    table.referee.post(table.url("call_off", planned))
    assert days_listed(table) == played


def test_a_feed_keeps_the_latest_evenings_for_years(table, clock, monkeypatch):
    plan(table, repeat_weeks=1, until="2027-04-02")
    link = subscribe(table.ana)
    clock("2030-01-01 12:00")
    assert [each.start.day for each in events(table.ana, link)] == [6, 13, 19, 26, 2]
    monkeypatch.setattr(ical, "MOST_PAST", 2)
    assert [each.start.day for each in events(table.ana, link)] == [26, 2]


def test_an_archived_campaign_keeps_the_evenings_that_were_played(prepared, clock):
    plan(prepared, repeat_weeks=1)
    clock("2027-03-13 04:00")
    prepared.award({prepared.brisa: 1})
    Campaign.objects.update(archived=True)
    clock("2027-03-29 12:00")
    assert days_listed(prepared) == [6, 13]


def test_a_feed_ends_with_its_link_a_lost_phone_or_a_removal(table, visitor):
    plan(table)
    link = subscribe(table.ana)
    table.ana.get(reverse("calendar")).press("Revoke it")
    assert visitor.get(link).status == 404
    link = subscribe(table.ana)
    sign_out_everywhere(table.ana.user)
    assert visitor.get(link).status == 404

    link, account = subscribe(table.bia), Person("Bia")
    absorb(table.bia.user, account.user)
    assert CalendarFeed.objects.get().user == account.user
    assert len(events(visitor, link)) == 1
    remove(table.referee.member, table.bia.seat_id)
    assert events(visitor, link) == []


def test_mail_goes_once_to_those_who_asked_in_their_own_language_and_zone(table, settings, clock):
    settings.SENDS_MAIL = True
    planned = plan(table, place="The inn")
    assert table.ana.post(reverse("ask_for_mail")).status == 422  # a guest
    table.ana.client.cookies["zone"] = "America/Sao_Paulo"
    ask_for_mail(table.ana, "ana")
    ask_for_mail(table.bia, "bia")
    ask_for_mail(table.spectator, "sol")
    table.spectator.get(reverse("calendar")).press("Stop the emails")
    say(table.bia, table, planned, "no")
    send_what_is_due()
    assert mail.outbox == []

    for moment in ("2027-03-05 01:00", "2027-03-05 01:01", "2027-03-05 23:00"):
        clock(moment)
        send_what_is_due()
    (letter,) = mail.outbox
    assert (letter.to, letter.subject) == (
        ["ana@example.org"],
        "Salt Road: we play on Friday, March 5",
    )
    assert "21:30 your time · 19:30, New York time\n\nThe inn" in letter.body


def test_mail_that_could_not_be_sent_is_tried_again(table, settings, clock, monkeypatch):
    settings.SENDS_MAIL = True
    plan(table)
    ask_for_mail(table.ana, "ana")
    clock("2027-03-05 01:00")

    def refuse(*letter):
        raise ConnectionRefusedError

    with monkeypatch.context() as outage:
        outage.setattr(reminders, "send_mail", refuse)
        send_what_is_due()
    send_what_is_due()
    assert len(mail.outbox) == 1


def test_discord_hears_of_dates_in_each_readers_time_and_never_of_the_plan(table, clock):
    connect(table.referee.member, "https://discord.com/api/webhooks/1/token", "en")
    planned = plan(table, title="@everyone")
    say(table.ana, table, planned, "yes")
    add_line(table.referee.member, "The ferryman lies")
    discord = MockDiscord()
    discord.deliver()
    for moment in ("2027-03-05 01:00", "2027-03-05 01:01", "2027-03-05 22:00"):
        clock(moment)
        send_what_is_due()
        discord.deliver()
    when = f"<t:{int(datetime(2027, 3, 6, 0, 30, tzinfo=UTC).timestamp())}:F>"
    reminder = f"**Reminder\\: we play on {when}**\n-# \\@everyone · 1 is coming\n"
    assert discord.contents == [
        f"**A session is planned for {when}**\n-# \\@everyone\n",
        reminder,
        reminder,
    ]
    assert table.campaign.actions.latest("id").actor_name == "Fenária"


def test_a_date_that_was_just_announced_gets_no_reminder_on_its_heels(table):
    connect(table.referee.member, "https://discord.com/api/webhooks/1/token", "en")
    plan(table, date1="2027-03-01")
    send_what_is_due()
    assert table.campaign.events.latest("id").kind == "sessions.planned"


def test_as_each_evening_opens_the_table_takes_up_its_answers_once(prepared, clock):
    table = prepared
    series = plan(table, repeat_weeks=1)
    say(table.ana, table, series, "no")
    say(table.bia, table, series, "no", "2027-03-12T19:30")

    def away():
        send_what_is_due()
        return list(table.campaign.characters.filter(away=True))

    clock("2027-03-12 22:00")
    assert away() == [table.ilse]
    assert "Away tonight: Ilse Fenária ·" in table.ana.get(table.url("history"))
    set_attendance(table.referee.member, [table.brisa.id, table.ilse.id])
    assert away() == []
