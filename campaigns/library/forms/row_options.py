"""The list that begins a row, and says what kind of row it is."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from campaigns.core.wording import render_message
from campaigns.library.forms.writing import NEW, Writing
from rules.effects import Bonus, ChangeCheck, ChangeDamage, Modify
from rules.field_specs import Question, Slot, questions
from rules.kinds import Formula, Refill, Stat
from rules.messages import Message, Text
from rules.records import Row
from rules.requirements import AtLeast
from rules.triggers import On
from rules.whens import Comparison

Groups = dict[str, dict[str, str]]  # each heading's options, by their keys


class Shortcut(NamedTuple):
    """A row whose main question is answered in that first list, which saves two taps."""

    question: str
    wording: Callable[[Text], Text]


SHORTCUTS: dict[type[Row], Shortcut] = {
    AtLeast: Shortcut("value", lambda value: Message("{value} at least…", value=value)),
    Modify: Shortcut("value", lambda value: Message("{value} + or −…", value=value)),
    Bonus: Shortcut("value", lambda value: Message("Bonus on {value} tests…", value=value)),
    ChangeDamage: Shortcut("side", lambda side: Message("{value} + or −…", value=side)),
    ChangeCheck: Shortcut("part", lambda part: Message("{value} + or −…", value=part)),
    On: Shortcut("event", lambda event: event),
    Refill: Shortcut("on", lambda on: Message("Comes back {on}", on=on)),
    Stat: Shortcut("value", lambda value: value),
    Formula: Shortcut("value", lambda value: value),
}


class RowKind(NamedTuple):
    slot: Slot
    row: type[Row]
    key: str  # followed, for a shortcut, by a colon and its answer

    @property
    def shortcut(self) -> Question | None:
        name = SHORTCUTS[self.row].question if self.row in SHORTCUTS else ""
        return next((each for each in questions(self.row) if each.name == name), None)

    def key_for(self, answer: str) -> str:
        return f"{self.key}:{answer}" if self.shortcut else self.key

    def answer_in(self, key: str) -> str | None:
        """What follows this kind's name in an option's key. None for another kind's key."""
        return key[len(self.key) + 1 :] if f"{key}:".startswith(f"{self.key}:") else None

    def options(self, writing: Writing, *, or_new: bool) -> Iterator[tuple[str, Text]]:
        if not (question := self.shortcut):
            is_when = self.row is Comparison and self.slot.name == "when"
            yield self.key, Message("While a comparison holds") if is_when else self.row.label
            return
        if self.row is Bonus:
            yield self.key_for(""), Message("Bonus on all tests…")
        for answer, label in writing.choices(question, or_new=or_new).items():
            wording = label if answer.startswith(NEW) else SHORTCUTS[self.row].wording(label)
            yield self.key_for(answer), wording


def row_kind(slot: Slot, row: type[Row], *, with_slot: bool) -> RowKind:
    field = row.model_fields.get("type")
    name = field.default if field else row.__name__.lower()
    return RowKind(slot, row, f"{slot.name}:{name}" if with_slot else name)


def grouped(kinds: list[RowKind], writing: Writing, *, by_slot: bool, or_new: bool) -> Groups:
    """A group for each slot; or else one for each shortcut, and one for everything else."""
    groups: Groups = {}
    for kind in kinds:
        heading = kind.row.label if kind.shortcut else Message("Other")
        group = groups.setdefault(render_message(kind.slot.ask.label if by_slot else heading), {})
        group |= {key: render_message(text) for key, text in kind.options(writing, or_new=or_new)}
    return groups
