"""Planning a session, and a person's calendar."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from fenaria.calendars.models import CalendarFeed
from fenaria.inbox.models import InboxMark
from tests.benchmarks.scenarios.steps import press, unnamed, visit
from tests.benchmarks.wire import Job
from tests.cast import Person


def a_date(world):
    day = timezone.localdate() + timedelta(days=1)
    yield press(world.referee, world.url("plan_session"), "plan_session", date1=str(day))
    yield unnamed(press(world.referee, world.url("sessions"), "call_off"))


def following_answers(world):
    sessions, table = world.url("sessions"), world.pages["table"]
    yield unnamed(press(world.player, sessions, "answer_date", reply="no"))
    yield Job("", world.referee, world.url("set_here", world.hero), {"here": "1"}, table)
    yield Job("POST take_up_answers", world.referee, world.url("take_up_answers"), {}, table)


def a_calendar(world):
    player, page = world.player, reverse("calendar")
    feed = CalendarFeed.objects.get(user__seats__characters=world.hero)
    yield visit(Person(), feed.get_absolute_url())
    yield press(player, page, "revoke_feed")
    yield press(player, page, "make_feed")


def an_inbox(world):
    InboxMark.objects.all().delete()
    yield press(world.player, reverse("inbox"), "mark_read")
