"""What search knows of anything: its texts, each with one audience, and how to list it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.core.faces import Face
from campaigns.journal.audiences import EVERYONE, Audience
from campaigns.models import Campaign
from rules.messages import Message, Text

# In the order in which equally good results are listed.
KINDS = {
    "pages": Message("Pages"),
    "characters": Message("Characters"),
    "npcs": Message("NPCs"),
    "sessions": Message("Sessions"),
    "pictures": Message("Maps and pictures"),
    "notes": Message("Notes"),
    "entries": Message("Library"),
    "talk": Message("Talk"),
}


class Heading(NamedTuple):
    title: Text
    label: Text  # what sort of thing it is
    face: Face
    address: str


class Document(NamedTuple):
    """A text. Those with one `key` are one result, such as a page with its secrets."""

    key: tuple[str, str]  # for what can be mentioned, its `Ref`
    text: str  # as stored, with its mentions
    audience: Audience = EVERYONE
    title: str = ""
    aliases: Sequence[str] = ()
    heading: Callable[[], Heading] | None = None  # made only for the results that are listed
    # It is found under its `key` while that is visible. Otherwise it needs a heading of its own.
    is_part: bool = False
    players_only: bool = False  # not for a spectator, though they may be in its audience
    when: float = 0  # newer ones come first, and those with no time by title


@dataclass(frozen=True, eq=False)
class Source:
    """One model's rows. `columns` are enough to tell that a row's documents have changed."""

    kind: str
    rows: Callable[[Campaign], QuerySet[Any]]
    columns: Sequence[Any]
    documents: Callable[[Any], Iterable[Document]]
    stamp: str = ""  # a column of the campaign that moves with these rows, and with few others
