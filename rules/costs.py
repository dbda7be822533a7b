"""What an action can cost."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.amounts import Amount, as_term, words
from rules.messages import Message, Text, all_of
from rules.records import Ask, Key, Names, Row, Scope

ResourceKey = Annotated[Key, Ask(Message("Resource"), options="resources")]
Price = Annotated[Amount, Ask(Message("Amount"), amount=Scope.STANDING)]
Rolled = Annotated[Amount, Ask(Message("Amount"), amount=Scope.DICE)]


Period = Literal["fight", "rest", "session"]
PERIODS = {"fight": Message("fight"), "rest": Message("rest"), "session": Message("session")}
ITSELF = Message("the item itself")


class Spend(Row):
    label: ClassVar = Message("Some of a resource")
    sentence: ClassVar = Message("{amount} {resource}")

    type: Literal["spend"] = "spend"
    amount: Price = 1
    resource: ResourceKey

    def describe(self, names: Names) -> Text:
        amount, resource = words(self.amount, names), names.label(self.resource)
        return Message("{amount} {resource}", amount=amount, resource=resource)


class UseUp(Row):
    label: ClassVar = Message("An item, which is used up")
    sentence: ClassVar = Message("{amount} × {entry}")

    type: Literal["use_up"] = "use_up"
    amount: Price = 1
    entry: Annotated[Key, Ask(Message("Item"), entries="gear", blank=ITSELF)] = ""

    def describe(self, names: Names) -> Text:
        item = names.name(self.entry) if self.entry else ITSELF
        if self.amount == 1 and not self.entry:
            return item
        return Message("{amount} × {entry}", amount=as_term(self.amount, names), entry=item)


class Suffer(Row):
    label: ClassVar = Message("Damage to its user")
    sentence: ClassVar = Message("{amount} damage")

    type: Literal["suffer"] = "suffer"
    amount: Rolled

    def describe(self, names: Names) -> Text:
        return Message("{amount} damage", amount=words(self.amount, names))


class Uses(Row):
    label: ClassVar = Message("One of a few uses")
    sentence: ClassVar = Message("one of {amount} uses each {per}")

    type: Literal["uses"] = "uses"
    amount: Annotated[Amount, Ask(Message("Uses"), amount=Scope.STANDING)] = 1
    per: Annotated[Period, Ask(Message("Each"), options=PERIODS)] = "session"

    def describe(self, names: Names) -> Text:
        per = PERIODS[self.per]
        if self.amount == 1:
            return Message("its one use each {per}", per=per)
        return Message("one of {amount} uses each {per}", amount=words(self.amount, names), per=per)


Cost = Annotated[Spend | UseUp | Suffer | Uses, Field(discriminator="type")]
Costs = Annotated[
    tuple[Cost, ...], Field(max_length=6), Ask(Message("Costs"), blank=Message("nothing"))
]


def costing(costs: tuple[Cost, ...], names: Names) -> Text:
    return all_of([cost.describe(names) for cost in costs])
