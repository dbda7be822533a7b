"""Notes that the rest of the table does not read."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from campaigns.core.versions import check_version, version_of
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES, Audience, only
from campaigns.journal.events import EventKind
from campaigns.models import Member
from campaigns.world.mentions.reading import editable
from campaigns.world.services.mentions import store_mentions
from characters.access import editable_character
from characters.models import Character
from rules.messages import Message

LONGEST_NOTES = 20_000

NOTES_CHANGED = EventKind("build.notes_changed", "{notes} on {name} changed")


@dataclass(frozen=True)
class Notebook:
    field: str  # of `Character`; also the name of the route that saves it
    title: Message
    readers: Message
    referees_only: bool

    def audience(self, character: Character) -> Audience:
        return REFEREES if self.referees_only else only(character.player_id)

    def open_to(self, member: Member, character: Character) -> bool:
        if self.referees_only and member.campaign.personal:
            return False
        return member.plays and self.audience(character).visible_to(member)

    def text(self, character: Character) -> str:
        written: str = getattr(character, self.field)
        return written

    def version(self, character: Character) -> str:
        return version_of(self.text(character))


PRIVATE = Notebook(
    "private_notes",
    Message("Private notes"),
    Message("Only this character's player and the referee see these."),
    referees_only=False,
)
REFEREE = Notebook(
    "referee_notes",
    Message("The referee's notes"),
    Message("No player sees these."),
    referees_only=True,
)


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
