"""A number that can show how it was reached."""

from typing import NamedTuple

from rules.messages import Message, Text

BOUGHT = Message("from points spent")
SET_BY_REFEREE = Message("set by the referee")


def floor_of(least: int) -> Message:
    return Message("as it cannot go below {n}", n=least)


class Part(NamedTuple):
    amount: int
    source: Text


class Value:
    """A number, and the parts that sum to it."""

    __slots__ = ("_parts", "total")

    def __init__(self, amount: int, source: Text) -> None:
        self.total = amount
        self._parts = [(amount, source)]  # most are never shown, and a bare tuple is cheaper

    @property
    def parts(self) -> list[Part]:
        return [Part(*each) for each in self._parts]

    @property
    def terms(self) -> tuple[tuple[int, Text], ...]:
        """Its parts as a tuple, so that two values can be compared."""
        return tuple(self._parts)

    def add(self, amount: int, source: Text, *, even_0: bool = False) -> None:
        if amount or even_0:
            self.total += amount
            self._parts.append((amount, source))

    def become(self, total: int, source: Text) -> None:
        self.add(total - self.total, source)

    def keep_within(self, least: int, most: int) -> None:
        if self.total < least:
            self.become(least, floor_of(least))
        elif self.total > most:
            self.become(most, Message("as it cannot go above {n}", n=most))

    def copy(self) -> "Value":
        twin = Value(self.total, "")
        twin._parts = list(self._parts)
        return twin
