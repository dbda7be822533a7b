"""What play has done to somebody: a character, an NPC or a companion, in either game."""

from typing import Annotated, Generic, TypeVar

from pydantic import Field

from rules.costs import Period
from rules.durations import SECONDS, Ending
from rules.records import BOOK_KEYS, MAX_TOTAL, Key, Name, Record, unwritten

MOST_CONDITIONS = 50
MOST_STACKS = 20
MOST_COMPANIONS = 20
MOST_USED = 500

Count = Annotated[int, Field(ge=0, le=MAX_TOTAL)]
Total = Annotated[int, Field(ge=-MAX_TOTAL, le=MAX_TOTAL)]


class Timer(Record):
    """What a condition that is on has left, and what it remembers."""

    stacks: Annotated[int, Field(ge=1, le=MOST_STACKS)] = 1
    turns: Count | None = None
    seconds: Count | None = None
    until: Annotated[tuple[Ending, ...], Field(max_length=6)] = ()
    elapsed: Count = 0  # seconds of game time towards its next tick
    counting: bool = False  # its bearer's present turn began with it on
    late: bool = unwritten(False)  # it came on while its bearer's turn, once begun, was put off
    by_npc: bool = unwritten(False)  # whose numbers these are:
    margin: Count = 0
    caster: Annotated[dict[Key, Total], Field(max_length=500)] = {}  # the values that it reads

    @property
    def remembers(self) -> object:
        """The parts of the timer that an effect can read."""
        return self.stacks, self.margin, self.caster

    @property
    def runs_out(self) -> bool:
        return self.turns is not None or self.seconds is not None

    @property
    def has_run_out(self) -> bool:
        return 0 in (self.turns, self.seconds)

    def after(self, seconds: int) -> "Timer":
        turns = seconds // SECONDS["rounds"]
        return self.replace(
            turns=self.turns and max(0, self.turns - turns),
            seconds=self.seconds and max(0, self.seconds - seconds),
            elapsed=self.elapsed + seconds,
            counting=False,
            late=False,
        )


NEW_TIMER = Timer()  # what a condition has when no timer is stored for it


class Used(Record):
    """How often one of an entry's actions has been used since its uses last came back."""

    entry: Key
    action: Annotated[int, Field(ge=0, le=100)]  # its position
    per: Period
    times: Count = 1


AllUsed = Annotated[tuple[Used, ...], Field(max_length=MOST_USED)]


class Vitals(Record):
    conditions: Annotated[tuple[Key, ...], Field(max_length=MOST_CONDITIONS)] = ()  # oldest first
    timers: Annotated[dict[Key, Timer], Field(max_length=5000)] = {}
    # Each resource's distance from its start, so that a changed maximum refills nothing.
    spent: Annotated[dict[Key, Count], Field(max_length=5000)] = {}
    used: AllUsed = ()
    # The conditions whose ending test is owed, and the game time that waits for the tests.
    ending_tests: Annotated[tuple[Key, ...], Field(max_length=MOST_CONDITIONS)] = unwritten(())
    paused: Count = unwritten(0)  # seconds
    resting: bool = unwritten(False)  # those seconds are the end of a rest

    @property
    def is_paused(self) -> bool:
        return self.paused > 0 or self.resting

    @property
    def waits(self) -> bool:
        """Whether its bearer owes a test."""
        return bool(self.ending_tests)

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
