"""Counters, such as Wounds."""

from typing import Annotated

from pydantic import Field

from rules.messages import Message, Refusal
from rules.records import MAX_SCORE, Name, Record, Score
from rules.terms import fold

MOST_TALLIES = 100


class Tally(Record):
    name: Annotated[Name, Field(min_length=1)]
    count: Score


Tallies = Annotated[tuple[Tally, ...], Field(max_length=MOST_TALLIES)]


def find(tallies: Tallies, name: str) -> Tally | None:
    return next((tally for tally in tallies if fold(tally.name) == fold(name)), None)


def counted(tallies: Tallies, name: str, change: int) -> Tallies:
    """The tallies, with the named tally raised or lowered. A new name starts from 0."""
    old = find(tallies, name)
    had = old.count if old else 0
    if not 0 <= had + change <= MAX_SCORE:
        message = Message(
            "{name} is at {n}, and must stay from 0 to {most}.", name=name, n=had, most=MAX_SCORE
        )
        raise Refusal(message, "change")
    if old:
        return tuple(old.replace(count=had + change) if each is old else each for each in tallies)
    if len(tallies) >= MOST_TALLIES:
        raise Refusal(Message("This list holds at most {n} lines.", n=MOST_TALLIES), "name")
    return (*tallies, Tally(name=name, count=change))


def without(tallies: Tallies, name: str) -> Tallies:
    old = find(tallies, name)
    return tuple(tally for tally in tallies if tally is not old)
