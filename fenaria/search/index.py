"""Each process keeps the words of the campaigns that were searched last.

Nothing is stored, so nothing has to be told of an edit, an undo, an import or a restored backup.
When the campaign's stamp has moved, a few columns of each source show which rows to read again.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from threading import Lock
from typing import Any

from django.utils.translation import get_language

from campaigns.core.wording import name_key
from campaigns.journal.audiences import Audience
from campaigns.journal.batches import in_chunks
from campaigns.library.selectors.entries import library_for
from campaigns.models import Campaign, Member
from campaigns.world.mentions.syntax import STORED
from characters.models import Status
from fenaria.search.documents import KINDS, Document, Source
from fenaria.search.sources import SOURCES, entry_document
from fenaria.search.words import word_list

CAMPAIGNS_KEPT = 16
PLACES = {kind: n for n, kind in enumerate(KINDS)}

Key = tuple[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Indexed:
    """A document without its text, and where to read it again."""

    source: Source | None  # none for a library entry
    row_id: str
    key: Key
    kind: str
    audience: Audience
    is_part: bool
    stands_alone: bool
    players_only: bool
    title: str  # this and the next two are word lists
    names: str  # its title and aliases
    words: str  # all of it
    mentions: tuple[Key, ...]  # those that read as their subject's title
    order: tuple[Any, ...]


def indexed(source: Source | None, row_id: str, document: Document) -> Indexed:
    """A mention's own syntax is left out, since an entry's key can give its name away."""
    kind = source.kind if source else "entries"
    found = STORED.findall(document.text)
    text = STORED.sub(r" \3 ", document.text) if found else document.text
    names = " ".join((document.title, *document.aliases))
    return Indexed(
        source=source,
        row_id=row_id,
        key=document.key,
        kind=kind,
        audience=document.audience,
        is_part=document.is_part,
        stands_alone=document.heading is not None,
        players_only=document.players_only,
        title=word_list(document.title),
        names=word_list(names),
        words=word_list(f"{names} {text}"),
        mentions=tuple({(of, id) for of, id, words in found if not words and of != "picture"}),
        order=(document.is_part, PLACES[kind], -document.when, name_key(document.title), row_id),
    )


class Index:
    """One campaign's. Its lists are replaced and never changed, so readers need no lock."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.stamp: Hashable = None
        self.rows: dict[Source, dict[str, tuple[int, list[Indexed]]]] = {}
        self.documents: list[Indexed] = []
        self.entries: dict[Hashable, tuple[str, list[Indexed]]] = {}

    def read_by(self, member: Member) -> list[Indexed]:
        """Everything, in order, whoever may see it. Entries are worded for this member."""
        campaign = member.campaign
        # A draft saves itself without an action, and so leaves the stamp as it was.
        drafts = campaign.characters.filter(status=Status.DRAFT).order_by("id")
        stamp = campaign.stamp, hash(tuple(drafts.values_list("name", "appearance", "biography")))
        with self.lock:
            if stamp != self.stamp:
                self._refresh(campaign)
                self.stamp = stamp
            return self.documents + self._entries(member)

    def _refresh(self, campaign: Campaign) -> None:
        rows = {source: _rows(source, campaign, self.rows.get(source, {})) for source in SOURCES}
        if rows != self.rows:
            every = (x for by_id in rows.values() for _, some in by_id.values() for x in some)
            self.rows, self.documents = rows, sorted(every, key=attrgetter("order"))

    def _entries(self, member: Member) -> list[Indexed]:
        campaign, wording = member.campaign, (get_language(), member.is_referee)
        stamp, entries = self.entries.get(wording, ("", []))
        if stamp != campaign.library_stamp:
            library = library_for(member)
            documents = (entry_document(campaign, entry, library) for entry in library.values())
            entries = [indexed(None, each.key[1], each) for each in documents]
            entries.sort(key=attrgetter("order"))
            self.entries[wording] = campaign.library_stamp, entries
        return entries


def _rows(
    source: Source, campaign: Campaign, known: dict[str, tuple[int, list[Indexed]]]
) -> dict[str, tuple[int, list[Indexed]]]:
    """By id, each row's digest and documents. Those that were `known` are not read again."""
    columns = source.rows(campaign).order_by().values_list("id", *source.columns)
    digests = {row[0]: hash(row) for row in columns}
    rows = {id: known[id] for id in digests.keys() & known.keys() if known[id][0] == digests[id]}
    for row in read_rows(source, campaign, digests.keys() - rows.keys()):
        documents = [indexed(source, row.id, each) for each in source.documents(row)]
        rows[row.id] = digests[row.id], documents
    return rows


def read_rows(source: Source, campaign: Campaign, ids: set[str]) -> Iterator[Any]:
    for some in in_chunks(ids):
        rows = source.rows(campaign).filter(id__in=some).order_by()
        yield from rows.iterator(chunk_size=200) if len(some) > 200 else rows


@lru_cache(maxsize=CAMPAIGNS_KEPT)
def index_of(campaign_id: str) -> Index:
    return Index()
