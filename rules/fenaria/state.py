"""What changes in play."""

from typing import Annotated, Literal

from pydantic import Field

from rules.fenaria.belongings import Belongings
from rules.records import Key
from rules.sheets import BaseState

Standing = Literal["up", "fainted", "helpless", "dying", "dead"]


class State(BaseState):
    belongings: Belongings = Belongings()
    damage: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0
    standing: Standing = "up"
    conditions: Annotated[tuple[Key, ...], Field(max_length=50)] = ()

    def uses(self) -> set[str]:
        return {*self.conditions, *(item.entry for item in self.belongings.items)} - {""}
