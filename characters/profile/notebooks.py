"""A character's two sets of notes, and who reads each."""

from dataclasses import dataclass

from campaigns.core.versions import version_of
from campaigns.journal.audiences import REFEREES, Audience, only
from campaigns.models import Member
from characters.models import Character
from rules.messages import Message

LONGEST_NOTES = 20_000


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
