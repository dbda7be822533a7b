"""What changes in play."""

from typing import Annotated, Literal

from pydantic import Field

from rules.belongings import Belongings
from rules.sheets import BaseState
from rules.vitals import MOST_COMPANIONS, Owned, Vitals

MOST_DAMAGE = 1_000_000_000

Damage = Annotated[int, Field(ge=0, le=MOST_DAMAGE)]
Standing = Literal["up", "fainted", "helpless", "dying", "dead"]  # dying: until the referee says


class Wounds(Vitals):
    """How anyone is faring, character or NPC."""

    damage: Damage = 0
    standing: Standing = "up"
    vitality_tests: Annotated[tuple[Damage, ...], Field(max_length=50)] = ()  # difficulties owed
    vitality_tied: bool = False  # the first of them was rolled, and waits for the referee

    @property
    def up(self) -> bool:
        return self.standing == "up"

    @property
    def waits(self) -> bool:
        return bool(self.vitality_tests or self.ending_tests)


class State(BaseState, Wounds):
    belongings: Belongings = Belongings()
    companions: Annotated[tuple[Owned[Wounds], ...], Field(max_length=MOST_COMPANIONS)] = ()

    @property
    def inventory(self) -> Belongings:
        return self.belongings
