"""What can set an action off."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.costs import ResourceKey
from rules.messages import Message, Text
from rules.records import Ask, Names, Row

Event = Literal["hit", "miss", "was_hit", "hurt", "turn", "fight", "rest", "faint"]
EVENTS = {
    "hit": Message("On a hit"),
    "miss": Message("On a miss"),
    "was_hit": Message("On being hit"),
    "hurt": Message("On being hurt"),
    "turn": Message("At the start of a turn"),
    "fight": Message("At the start of a fight"),
    "rest": Message("On a rest"),
    "faint": Message("On fainting"),
}
WAYS = {"any": Message("changes"), "down": Message("falls"), "up": Message("rises")}
TICKS = {
    "turn": Message("turn"),
    "minute": Message("minute"),
    "hour": Message("hour"),
    "day": Message("day"),
}


class On(Row):
    label: ClassVar = Message("When something happens")
    sentence: ClassVar = Message("{event}")

    type: Literal["on"] = "on"
    event: Annotated[Event, Ask(Message("When"), options=EVENTS)] = "hit"

    def describe(self, names: Names) -> Text:
        return EVENTS[self.event]


class OnChange(Row):
    label: ClassVar = Message("As a resource changes")
    sentence: ClassVar = Message("As {resource} {way}")

    type: Literal["on_change"] = "on_change"
    resource: ResourceKey
    way: Annotated[Literal["any", "down", "up"], Ask(Message("How"), options=WAYS)] = "any"

    def describe(self, names: Names) -> Text:
        resource = names.label(self.resource)
        return Message("As {resource} {way}", resource=resource, way=WAYS[self.way])


class Every(Row):
    """A condition's tick."""

    label: ClassVar = Message("Each turn, minute, hour or day")
    sentence: ClassVar = Message("Each {period}")
    only_for: ClassVar = "condition"

    type: Literal["every"] = "every"
    period: Annotated[
        Literal["turn", "minute", "hour", "day"], Ask(Message("Each"), options=TICKS)
    ] = "turn"

    def describe(self, names: Names) -> Text:
        return Message("Each {period}", period=TICKS[self.period])


class OnEnding(Row):
    label: ClassVar = Message("As it ends")
    sentence: ClassVar = label
    only_for: ClassVar = "condition"

    type: Literal["on_ending"] = "on_ending"


Trigger = Annotated[On | OnChange | Every | OnEnding, Field(discriminator="type")]
