from datetime import timedelta

from django.utils import timezone

from campaigns.core.versions import version_of
from campaigns.sessions.planning.details import PlannedDetails
from campaigns.sessions.planning.lines import Kind
from campaigns.sessions.planning.occurrences import time_key
from campaigns.sessions.planning.services.answers import answer
from campaigns.sessions.planning.services.dates import plan_session
from campaigns.sessions.planning.services.plan import add_line, set_done
from campaigns.sessions.recap_notes import write_recap_note
from fenaria.calendars.services import make_feed

MARKUP = "\"'><i data-planted>"


def plant(table):
    referee, session_id = table.referee.member, table.ids["session_id"][0]
    time = time_key(timezone.now().replace(tzinfo=None) + timedelta(hours=12))
    planned = plan_session(referee, PlannedDetails([time], "UTC", f"Ford{MARKUP}", f"Inn{MARKUP}"))
    answer(table.bia.member, planned, time, "no")

    ambush = table.ids["encounter_id"][0]
    step = add_line(referee, f"{table.secret('plan line')}{MARKUP}", Kind.ENCOUNTER, ambush)
    note = add_line(
        referee, f"{table.secret('jotted note')} [[{table.secret('jotted page')}]]", Kind.NOTE
    )
    filed = add_line(referee, table.secret("filed line"))
    set_done(referee, filed, done=True)
    table.campaign.plan_lines.filter(id=filed).update(session=session_id)

    hidden = table.secret("page in a recap note")
    page = table.campaign.pages.create(title=hidden)
    write_recap_note(referee, session_id, f"{MARKUP} [[{page.title}]]", version_of(""))
    write_recap_note(table.ana.member, session_id, MARKUP, version_of(""))

    table.ana.user.email_verified = True  # which is saved with her address
    table.ids |= {
        "planned_id": [planned],
        "line_id": [step, note],
        "note_id": list(table.campaign.recap_notes.values_list("id", flat=True)),
        "feed_key": [table.private(make_feed(table.ana.user).key, table.ana)],
    }
