"""What the tests of planning share. Their clock starts on Monday, 1 March 2027, at noon UTC."""

from datetime import UTC, datetime

from campaigns.sessions.planning.models import PlannedSession

START = datetime(2027, 3, 1, 12, tzinfo=UTC)
SAVE = "Save and tell everyone"
FRIDAY = {"date1": "2027-03-05", "time1": "19:30", "zone": "America/New_York"}


def plan(table, **typed):
    page = table.referee.get(table.url("plan_session")).press(SAVE, FRIDAY | typed)
    assert page.status == 200, page
    return PlannedSession.objects.filter(campaign=table.id).latest("changed")


def say(person, table, planned, reply, time=None):
    sent = {"time": time or planned.times[0], "reply": reply}
    return person.post(table.url("answer_date", planned), sent)


def undo(table):
    page = table.referee.get(table.url("history")).press("Undo")
    assert page.status == 200, page
