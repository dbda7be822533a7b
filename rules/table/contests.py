"""Logging an action's roll, which is the same in both games."""

from collections.abc import Sequence
from typing import Any

from rules.messages import Text
from rules.table.actors import Actor
from rules.table.changes import AnyChanges
from rules.table.happenings import Note
from rules.table.uses import Contest, Use


class LoggedContest(Contest):
    def __init__(self, table: AnyChanges, use: Use) -> None:
        self.table, self.use = table, use

    @property
    def reads_npc_numbers(self) -> bool:
        row = self.use.action.roll
        return row is not None and self.use.reads_npc_numbers(row)

    def _without_npc_numbers(self, notes: Sequence[Note]) -> Sequence[Note]:
        """The notes, with all but the dice made secret if an NPC's numbers are in them."""
        if not self.reads_npc_numbers:
            return notes
        return [each if each.dice else Note(each.text, secret=True) for each in notes]

    def tell_roll(
        self, target: Actor | None, success: bool, verdict: Text, *notes: Note, roll: Any = None
    ) -> None:
        """Log the actor's roll. Give a `target` if the result is for that one alone."""
        use = self.use
        target = None if target is use.actor else target
        kind = "roll.rolled_against" if target else "roll.rolled_for"
        self.table.tell(
            "roll.to_end" if use.by == "ending_test" else kind,
            use.actor,
            target,
            *self._without_npc_numbers(notes),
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
            kind,
            target,
            None,
            *self._without_npc_numbers(notes),
            outcome=outcome,
            entry=self.use.title,
        )
