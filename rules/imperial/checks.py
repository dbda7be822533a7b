"""A pool of dice against a difficulty: what a roll comes to, and the exact odds beforehand."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.dice import check_faces
from rules.imperial.values import HIGHEST
from rules.messages import Message, Plural, Text
from rules.records import Key, Record, unwritten

Outcome = Literal["success", "failure", "critical", "compound"]

OUTCOMES: dict[Outcome, Message] = {
    "success": Message("Success"),
    "failure": Message("Failure"),
    "critical": Message("Critical failure"),
    "compound": Message("Compound failure"),
}
SIDES = (2, 3, 4, 6, 8, 10)  # by rank; each higher rank adds 1 to every d10
COMPOUND_ONES = 3
HARDEST = 20

Count = Annotated[int, Field(ge=1, le=HIGHEST)]
Rank = Annotated[int, Field(ge=0, le=HIGHEST)]
Difficulty = Annotated[int, Field(ge=1, le=HARDEST)]


class Dice(NamedTuple):
    number: int
    rank: int

    @property
    def sides(self) -> int:
        return SIDES[self.rank - self.bonus]

    @property
    def bonus(self) -> int:
        return max(0, self.rank - len(SIDES) + 1)

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"+{self.bonus}" if self.bonus else "")


class Check(Record):
    attribute: Count
    rank: Rank
    difficulty: Difficulty
    needed: Count
    beat_difficulty: bool = False
    beat_successes: bool = False
    opposed: bool = unwritten(False)  # so its successes are measured against another's

    @property
    def dice(self) -> Dice:
        return Dice(self.attribute, self.rank)

    def succeeds(self, face: int) -> bool:
        return face + self.dice.bonus >= self.difficulty + self.beat_difficulty

    @property
    def to_pass(self) -> int:
        return self.needed + self.beat_successes

    def outcome(self, successes: int, ones: int) -> Outcome:
        return "success" if successes >= self.to_pass else self.failure(ones)

    def failure(self, ones: int) -> Outcome:
        return "compound" if ones >= COMPOUND_ONES else "critical" if ones else "failure"

    def ways(self) -> Counter[tuple[int, int]]:
        """How many throws give each number of successes and of ones."""
        number, sides = self.dice.number, self.dice.sides
        good = sum(map(self.succeeds, range(2, sides + 1)))
        bad = sides - 1 - good
        ways: Counter[tuple[int, int]] = Counter()
        for ones in range(number + 1):
            rest = number - ones
            for hits in range(rest + 1):
                places = comb(number, ones) * comb(rest, hits)
                successes = hits + ones * self.succeeds(1)
                ways[successes, ones] += places * good**hits * bad ** (rest - hits)
        return +ways

    def odds(self) -> dict[Outcome, Fraction]:
        odds, throws = dict.fromkeys(OUTCOMES, Fraction(0)), self.dice.sides**self.dice.number
        for count, ways in self.ways().items():
            odds[self.outcome(*count)] += Fraction(ways, throws)
        return odds

    def spread(self) -> dict[tuple[int, ...], Fraction]:
        """The chance of each number of successes, which is all that an opposed check compares."""
        ways: Counter[tuple[int, ...]] = Counter()
        for (successes, _), n in self.ways().items():
            ways[successes,] += n
        return {rank: Fraction(n, ways.total()) for rank, n in ways.items()}

    def read_faces(self, typed: str) -> tuple[int, ...]:
        """Real dice as people type them. A number pad has no space, and a d10 shows 0 for ten.

        So "5103" is 5, 10 and 3 for three dice, and 5, 1, 10 and 3 for four.
        """
        groups = re.findall("[0-9]+", typed)
        has_zero = self.dice.sides == 10
        spare_digits = sum(map(len, groups)) - self.dice.number
        faces: list[int] = []
        for group in groups:
            for part in re.findall("10|[0-9]", group):
                stands_alone = group == part and len(groups) > 1
                if part == "10" and has_zero and spare_digits <= 0 and not stands_alone:
                    faces += [1, 10]
                else:
                    spare_digits -= len(part) - 1
                    faces.append(10 if part == "0" and has_zero else int(part))
        return tuple(faces)

    def rolled(self, faces: Sequence[int]) -> "Roll":
        check_faces(faces, self.dice.number, self.dice.sides, "faces")
        return Roll(check=self, faces=tuple(faces))

    def describe(self) -> Message:
        if self.opposed:
            least = self.difficulty + self.beat_difficulty
            return Message("{dice}, counting {n} or more", dice=str(self.dice), n=least)
        if self.beat_difficulty:
            return Plural(
                "{dice} to beat difficulty {difficulty}, needing {n} success",
                "{dice} to beat difficulty {difficulty}, needing {n} successes",
                self.to_pass,
                dice=str(self.dice),
                difficulty=self.difficulty,
            )
        return Plural(
            "{dice} at difficulty {difficulty}, needing {n} success",
            "{dice} at difficulty {difficulty}, needing {n} successes",
            self.to_pass,
            dice=str(self.dice),
            difficulty=self.difficulty,
        )


class Roll(Record):
    check: Check
    faces: Annotated[tuple[Count, ...], Field(max_length=HIGHEST)]

    @property
    def successes(self) -> int:
        return sum(map(self.check.succeeds, self.faces))

    @property
    def count(self) -> tuple[int, int]:
        """How many dice succeeded, and how many show a 1."""
        return self.successes, self.faces.count(1)

    @property
    def outcome(self) -> Outcome:
        return self.check.outcome(*self.count)

    @property
    def passed_or_failed(self) -> Literal["success", "failure"]:
        return "success" if self.outcome == "success" else "failure"

    @property
    def verdict(self) -> Message:
        if self.check.opposed:
            return Plural("{n} success", "{n} successes", self.successes)
        return OUTCOMES[self.outcome]

    @property
    def dice(self) -> tuple[tuple[int, int], ...]:
        """Each face, with its die's sides."""
        return tuple((face, self.check.dice.sides) for face in self.faces)

    def tally(self) -> Message:
        """The working, beside a heading that gives the terms."""
        return self._counted(str(self.check.dice))

    def working(self) -> Message:
        return self._counted(self.check.describe())

    def _counted(self, check: Text) -> Message:
        return Plural(
            "{check}: {faces} make {n} success",
            "{check}: {faces} make {n} successes",
            self.successes,
            check=check,
            faces=self.faces,
        )


class Call(Record):
    """A check as a referee sets it, for anyone's dice."""

    skill: Key
    difficulty: Difficulty = 4
    needed: Count = 1
    attribute: str = ""  # for a skill whose attribute is chosen when rolling
    penalty: Rank = 0
    opposed: bool = False

    def describe(self, skill: Text) -> Message:
        if self.opposed:
            return Message("{skill} at difficulty {n}", skill=skill, n=self.difficulty)
        return Plural(
            "{skill} at difficulty {difficulty}, needing {n} success",
            "{skill} at difficulty {difficulty}, needing {n} successes",
            self.needed,
            skill=skill,
            difficulty=self.difficulty,
        )


class SkillRoll(Record):
    skill: Key
    roll: Roll
    call: Call | None = unwritten(None)  # what was asked, before the roller's own effects
