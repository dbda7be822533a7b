"""What changes in play."""

from typing import Annotated, Literal

from pydantic import Field

from rules.belongings import Belongings
from rules.records import Key, Record
from rules.sheets import BaseState

MOST_DAMAGE = 1_000_000_000

Damage = Annotated[int, Field(ge=0, le=MOST_DAMAGE)]
Standing = Literal["up", "fainted", "helpless", "dying", "dead"]  # dying: until the referee says


class Wounds(Record):
    """How anyone is faring, character or NPC."""

    damage: Damage = 0
    standing: Standing = "up"
    conditions: Annotated[tuple[Key, ...], Field(max_length=50)] = ()
    vitality_tests: Annotated[tuple[Damage, ...], Field(max_length=50)] = ()  # difficulties owed
    vitality_tied: bool = False  # the first of them was rolled, and waits for the referee


class State(BaseState, Wounds):
    belongings: Belongings = Belongings()

    def uses(self) -> set[str]:
        return {*self.conditions, *(item.entry for item in self.belongings.items)} - {""}
