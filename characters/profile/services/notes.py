"""Notes that the rest of the table does not read."""

from django.core.exceptions import PermissionDenied

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.world.mentions.reading import editable
from campaigns.world.services.mentions import store_mentions
from characters.access import editable_character
from characters.profile.notebooks import LONGEST_NOTES, Notebook
from rules.messages import Message

NOTES_CHANGED = EventKind("build.notes_changed", "{notes} on {name} changed")


@action(Who.PLAYER)
def write_notes(act: Act, character_id: str, notebook: Notebook, typed: str, version: str) -> None:
    character = editable_character(act.member, character_id)
    if not notebook.open_to(act.member, character):
        raise PermissionDenied(Message("Only a referee can do that."))
    stored, audience = notebook.text(character), notebook.audience(character)
    text = store_mentions(act, typed, stored, audience=audience, longest=LONGEST_NOTES)
    check_version(
        version, stored, text, lambda: [(notebook.title, editable(stored, act.member), typed)]
    )
    if text != stored:
        setattr(character, notebook.field, text)
        act.save(character)
        sentence = NOTES_CHANGED(notes=notebook.title, name=character.title)
        act.log_event(sentence, subject=character.id, audience=audience)
