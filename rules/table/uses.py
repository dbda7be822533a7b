"""One use of an action: what its user chose, and how its roll is judged."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.actions import Action
from rules.amounts import MARGIN, Amount, Name, Read, Throw, Worked, names_in, work_out
from rules.bearers import Bearer, Usable
from rules.dice import check_faces
from rules.indexes import Hand
from rules.messages import Message, Refusal, Text
from rules.outcomes import Result
from rules.records import Record, Signed, answers_in
from rules.table.actors import Actor
from rules.table.happenings import Note, amount_note
from rules.vitals import NEW_TIMER, Timer
from rules.whens import Comparison

Faces = dict[str, list[tuple[int, ...]]]  # each throw for an action's amounts, by its purpose


def names_any(record: Record, wanted: Callable[[Name], bool]) -> bool:
    amounts = (answer for ask, answer in answers_in(record) if ask.amount is not None)
    return any(wanted(name) for amount in amounts for name in names_in(amount))


class Choices(Record):
    targets: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    modifier: Signed = 0
    dice: Annotated[str, Field(max_length=1000)] = ""  # real ones, as they were typed


NO_CHOICES = Choices()


class Switch(NamedTuple):
    key: str
    title: Text
    hidden: bool
    who: str  # the roller, or one of the targets


def switch_key(name: str, target: Actor | None = None) -> str:
    return f"{target.id}/switch:{name}" if target else f"switch:{name}"


class Thrown(NamedTuple):
    label: Text
    number: int
    sides: int


class TypedDice:
    """Real dice, handed out in order. A number pad has no space, so "25" may be 2 and 5."""

    def __init__(self, typed: str = "") -> None:
        if not re.fullmatch(r"[0-9\s,.;/+]*", typed):
            raise Refusal(Message("Enter the faces as numbers, such as 5 8 1."), "dice")
        self.left = re.findall("[0-9]+", typed)

    def take(self, number: int, sides: int) -> tuple[int, ...]:
        faces = tuple(self._next(sides) for _ in range(number))
        check_faces(faces, number, sides, "dice")
        return faces

    def _next(self, sides: int) -> int:
        if not self.left:
            return 0
        group = self.left.pop(0)
        if sides <= 10:
            length = 2 if sides == 10 and group.startswith("10") else 1
            group, rest = group[:length], group[length:]
            self.left[:0] = [rest] if rest else []
        return 10 if (sides, group) == (10, "0") else int(group)  # a d10 shows 0 for ten


class Verdict(NamedTuple):
    """How a roll went. Success is always the actor's, even when the target rolled."""

    success: bool
    extreme: bool = False  # automatic, perfect or critical
    margin: int = 0

    def is_a(self, result: Result) -> bool:
        if result in ("best", "worst") and not self.extreme:
            return False
        return result == "always" or self.success == (result in ("success", "best"))


@dataclass(eq=False)
class Use:
    """An action being carried out: by whom, why, on whom, and with which dice."""

    actor: Actor
    usable: Usable
    by: Literal["will", "trigger", "tick", "ending", "ending_test"] = "will"
    choices: Choices = NO_CHOICES
    targets: Sequence[Actor] = ()
    hand: Hand | None = None  # if it is made with a weapon
    divisor: int = 1  # of its damage, as in a grab
    # From whatever set it off:
    other: Actor | None = None
    margin: int | None = None
    dealt: int | None = None
    timer: Timer | None = None  # of a condition, which may have ended since
    in_trigger: bool = False  # so it sets off no other
    faces: Faces = field(default_factory=dict)

    @property
    def action(self) -> Action:
        return self.usable.action

    @property
    def title(self) -> Text:
        """Its name, which hides a hidden entry's unless the library is the referee's."""
        return self.usable.held.title if self._names_hidden_entry else self.usable.title

    @property
    def _names_hidden_entry(self) -> bool:
        return self.usable.held.entry.hidden and self.bearer.library.reveal

    @property
    def is_secret(self) -> bool:
        return self.usable.held.entry.hidden

    @cached_property
    def bearer(self) -> Bearer:
        """The actor as the use began. Amounts read this, so paying a cost changes none."""
        bearer = self.actor.bearer
        if self.timer is None:
            return bearer
        timers = bearer.vitals.timers | {self.usable.held.entry.key: self.timer}
        return bearer.with_vitals(bearer.vitals.replace(timers=timers))

    @property
    def stacks(self) -> int:
        return self.bearer.stacks(self.usable.held.entry.key) if self.by == "tick" else 1

    @property
    def cause(self) -> Note:
        """A note that names this action, to go beside whatever it did."""
        named = Note(self.title, (self.actor.id,) if self.actor.hidden else ())
        return Note(self.usable.held.title, (), named, secret=True) if self.is_secret else named

    def reads_npc_numbers(self, row: Record) -> bool:
        """Whether the row reads what its condition remembers of an NPC who put it on."""
        if not self.bearer.vitals.timers.get(self.usable.held.entry.key, NEW_TIMER).by_npc:
            return False
        return names_any(
            row, lambda name: name.whose == "caster" or (name.key == MARGIN and self.margin is None)
        )

    def reader(self, target: Actor | None, margin: int | None = None, dealt: int = 0) -> Read:
        return self.bearer.reader(
            self.usable.held,
            target=target.bearer if target else None,
            margin=self.margin if margin is None else margin,
            dealt=dealt if self.dealt is None else self.dealt,
        )

    def total(self, amount: Amount, target: Actor | None = None) -> int:
        """The value of an amount that has no dice."""
        return amount if isinstance(amount, int) else work_out(amount, self.reader(target)).total

    def holds(self, comparison: Comparison | None, read: Read, throw: Throw | None = None) -> bool:
        if comparison is None:
            return True
        sides = (work_out(each, read, throw).total for each in (comparison.left, comparison.right))
        return comparison.holds(*sides)

    def once(self, purpose: str, throw: Throw) -> Throw:
        """A `throw` that gives the same faces each time, so that all targets share one roll."""
        thrown, asked = self.faces.setdefault(purpose, []), 0

        def again(number: int, sides: int) -> Sequence[int]:
            nonlocal asked
            asked += 1
            kept = thrown[asked - 1] if asked <= len(thrown) else ()
            if len(kept) != number or any(face > sides for face in kept):
                thrown[asked - 1 :] = [tuple(throw(number, sides))]
            return thrown[asked - 1]

        return again

    def note(self, row: Record, worked: Worked, *about: Actor) -> Note:
        ids, secret = (each.id for each in about), self.is_secret or self.reads_npc_numbers(row)
        return amount_note(worked, self.bearer.library, *ids, secret=secret)


class Contest(ABC):
    """The roll of one use, under a game's own dice."""

    is_attack = False  # then a success is a hit

    @abstractmethod
    def terms(self, target: Actor) -> object:
        """A value that changes with anything that could change the result."""

    @abstractmethod
    def describe(self, target: Actor) -> Text:
        """The actor's side of the roll, in words."""

    @abstractmethod
    def dice(self, targets: Sequence[Actor]) -> list[Thrown]: ...

    @abstractmethod
    def odds(self, target: Actor) -> Mapping[Verdict, Fraction]: ...

    @abstractmethod
    def roll(self) -> dict[Actor, Verdict]:
        """Throws the dice for the use's targets, and tells the table how they fell."""

    def switches(self) -> list[Switch]:
        """The game's own switches, beside those in effects' "when"."""
        return []
