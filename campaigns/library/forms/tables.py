"""The box in which a random table's results are written or pasted."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import ProseField, refusals_as_errors
from campaigns.core.wording import render_message
from campaigns.library.forms.writing import Writing
from campaigns.library.selectors.entries import names_of
from rules.gear import Equipment
from rules.library import Entry
from rules.messages import Message
from rules.random_tables.entries import RandomTable
from rules.random_tables.pasting import LONGEST_TEXT, read_table, write_table


class ResultsField(ProseField):
    """Cleans to a table's `dice` and `results`. Left as it was shown, they stay as stored."""

    def __init__(self, writing: Writing, start: Entry | None) -> None:
        super().__init__(
            max_length=LONGEST_TEXT,
            label=_("Results"),
            help_text=_("One result on each line. Paste a list, or cells from a spreadsheet."),
        )
        self.writing = writing
        self.start = start if isinstance(start, RandomTable) and start.results else None
        self.shown = ""
        if self.start:
            heading = render_message(Message("Weight"))
            self.shown = write_table(self.start, self._name, heading)

    def clean(self, value: Any) -> dict[str, Any]:
        typed: str = super().clean(value)
        if not typed:
            return {}
        if self.start and typed == self.shown:
            return {"dice": self.start.dice, "results": self.start.results}
        with refusals_as_errors():
            dice, results = read_table(typed, self._known())
        return {"dice": dice, "results": results}

    def _name(self, key: str) -> str:
        return render_message(self.writing.names.name(key))

    def _known(self) -> dict[str, Entry]:
        """Of two that share a name: the one that it named already, a table, or one on offer."""
        named = self.start.mentions() if self.start else set()
        known = self.writing.known.values()
        entries = sorted(
            (each for each in known if isinstance(each, RandomTable | Equipment)),
            key=lambda e: (e.key in named, isinstance(e, RandomTable), e.status == "active"),
        )
        by_name: dict[str, Entry] = {name: entry for entry in entries for name in names_of(entry)}
        itself = self.start and self.writing.names.get(self.start.key)
        # While it is being renamed, its results still call it by either name.
        if self.start and itself:
            by_name |= dict.fromkeys(names_of(self.start), itself)
        return by_name
