"""The referee's characters. The source has none, so they are scores set outright."""

from typing import Self

from rules.imperial.figures import Figures
from rules.imperial.house_rules import HouseRules
from rules.imperial.values import ATTRIBUTES, LABELS, ROLLED
from rules.library import Library
from rules.messages import Message, Text, listed
from rules.npcs import BaseNpc
from rules.picks import held_outright
from rules.vitals import Vitals

AVERAGE = 3


class Npc(BaseNpc):
    """An attribute that `scores` leaves out is average, and a skill is untrained."""

    @classmethod
    def rolling(cls, name: str, attribute: int, rank: int) -> Self:
        """An NPC who rolls the same dice for every skill."""
        scores = dict.fromkeys(ATTRIBUTES, attribute) | dict.fromkeys(ROLLED, rank)
        return cls(name=name, scores=scores)

    def bearer(self, vitals: Vitals, library: Library, house_rules: HouseRules) -> Figures:
        entries = [library[key] for key in self.holds if key in library]
        return Figures(
            library=library,
            house_rules=house_rules,
            held=held_outright(entries, library),
            vitals=vitals,
            outright=dict.fromkeys(ATTRIBUTES, AVERAGE) | self.scores,
        )

    def summary(self) -> Text:
        numbers = listed(
            Message("{value} {amount}", value=label, amount=self.scores[key])
            for key, label in LABELS.items()
            if key in self.scores
        )
        return numbers or Message("Average, and untrained")
