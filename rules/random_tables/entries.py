import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, StringConstraints, model_validator

from rules.library import Entry
from rules.messages import Message, Plural, Text
from rules.records import NO_NUL, Key, Names, Record, unwritten

MOST_RESULTS = 1000
LONGEST_RESULT = 1000
MOST_LINKS = 10  # in one result
HEAVIEST = 10_000
D66 = "d66"  # two dice, read as tens and units
DICE = r"^(d66|([1-9][0-9]?)?d[1-9][0-9]{0,3})?$"
LINK = re.compile(r"\[\[([0-9])\]\]")


class Result(Record):
    """One line of a table. In its text, `[[0]]` stands for the first of its `entries`."""

    text: Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_RESULT, pattern=NO_NUL)]
    weight: Annotated[int, Field(ge=1, le=HEAVIEST)] = unwritten(1)
    entries: Annotated[tuple[Key, ...], Field(max_length=MOST_LINKS)] = unwritten(())

    @model_validator(mode="after")
    def _links_lead_somewhere(self) -> Self:
        if any(int(place) >= len(self.entries) for place in LINK.findall(self.text)):
            raise ValueError("a link has no entry")
        return self

    def words(self, names: Names) -> Text:
        if not self.entries:
            return self.text
        pieces = LINK.split(self.text)  # text and links, alternating
        return joined(
            [
                names.name(self.entries[int(each)]) if n % 2 else each
                for n, each in enumerate(pieces)
            ]
        )

    def without(self, keys: Collection[str]) -> Self:
        kept = [key for key in self.entries if key not in keys]

        def relinked(link: re.Match[str]) -> str:
            key = self.entries[int(link[1])]
            return f"[[{kept.index(key)}]]" if key in kept else "…"

        return self.replace(text=LINK.sub(relinked, self.text), entries=kept)


def joined(pieces: Sequence[Text]) -> Text:
    """One text, in which each piece is still worded for its reader."""
    named = {f"n{place}": piece for place, piece in enumerate(pieces)}
    wording = "".join(f"{{{name}}}" for name in named)
    return Message(wording, **named) if named else ""


def count_and_sides(dice: str) -> tuple[int, int]:
    count, sides = (2, 6) if dice == D66 else dice.split("d")
    return int(count or 1), int(sides)


def numbers_on(dice: str) -> Sequence[int]:
    """Every number that these dice can give, lowest first."""
    if dice == D66:
        return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
    count, sides = count_and_sides(dice)
    return range(count, count * sides + 1)


class RandomTable(Entry):
    """With `dice`, a result's weight is how many of their numbers it takes, in order."""

    kind: ClassVar = "table"
    kind_name: ClassVar = Message("Random table")
    kind_plural: ClassVar = Message("Random tables")
    lists: ClassVar = ()

    dice: Annotated[str, StringConstraints(pattern=DICE)] = ""
    results: Annotated[tuple[Result, ...], Field(max_length=MOST_RESULTS)] = ()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.dice and len(numbers_on(self.dice)) != self.total_weight:
            raise ValueError("the results do not cover the dice")
        if self.actions:
            raise ValueError("a table has no actions")
        return self

    @property
    def total_weight(self) -> int:
        return sum(result.weight for result in self.results)

    @property
    def numbers(self) -> Sequence[int]:
        return numbers_on(self.dice) if self.dice else range(1, self.total_weight + 1)

    def ranges(self) -> Iterator[tuple[int, int, Result]]:
        """Each result, after the first and the last number that give it."""
        numbers, place = self.numbers, 0
        for result in self.results:
            yield numbers[place], numbers[place + result.weight - 1], result
            place += result.weight

    def own_rules(self, names: Names) -> list[Text]:
        return [
            Message("{name}: {reason}", name=span(first, last), reason=result.words(names))
            for first, last, result in self.ranges()
        ]

    def facts(self) -> list[Text]:
        size = Plural("{n} result", "{n} results", len(self.results))
        return [self.dice or f"d{self.total_weight}", size] if self.results else []

    @cached_property
    def _mentions(self) -> set[str]:
        return {key for result in self.results for key in result.entries}

    def without(self, keys: Collection[str]) -> Self:
        """Its results keep their places, so that the odds stay as they were."""
        return self.replace(results=[result.without(keys) for result in self.results])


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
