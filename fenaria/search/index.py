"""Each process keeps the words of the campaigns that were searched last.

Nothing is stored, so nothing has to be told of an edit, an undo, an import or a restored backup.
When the campaign's stamp has moved, a few columns of each source show which rows to read again.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple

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
ALONE = "alone"  # in the key of a part whose whole is hidden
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


class Readable(NamedTuple):
    """All that one member may see, in order."""

    heads: dict[Key, Indexed]  # the first document of each result
    documents: list[Indexed]


def may_read(member: Member, document: Indexed | Document) -> bool:
    return document.audience.visible_to(member) and (member.plays or not document.players_only)


def _readable(member: Member, every: list[Indexed]) -> Readable:
    visible = [each for each in every if may_read(member, each)]
    heads = {each.key: each for each in visible if not each.is_part}
    documents = [each for each in visible if each.key in heads]
    strays = (each for each in visible if each.key not in heads and each.stands_alone)
    # Each is a result of its own, or it would show which of them share a hidden page.
    alone = [replace(each, key=(ALONE, each.row_id)) for each in strays]
    return Readable(heads | {each.key: each for each in alone}, documents + alone)


class Index:
    """One campaign's. What it hands out is never changed, so searching that needs no lock."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.stamp: Hashable = None
        self.library_stamp = ""
        self.source_stamps: dict[Source, str] = {}
        self.rows: dict[Source, dict[str, tuple[int, list[Indexed]]]] = {}
        self.documents: list[Indexed] = []
        self.entries: dict[Hashable, list[Indexed]] = {}
        self.latest: tuple[Hashable, Readable] | None = None  # somebody is typing, and asks again

    def read_by(self, member: Member) -> Readable:
        campaign = member.campaign
        # A draft saves itself without an action, and so leaves the stamp as it was.
        drafts = campaign.characters.filter(status=Status.DRAFT).order_by("id")
        stamp = campaign.stamp, hash(tuple(drafts.values_list("name", "appearance", "biography")))
        viewer = member.eyes, member.role, get_language()
        with self.lock:
            if stamp != self.stamp:
                self._refresh(campaign)
                self.stamp = stamp
            if campaign.library_stamp != self.library_stamp:
                self.library_stamp, self.entries, self.latest = campaign.library_stamp, {}, None
            if self.latest is None or self.latest[0] != viewer:
                self.latest = viewer, _readable(member, self.documents + self._entries(member))
            return self.latest[1]

    def _refresh(self, campaign: Campaign) -> None:
        stamps = {source: getattr(campaign, source.stamp) for source in SOURCES if source.stamp}
        rows = self.rows | {
            source: _rows(source, campaign, self.rows.get(source, {}))
            for source in SOURCES
            if source not in stamps or stamps[source] != self.source_stamps.get(source)
        }
        self.source_stamps = stamps
        if rows != self.rows:
            every = (x for by_id in rows.values() for _, some in by_id.values() for x in some)
            self.documents = sorted(every, key=attrgetter("order"))
            self.rows, self.latest = rows, None

    def _entries(self, member: Member) -> list[Indexed]:
        """In the member's language. Only a referee's name the hidden entries that they use."""
        wording = get_language(), member.is_referee
        if wording not in self.entries:
            library = library_for(member)
            documents = (entry_document(member.campaign, x, library) for x in library.values())
            entries = (indexed(None, each.key[1], each) for each in documents)
            self.entries[wording] = sorted(entries, key=attrgetter("order"))
        return self.entries[wording]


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
