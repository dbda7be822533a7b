"""When an effect counts. One with no "when" always does."""

import operator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.amounts import Amount, reads, words
from rules.messages import Message, Text
from rules.records import Ask, Key, Name, Names, Row, Scope
from rules.terms import SITUATIONS, WEAPON_KINDS, spoken, term

ConditionKey = Annotated[Key, Ask(Message("Condition"), entries="condition")]

SIGNS = {
    "gt": Message("is above"),
    "ge": Message("is at least"),
    "eq": Message("is exactly"),
    "ne": Message("is not"),
    "le": Message("is at most"),
    "lt": Message("is below"),
}


class Wielding(Row):
    label: ClassVar = Message("While wielding a kind of weapon")
    sentence: ClassVar = Message("while wielding a {kind}")

    type: Literal["wielding"] = "wielding"
    kind: Annotated[Name, Field(min_length=1), Ask(Message("Kind of weapon"), suggest=WEAPON_KINDS)]

    def describe(self, names: Names) -> Text:
        return Message("while wielding a {kind}", kind=spoken(self.kind))


class Comparison(Row):
    label: ClassVar = Message("Compare two amounts")
    sentence: ClassVar = Message("{left} {sign} {right}")

    type: Literal["comparison"] = "comparison"
    left: Annotated[Amount, Ask(Message("This amount"), amount=Scope.STANDING)]
    sign: Annotated[
        Literal["gt", "ge", "eq", "ne", "le", "lt"], Ask(Message("Comparison"), options=SIGNS)
    ] = "gt"
    right: Annotated[Amount, Ask(Message("That amount"), amount=Scope.STANDING)]

    @property
    def reads(self) -> tuple[str, ...]:
        return (*reads(self.left), *reads(self.right))

    def holds(self, left: int, right: int) -> bool:
        return bool(getattr(operator, self.sign)(left, right))

    def describe(self, names: Names) -> Text:
        left, right = words(self.left, names), words(self.right, names)
        return Message("{left} {sign} {right}", left=left, sign=SIGNS[self.sign], right=right)


class During(Row):
    label: ClassVar = Message("While a condition is on")
    sentence: ClassVar = Message("while {entry} is on")

    type: Literal["during"] = "during"
    entry: ConditionKey

    def describe(self, names: Names) -> Text:
        return Message("while {entry} is on", entry=names.name(self.entry))


class Switch(Row):
    """Offered on every roll that it could change. Switches with one name are one switch."""

    label: ClassVar = Message("A switch on the roll")
    sentence: ClassVar = Message("when “{name}” is switched on")

    type: Literal["switch"] = "switch"
    name: Annotated[Name, Field(min_length=1), Ask(Message("Switch"), suggest=SITUATIONS)]

    @property
    def key(self) -> str:
        return term(self.name)

    @property
    def title(self) -> Text:
        return SITUATIONS.get(self.key) or Message(self.name)

    def describe(self, names: Names) -> Text:
        return Message("when “{name}” is switched on", name=self.title)


When = Annotated[Wielding | Comparison | During | Switch, Field(discriminator="type")]


def as_clause(when: When, names: Names) -> Text:
    """A comparison alone does not say that it is a "when"."""
    text = when.describe(names)
    return Message("while {comparison}", comparison=text) if isinstance(when, Comparison) else text
