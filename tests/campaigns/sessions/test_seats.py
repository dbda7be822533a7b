import pytest

from campaigns.core.versions import version_of
from campaigns.people.services.invitations import make_seat_link
from campaigns.people.services.seats import take_seat, undo_move
from campaigns.sessions.recap_notes import write_recap_note
from tests.campaigns.sessions.planning import plan, say

pytestmark = pytest.mark.usefixtures("clock")


def test_answers_and_recap_notes_follow_two_seats_that_are_joined_and_parted(prepared):
    table, caio = prepared, prepared.seat("Caio")
    series, session = plan(table, repeat_weeks=1), table.award({table.brisa: 1})
    first, second, third = (f"2027-03-{day}T19:30" for day in ("05", "12", "19"))
    ana, spare = table.ana.seat_id, caio.seat_id
    say(table.ana, table, series, "yes", first)
    say(table.ana, table, series, "yes", second)
    say(caio, table, series, "maybe", second)
    for person in (table.ana, caio):
        write_recap_note(person.member, session.id, "I was there", version_of(""))

    def state():
        series.refresh_from_db()
        return series.answers, list(session.recap_notes.values_list("author", flat=True))

    before = state()
    make_seat_link(table.referee.member, ana)
    move = take_seat(table.ana.member.link, caio.user)
    assert state() == ({f"{first} {ana}": "yes", f"{second} {ana}": "maybe"}, [ana, ana])
    notes = caio.get(session.get_absolute_url()).select(".recap-note form")
    assert len(notes) == 2  # each can be removed

    say(caio, table, series, "no", third)
    undo_move(table.referee.member, ana, move.id)
    assert state() == (before[0] | {f"{third} {spare}": "no"}, [ana, spare])
