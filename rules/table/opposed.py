"""Opposed tests: everyone rolls once, and each is measured against each of the other side."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.messages import Message, Text

Rank = tuple[int, ...]  # how good a roll is, in a game's own terms: the higher wins
Spread = Mapping[Rank, Fraction]  # the chance of each


class Standing(NamedTuple):
    """How one roll fared against the other side's."""

    beaten: int
    tied: int
    others: int

    @property
    def outcome(self) -> str:
        """A success if it beat every opponent, a tie if it lost to none, or else a failure."""
        if self.beaten == self.others:
            return "success"
        return "tie" if self.beaten + self.tied == self.others else "failure"

    def describe(self) -> Text:
        if self.outcome == "success":
            return Message("Wins")
        if self.outcome == "tie":
            return Message("Tie: the referee decides")
        if not self.beaten:
            return Message("Loses")
        return Message("Beats {n} of {most}", n=self.beaten, most=self.others)


def standing(mine: Rank, others: Sequence[Rank], *, wins_ties: bool | None) -> Standing:
    """With `wins_ties` None, a tie is left for the referee."""
    beaten, tied = sum(mine > each for each in others), others.count(mine)
    if wins_ties is None:
        return Standing(beaten, tied, len(others))
    return Standing(beaten + tied * wins_ties, 0, len(others))


def chance_to_win(mine: Spread, others: Iterable[Spread], *, wins_ties: bool | None) -> Fraction:
    """The chance that `mine` beats every one of the others."""
    spreads = list(others)

    def beats(rank: Rank, other: Spread) -> Fraction:
        lower = (p for each, p in other.items() if each < rank or (wins_ties and each == rank))
        return sum(lower, Fraction())

    return sum(
        (p * prod(beats(rank, other) for other in spreads) for rank, p in mine.items()), Fraction()
    )
