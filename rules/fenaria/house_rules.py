from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.amounts import Amount, words
from rules.fenaria.rolls import Ties
from rules.kinds import BaseHouseRules
from rules.messages import Message, Text
from rules.records import Ask, Names, Row, Scope, unwritten

TIES = {
    "referee": Message("The referee decides"),
    "fail": Message("Ties fail"),
    "succeed": Message("Ties succeed"),
}


class UpTo(Row):
    label: ClassVar = Message("Up to an amount")
    sentence: ClassVar = Message("Up to {amount} spells")

    type: Literal["up_to"] = "up_to"
    amount: Annotated[Amount, Ask(Message("At most"), amount=Scope.STANDING)] = "{ego} / 2"

    def describe(self, names: Names) -> Text:
        return Message("Up to {amount} spells", amount=words(self.amount, names))


class FromReferee(Row):
    label: ClassVar = Message("Only from the referee")
    sentence: ClassVar = label

    type: Literal["from_referee"] = "from_referee"


Learning = Annotated[UpTo | FromReferee, Field(discriminator="type")]


class HouseRules(BaseHouseRules):
    starting_points: Annotated[
        int, Field(ge=4, le=200), Ask(Message("Attribute points at level 1"))
    ] = 10
    money: Annotated[
        bool, Ask(Message("Play with money"), Message("Without it, the shop charges nothing."))
    ] = True
    encumbrance: Annotated[
        bool,
        Ask(Message("Play with encumbrance"), Message("Too heavy a load stops and hurts you.")),
    ] = True
    ties: Annotated[Ties, Ask(Message("A tied test"), options=TIES)] = "referee"
    rest_halves: Annotated[
        bool,
        Ask(Message("Rest divides damage by at least 2"), Message("Else Body 1 never heals.")),
    ] = False
    spells: Annotated[
        Learning | None,
        Ask(Message("Spells are learned"), blank=Message("Freely, within their dependencies")),
    ] = unwritten(None)

    def rest_divisor(self, body: int) -> int:
        return max(body, 2 if self.rest_halves else 1)
