"""What every game's NPCs and stored fights have in common."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from rules.bearers import Bearer
from rules.library import Library
from rules.messages import Message, Text, listed
from rules.records import BOOK_KEYS, Emblem, Key, Name, Names, Prose, Record, Score, unwritten

Seen = Literal["hidden", "shown", "revealed"]  # revealed: its numbers too
Side = Literal["foe", "ally"]
SIDES = {"foe": Message("Foe"), "ally": Message("Ally")}

MOST_HELD = 50
MOST_SCORES = 100


class BaseNpc(Record):
    """An NPC as a bestiary keeps it."""

    name: Annotated[Name, Field(min_length=1)]
    emblem: Emblem = unwritten("")  # empty means the usual one
    side: Side = unwritten("foe")
    holds: Annotated[tuple[Key, ...], Field(max_length=MOST_HELD)] = unwritten(())  # as if equipped
    # Outright numbers, for values that its game gives no field of their own.
    scores: Annotated[dict[Key, Score], Field(max_length=MOST_SCORES)] = unwritten({})
    notes: Prose = ""

    @classmethod
    def from_companion(cls, companion: Any, name: str) -> Self:
        """A companion is an ally, whose entry has the fields of its game's NPCs."""
        shared = {key: value for key, value in companion if key in cls.model_fields}
        scores = {row.value: row.amount for row in companion.scores}
        holds = (companion.key, *companion.holds)
        own = {"name": name or companion.name, "side": "ally", "scores": scores, "holds": holds}
        return cls(**shared | own)

    def bearer(self, vitals: Any, library: Library, house_rules: Any) -> Bearer:
        raise NotImplementedError

    def summary(self) -> Text:
        """Its main numbers, in one line."""
        raise NotImplementedError

    def described(self, names: Names) -> dict[Text, Text]:
        """The NPC's fields as text, by their labels."""
        return {
            Message("Name"): self.name,
            Message("Emblem"): self.emblem,
            Message("Side"): SIDES[self.side],
            Message("It has"): listed(map(names.name, self.holds)),
            **{names.label(key): str(number) for key, number in self.scores.items()},
            Message("Notes"): self.notes,
        }

    def differences(self, other: "BaseNpc", names: Names) -> list[tuple[Text, Text, Text]]:
        mine, theirs = self.described(names), other.described(names)
        return [(label, mine.get(label, ""), theirs.get(label, "")) for label in mine | theirs]

    @property
    def entries(self) -> tuple[str, ...]:
        """The keys of all that it was given."""
        return self.holds

    def uses(self) -> set[str]:
        """The keys of the library entries that it needs."""
        return {*self.entries, *self.scores.keys() - BOOK_KEYS}


class BaseFight(Record):
    """A fight as it is stored."""

    def uses_by_npc(self) -> list[tuple[Text, set[str]]]:
        """Each NPC's name, with the keys of the library entries that it needs."""
        return []


def numbered(name: str, number: int) -> str:
    return f"{name} {number}" if number else name


def next_numbers(name: str, count: int, taken: Iterable[str]) -> Sequence[int]:
    """Numbers for new NPCs, following on from the names that are taken. 0 means no number.

    Leave out of `taken` whoever players have never seen, or a gap would give them away.
    """
    namesake = re.compile(re.escape(name) + "(?: ([0-9]{1,8}))?")
    used = [int(match[1] or 1) for each in taken if (match := namesake.fullmatch(each))]
    if count == 1 and not used:
        return [0]
    first = max(used, default=0) + 1
    return range(first, first + count)
