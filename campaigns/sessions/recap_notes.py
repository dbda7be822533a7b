"""What players add to a session's recap."""

from django.core.exceptions import PermissionDenied

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.sessions.models import LONGEST_RECAP_NOTE, RecapNote
from campaigns.sessions.selectors import own_note, session_of
from campaigns.world.mentions.reading import editable
from campaigns.world.services.mentions import store_mentions
from rules.field_specs import Difference
from rules.messages import Message, Refusal

ADDED = EventKind("sessions.note_added", "{name} added a note to {session}")
EDITED = EventKind("sessions.note_edited", "{name} changed their note on {session}")
REMOVED = EventKind("sessions.note_removed", "{name}'s note on {session} was removed")


@action(Who.PLAYER)
def write_recap_note(act: Act, session_id: str, text: str, version: str) -> None:
    """Each person has one note on a session, which this replaces."""
    member, session = act.member, session_of(act.campaign, session_id)
    note = own_note(session.recap_notes.all(), member)
    before = note.text if note else ""
    stored = store_mentions(act, text, before, longest=LONGEST_RECAP_NOTE)
    if not stored:
        raise Refusal(Message("Write something first."), "text")

    def differences() -> list[Difference]:
        return [(Message("Your note"), editable(before, member), text)]

    check_version(version, before, stored, differences)
    if stored != before:
        note = note or RecapNote(campaign=act.campaign, session=session, author=member)
        note.text, note.author_name = stored, member.name
        act.save(note)
        kind = EDITED if before else ADDED
        act.log_event(kind(name=member.name, session=session.heading, id=session.id))


@action(Who.PLAYER)
def remove_recap_note(act: Act, session_id: str, note_id: str) -> None:
    session = session_of(act.campaign, session_id)
    if note := session.recap_notes.filter(id=note_id).first():
        if note.author_id != act.member.id and not act.member.is_referee:
            raise PermissionDenied(Message("Only its writer or a referee can do that."))
        act.log_event(REMOVED(name=note.author_name, session=session.heading))
        act.delete(note)
