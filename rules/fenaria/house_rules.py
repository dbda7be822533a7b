from typing import Annotated

from pydantic import Field

from rules.fenaria.rolls import Ties
from rules.messages import Message
from rules.records import Ask, Record

TIES = {
    "referee": Message("The referee decides"),
    "fail": Message("Ties fail"),
    "succeed": Message("Ties succeed"),
}


class HouseRules(Record):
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

    def rest_divisor(self, body: int) -> int:
        return max(body, 2 if self.rest_halves else 1)
