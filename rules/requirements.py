"""What a character needs before taking an entry. Each kind describes and checks itself."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.messages import Message, Text
from rules.records import Ask, Key, Line, Name, Names, Row, Score
from rules.terms import ELEMENTS, SENSES, spoken, term


@dataclass(frozen=True, slots=True)
class Candidate:
    """A character, as the requirements of one pick see them."""

    scores: Mapping[str, int]
    held: Collection[tuple[str, str]]  # each entry's key and its subject's term
    subject: str | None  # None while the player has yet to choose one
    first: bool


@dataclass(frozen=True, slots=True)
class Shortfall:
    rule: str  # tells this requirement from any other, for a waiver
    reason: Message
    size: int = 1


def with_subject(name: Text, subject: str) -> Text:
    return Message("{name}: {subject}", name=name, subject=spoken(subject)) if subject else name


class AtLeast(Row):
    label: ClassVar = Message("A minimum score")
    sentence: ClassVar = Message("Needs {value} of at least {amount}")

    type: Literal["at_least"] = "at_least"
    value: Annotated[Key, Ask(Message("Score"), options="scores")]
    amount: Annotated[Score, Ask(Message("At least"))]

    @property
    def rule(self) -> str:
        return f"at_least={self.value}:{self.amount}"

    def describe(self, names: Names) -> Message:
        return Message("Needs {value} {amount}", value=names.label(self.value), amount=self.amount)

    def shortfall(self, candidate: Candidate, names: Names) -> Shortfall | None:
        score = candidate.scores[self.value]
        if score >= self.amount:
            return None
        reason = Message("{need}; you have {score}", need=self.describe(names), score=score)
        return Shortfall(self.rule, reason, self.amount - score)


class Has(Row):
    label: ClassVar = Message("Another entry")
    sentence: ClassVar = Message("Needs {entry}")

    type: Literal["has"] = "has"
    entry: Annotated[Key, Ask(Message("Entry"), entries="picked")]
    subject: Annotated[
        Name,
        Ask(Message("Subject"), Message("Empty means any."), suggest=SENSES | ELEMENTS),
    ] = ""
    same_subject: Annotated[bool, Ask(Message("In the same subject as this one"))] = False

    @property
    def rule(self) -> str:
        subject = "=" if self.same_subject else term(self.subject).replace("|", "/")
        return f"has={self.entry}:{subject}"

    def describe(self, names: Names) -> Message:
        name = names.name(self.entry)
        if self.same_subject:
            return Message("Needs {name} in the same subject", name=name)
        return Message("Needs {name}", name=with_subject(name, self.subject))

    def shortfall(self, candidate: Candidate, names: Names) -> Shortfall | None:
        wanted = candidate.subject if self.same_subject else self.subject
        for entry, subject in candidate.held:
            if entry == self.entry and (not wanted or subject == term(wanted)):
                return None
        return Shortfall(self.rule, self.describe(names))


class FirstPick(Row):
    label: ClassVar = Message("Must be picked first")
    sentence: ClassVar = Message("Must be the first one picked")
    rule: ClassVar[str] = "first_pick="

    type: Literal["first_pick"] = "first_pick"

    def describe(self, names: Names) -> Message:
        return self.sentence

    def shortfall(self, candidate: Candidate, names: Names) -> Shortfall | None:
        return None if candidate.first else Shortfall(self.rule, self.describe(names))


class Confirmed(Row):
    label: ClassVar = Message("A story condition")
    sentence: ClassVar = Message("The referee confirms: {text}")

    type: Literal["confirmed"] = "confirmed"
    text: Annotated[Line, Field(min_length=1), Ask(Message("The referee confirms"))]

    def describe(self, names: Names) -> Message:
        return Message("The referee confirms: {condition}", condition=Message(self.text))

    def shortfall(self, candidate: Candidate, names: Names) -> None:
        """Always met: the pick is held, but has no effect until the referee confirms it."""


AnyRequirement = AtLeast | Has | FirstPick | Confirmed
Requirement = Annotated[AnyRequirement, Field(discriminator="type")]
