"""How long a condition lasts, and game time. No real clock is ever used."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.amounts import Amount, words
from rules.messages import Message, Plural, Text, any_of
from rules.records import Ask, Names, Row, Scope

Unit = Literal["rounds", "minutes", "hours", "days"]
SECONDS: dict[Unit, int] = {"rounds": 6, "minutes": 60, "hours": 3600, "days": 86400}
UNITS = {
    "rounds": Message("rounds"),
    "minutes": Message("minutes"),
    "hours": Message("hours"),
    "days": Message("days"),
}

Ending = Literal["roll", "fight", "rest", "session", "hurt", "healed"]
ENDINGS = {
    "fight": Message("the fight ends"),
    "roll": Message("the next roll"),
    "rest": Message("a rest"),
    "session": Message("the session ends"),
    "hurt": Message("its bearer is hurt"),
    "healed": Message("healing brings the meter to 0"),
}


def span(n: int, unit: Unit) -> Plural:
    return {
        "rounds": Plural("{n} round", "{n} rounds", n),
        "minutes": Plural("{n} minute", "{n} minutes", n),
        "hours": Plural("{n} hour", "{n} hours", n),
        "days": Plural("{n} day", "{n} days", n),
    }[unit]


class Turns(Row):
    """A duration that counts the bearer's own turns."""

    label: ClassVar = Message("For some turns")
    sentence: ClassVar = Message("for {amount} turns")

    type: Literal["turns"] = "turns"
    amount: Annotated[Amount, Ask(Message("Turns"), amount=Scope.STANDING)] = 3

    def describe(self, names: Names) -> Text:
        if isinstance(self.amount, int):
            return Plural("for {n} turn", "for {n} turns", self.amount)
        return Message("for {amount} turns", amount=words(self.amount, names))


class Time(Row):
    label: ClassVar = Message("For some game time")
    sentence: ClassVar = Message("for {amount} {unit}")

    type: Literal["time"] = "time"
    amount: Annotated[Amount, Ask(Message("How many"), amount=Scope.STANDING)] = 1
    unit: Annotated[Unit, Ask(Message("Of"), options=UNITS)] = "hours"

    def length(self, names: Names) -> Text:
        if isinstance(self.amount, int):
            return span(self.amount, self.unit)
        return Message("{amount} {unit}", amount=words(self.amount, names), unit=UNITS[self.unit])

    def describe(self, names: Names) -> Text:
        return Message("for {time}", time=self.length(names))


class Until(Row):
    label: ClassVar = Message("Until something happens")
    sentence: ClassVar = Message("until {event}")

    type: Literal["until"] = "until"
    event: Annotated[Ending, Ask(Message("Until"), options=ENDINGS)] = "fight"

    def describe(self, names: Names) -> Text:
        return Message("until {event}", event=ENDINGS[self.event])


Duration = Annotated[Turns | Time | Until, Field(discriminator="type")]
# The first of them to run out ends the condition.
Durations = Annotated[tuple[Duration, ...], Field(max_length=4)]


def lasting(durations: Sequence[Duration], names: Names) -> Text:
    return any_of([each.describe(names) for each in durations])
