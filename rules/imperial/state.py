"""What changes in play."""

from secrets import token_hex
from typing import Annotated

from pydantic import Field

from rules.belongings import Belongings
from rules.imperial.build import ScoreKey
from rules.imperial.checks import Count
from rules.imperial.entries import Energy
from rules.imperial.tallies import Tallies
from rules.imperial.values import LABELS
from rules.messages import Message, Text
from rules.records import Key, Name, Record
from rules.sheets import BaseState
from rules.vitals import MOST_COMPANIONS, Owned, Vitals

MOST_DRAINS = 50


class Drain(Record):
    """Lowers a score's dice until the referee ends it."""

    id: Key = Field(default_factory=lambda: token_hex(4))
    name: Name  # the spell, or what the energy was spent on
    score: ScoreKey
    amount: Count
    energy: Energy = 0  # what a chosen drain yielded
    lasts: Name = ""

    @property
    def title(self) -> Text:
        return Message(self.name) if self.name else Message("drained")

    def describe(self) -> Message:
        loss = Message("{score} −{n}", score=LABELS[self.score], n=self.amount)
        if self.energy:
            return Message("{loss} for {n} energy", loss=loss, n=self.energy)
        return loss


class State(BaseState):
    drains: Annotated[tuple[Drain, ...], Field(max_length=MOST_DRAINS)] = ()
    belongings: Belongings = Belongings()
    counters: Tallies = ()
    companions: Annotated[tuple[Owned[Vitals], ...], Field(max_length=MOST_COMPANIONS)] = ()

    @property
    def inventory(self) -> Belongings:
        return self.belongings
