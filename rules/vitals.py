"""What play has done to somebody: a character, an NPC or a companion, in either game."""

from typing import Annotated, Generic, TypeVar

from pydantic import Field

from rules.actions import Period
from rules.durations import Ending
from rules.records import BOOK_KEYS, MAX_TOTAL, Key, Name, Record

MOST_CONDITIONS = 50
MOST_STACKS = 20
MOST_COMPANIONS = 20

Count = Annotated[int, Field(ge=0, le=MAX_TOTAL)]
Total = Annotated[int, Field(ge=-MAX_TOTAL, le=MAX_TOTAL)]


class Timer(Record):
    """What a condition that is on has left, and what it remembers."""

    stacks: Annotated[int, Field(ge=1, le=MOST_STACKS)] = 1
    turns: Count | None = None
    seconds: Count | None = None
    until: Annotated[tuple[Ending, ...], Field(max_length=6)] = ()
    elapsed: Count = 0  # seconds of game time since it was put on
    counting: bool = False  # its bearer's present turn began with it on
    margin: Count = 0
    caster: Annotated[dict[Key, Total], Field(max_length=500)] = {}  # the values that it reads


class Used(Record):
    """How often one of an entry's actions has been used since its uses last came back."""

    entry: Key
    action: Annotated[int, Field(ge=0, le=100)]  # its position
    per: Period
    times: Count = 1


AllUsed = Annotated[tuple[Used, ...], Field(max_length=500)]


class Vitals(Record):
    conditions: Annotated[tuple[Key, ...], Field(max_length=MOST_CONDITIONS)] = ()  # oldest first
    timers: Annotated[dict[Key, Timer], Field(max_length=MOST_CONDITIONS)] = {}
    # Each resource's distance from its start, so that a changed maximum refills nothing.
    spent: Annotated[dict[Key, Count], Field(max_length=5000)] = {}
    used: AllUsed = ()

    @property
    def up(self) -> bool:
        return True

    def uses(self) -> set[str]:
        """The keys of the library entries named here."""
        return {*self.conditions, *self.spent.keys() - BOOK_KEYS, *(u.entry for u in self.used)}


V = TypeVar("V", bound=Vitals)


class Owned(Record, Generic[V]):
    """One of a character's companions."""

    id: Key
    entry: Key
    name: Name = ""  # empty means its entry's
    ridden: bool = False
    vitals: V
