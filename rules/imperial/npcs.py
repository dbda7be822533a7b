"""The referee's characters. The source has none, so they are scores set outright."""

from rules.imperial.figures import Figures
from rules.imperial.house_rules import HouseRules
from rules.imperial.values import ATTRIBUTES, LABELS
from rules.library import Library
from rules.messages import Message, Text, listed
from rules.npcs import BaseNpc
from rules.picks import held_outright
from rules.records import Prose
from rules.vitals import Vitals

AVERAGE = 3


class Npc(BaseNpc):
    """An attribute that `scores` leaves out is average, and a skill is untrained."""

    notes: Prose = ""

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
        return listed(
            Message("{value} {amount}", value=label, amount=self.scores[key])
            for key, label in LABELS.items()
            if key in self.scores
        )

    def differences(self, other: BaseNpc) -> list[tuple[Text, Text, Text]]:
        labels = {"name": Message("Name"), **LABELS, "notes": Message("Notes")}
        mine, theirs = dict(self) | self.scores, dict(other) | other.scores
        return [
            (label, str(mine.get(key, "")), str(theirs.get(key, "")))
            for key, label in labels.items()
            if key in mine or key in theirs
        ]
