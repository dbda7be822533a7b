"""What a file holds of the table's talk."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from campaigns.table.talk.models import LONGEST_MESSAGE, Kind, Voice
from fenaria.transfer.files.fields import Colour, Id, Moment, Seats, with_mentions
from rules.amounts import Amount
from rules.records import Emblem, Key, Name, Record

Number = Annotated[int, Field(ge=1, le=1_000_000_000)]


class MessageExport(Record):
    """Something said, rolled or drawn. Referees read a secret one too, unless it is a whisper."""

    author_id: Id | None = None
    author_name: Name = ""
    at: Moment
    kind: Kind = Kind.SPEECH
    text: Annotated[str, with_mentions(LONGEST_MESSAGE)] = ""
    revised: bool = False
    withdrawn: bool = False
    voice: Voice = Voice.SELF
    speaker: Annotated[str, StringConstraints(max_length=100)] = ""
    character_id: Id | Literal[""] = ""
    emblem: Emblem = ""
    colour: Colour = ""
    secret: bool = False
    whisper: bool = False
    readers: Seats = ()
    amount: Literal[""] | Amount = ""
    dice: Annotated[tuple[tuple[Number, Number], ...], Field(max_length=10_000)] = ()
    total: int | None = None
    table: Name = ""
    table_hidden: bool = False
    items: Annotated[tuple[tuple[Key, Number], ...], Field(max_length=1000)] = ()
    stashed: bool = False

    @model_validator(mode="after")
    def is_whole(self) -> Self:
        if self.kind == Kind.ROLL and (self.amount == "" or self.total is None):
            raise ValueError("a roll has an amount and a total")
        if any(face > sides for face, sides in self.dice):
            raise ValueError("a die shows one of its faces")
        if self.whisper and not self.secret:
            raise ValueError("a whisper is secret")
        return self
