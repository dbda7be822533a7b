"""What both games' rolls for an action have in common: how they are told."""

from collections.abc import Sequence
from typing import Any

from rules.messages import Text
from rules.table.actors import Actor
from rules.table.changes import AnyChanges
from rules.table.happenings import Note
from rules.table.uses import Contest, Use


class ToldContest(Contest):
    def __init__(self, table: AnyChanges, use: Use) -> None:
        self.table, self.use = table, use

    @property
    def recalls_npc(self) -> bool:
        row = self.use.action.roll
        return row is not None and self.use.recalls_npc(row)

    def _veiled(self, notes: Sequence[Note]) -> Sequence[Note]:
        """Of a roll that an NPC's numbers went into, players read only the dice."""
        if not self.recalls_npc:
            return notes
        return [each if each.dice else Note(each.text, secret=True) for each in notes]

    def tell_roll(
        self, target: Actor | None, success: bool, verdict: Text, *notes: Note, roll: Any = None
    ) -> None:
        """The actor's roll; against a target, if the result is theirs alone."""
        use = self.use
        target = None if target is use.actor else target
        kind = "roll.rolled_against" if target else "roll.rolled_for"
        self.table.tell(
            "roll.to_end" if use.by == "ending_test" else kind,
            use.actor,
            target,
            *self._veiled(notes),
            roll=roll,
            outcome="success" if success else "failure",
            entry=use.title,
            verdict=verdict,
        )

    def tell_resistance(self, target: Actor, resisted: bool, *notes: Note) -> None:
        kind, outcome = (
            ("roll.resisted", "success") if resisted else ("roll.not_resisted", "failure")
        )
        self.table.tell(
            kind, target, None, *self._veiled(notes), outcome=outcome, entry=self.use.title
        )
