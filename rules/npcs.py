"""What every game's NPCs and stored fights have in common."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.field_specs import Difference
from rules.messages import Text
from rules.records import Name, Record

Seen = Literal["hidden", "shown", "revealed"]  # revealed: its numbers too


class BaseNpc(Record):
    """An NPC as a bestiary keeps it."""

    name: Annotated[Name, Field(min_length=1)]

    def summary(self) -> Text:
        """Its main numbers, in one line."""
        raise NotImplementedError

    def differences(self, other: "BaseNpc") -> list[Difference]:
        raise NotImplementedError

    def uses(self) -> set[str]:
        """The keys of the library entries that it needs."""
        return set()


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
