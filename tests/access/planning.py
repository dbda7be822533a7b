from datetime import timedelta

from django.utils import timezone

from campaigns.core.versions import version_of
from campaigns.sessions.planning.details import PlannedDetails
from campaigns.sessions.planning.services.dates import plan_session
from campaigns.sessions.planning.services.plan import add_line
from campaigns.sessions.recap_notes import write_recap_note
from fenaria.calendars.services import make_feed

ROUTES = {
    "calendar_feed": "anyone",
    **dict.fromkeys(("inbox", "mark_read", "calendar", "download_calendar"), "signed in"),
    **dict.fromkeys(("make_feed", "revoke_feed", "ask_for_mail", "stop_mail"), "signed in"),
    "sessions": "spectator",
    "download_sessions": "spectator",
    "answer_date": "player",
    "write_recap_note": "player",
    "remove_recap_note": "its player",
    **dict.fromkeys(("plan_session", "change_planned", "choose_date", "call_off"), "referee"),
    **dict.fromkeys(("plan", "jot", "edit_line", "set_line_done", "move_line"), "referee"),
    **dict.fromkeys(("remove_line", "run_line", "take_up_answers"), "referee"),
}
SEEN_BY_BOTH = ("sessions", "session", "inbox")
NEVER_EMPTY = ("plan_session",)


def ids(table):
    referee, session = table.referee.member, table.award({table.brisa: 3})
    write_recap_note(table.ana.member, session.id, "We ran.", version_of(""))
    time = f"{timezone.localdate() + timedelta(days=3)}T19:30"
    return {
        "session_id": session.id,
        "note_id": session.recap_notes.get().id,
        "planned_id": plan_session(referee, PlannedDetails([time], "UTC")),
        "line_id": add_line(referee, "The toll"),
        "feed_key": make_feed(table.ana.user).key,
    }


def demo_ids(demo):
    return {
        "planned_id": demo.campaign.planned_sessions.get(repeat_weeks=2).id,
        "line_id": demo.campaign.plan_lines.exclude(target="").first().id,
        "feed_key": make_feed(demo.player.user).key,
    }
