"""What an import would do, line by line, so that the preview and the import cannot disagree."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from campaigns.journal.actions import Act
from campaigns.models import Campaign
from rules.messages import Message, Text

Fate = Literal["new", "replaced", "kept", "same"]

FATES: dict[Fate, Message] = {
    "new": Message("new"),
    "replaced": Message("replaces yours"),
    "kept": Message("yours is kept"),
    "same": Message("already here"),
}
KEEP_OR_REPLACE = {
    "keep": Message("Keep the campaign's"),
    "replace": Message("Use the file's"),
}


class Line(NamedTuple):
    name: Text
    facts: list[Text]
    fate: Fate
    difference: Text = ""

    @property
    def tag(self) -> Message:
        return FATES[self.fate]


@dataclass
class Plan:
    lines: list[Line] = field(default_factory=list)
    apply: Callable[[Act], None] = lambda act: None

    @property
    def counts(self) -> Counter[Fate]:
        return Counter(line.fate for line in self.lines)

    @property
    def changes(self) -> int:
        return self.counts["new"] + self.counts["replaced"]

    def first(self, most: int) -> list[Line]:
        """Conflicts before the rest, so that a long preview hides none."""
        return sorted(self.lines, key=lambda line: not line.difference)[:most]


@dataclass
class TablePlan(Plan):
    """Made before the campaign is locked, and made again only if it is no longer current."""

    totals: list[tuple[str, Text]] = field(default_factory=list)  # each character's XP afterwards
    prepare: Callable[[], None] = lambda: None  # what `apply` needs, and a preview does not
    is_current: Callable[[Campaign], bool] = lambda campaign: True
