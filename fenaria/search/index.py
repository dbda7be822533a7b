"""Each process keeps the words of the campaigns that were searched last.

Nothing is stored, so nothing has to be told of an edit, an undo, an import or a restored backup.
When the campaign's `text_stamp` moves, a few columns of each source show which rows to read again.
Play and new messages leave it alone, and cost one look at the latest messages.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import reduce
from itertools import chain
from operator import attrgetter, or_
from sys import getsizeof
from threading import Lock
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language

from campaigns.core.wording import name_key
from campaigns.journal.audiences import Audience
from campaigns.journal.batches import in_chunks
from campaigns.library.selectors.entries import library_for
from campaigns.models import AWARDS, Campaign, Member
from campaigns.world.mentions.syntax import STORED
from fenaria.search.documents import KINDS, Document, Source
from fenaria.search.sources import SOURCES, TALK, entry_document
from fenaria.search.words import word_list

CAMPAIGNS_KEPT = 16
BYTES_KEPT = 48 * 2**20
BYTES_A_DOCUMENT, BYTES_A_MENTION = 1200, 160  # beside the words
LONGEST_ACTION = timedelta(minutes=5)  # from a message's time until it is committed
ANY = Q()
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
    aliases: tuple[str, ...]  # each as a word list
    mentions: tuple[Key, ...]  # those that read as their subject's title
    order: tuple[Any, ...]
    size: int  # in bytes, roughly


Rows = dict[str, tuple[int, list[Indexed]]]  # by id, each row's digest and documents


def indexed(source: Source | None, row_id: str, document: Document) -> Indexed:
    """A mention's own syntax is left out, since an entry's key can give its name away."""
    kind = source.kind if source else "entries"
    found = STORED.findall(document.text)
    text = STORED.sub(r" \3 ", document.text) if found else document.text
    names = " ".join((document.title, *document.aliases))
    words = word_list(f"{names} {text}")
    mentions = tuple({(of, id) for of, id, chosen in found if not chosen and of != "picture"})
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
        words=words,
        aliases=tuple(map(word_list, document.aliases)),
        mentions=mentions,
        order=(document.is_part, PLACES[kind], -document.when, name_key(document.title), row_id),
        size=BYTES_A_DOCUMENT + BYTES_A_MENTION * len(mentions) + getsizeof(words),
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


class Shelf:
    """Documents that change together, and which of them the latest viewer may read."""

    def __init__(self, documents: Iterable[Indexed] = ()) -> None:
        self.documents = sorted(documents, key=attrgetter("order"))
        self.size = sum(each.size for each in self.documents)
        self.latest: tuple[Hashable, Readable] | None = None  # somebody is typing, and asks again

    def read_by(self, member: Member) -> Readable:
        viewer = member.eyes, member.role
        if self.latest is None or self.latest[0] != viewer:
            self.latest = viewer, _readable(member, self.documents)
        return self.latest[1]


class Index:
    """One campaign's. What it hands out is never changed, so searching that needs no lock."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.size = 0  # in bytes, roughly
        self.text_stamp: Hashable = None
        self.source_stamps: dict[Source, str] = {}
        self.rows: dict[Source, Rows] = {}
        self.texts = Shelf()
        self.stamp = ""
        self.listened = timezone.now()
        self.messages: Rows = {}
        self.talk = Shelf()
        self.library_stamp = ""
        self.entries: dict[Hashable, Shelf] = {}

    def read_by(self, member: Member) -> Readable:
        campaign = member.campaign
        text_stamp = campaign.text_stamp, campaign.world_stamp, campaign.model_stamps.get(AWARDS)
        with self.lock:
            now = timezone.now()
            if text_stamp != self.text_stamp:
                self._refresh(campaign)
                self.text_stamp, self.stamp, self.listened = text_stamp, campaign.stamp, now
            elif campaign.stamp != self.stamp:
                self._add_new_messages(campaign)
                self.stamp, self.listened = campaign.stamp, now
            parts = [x.read_by(member) for x in (self.texts, self._entries(member), self.talk)]
            self.size = sum(x.size for x in (self.texts, self.talk, *self.entries.values()))
        heads = reduce(or_, (part.heads for part in parts))
        return Readable(heads, list(chain.from_iterable(part.documents for part in parts)))

    def _refresh(self, campaign: Campaign) -> None:
        stamps = {source: getattr(campaign, source.stamp) for source in SOURCES if source.stamp}
        rows = self.rows | {
            source: _rows(source, campaign, self.rows.get(source, {}))
            for source in SOURCES
            if source not in stamps or stamps[source] != self.source_stamps.get(source)
        }
        self.source_stamps = stamps
        if rows != self.rows:
            self.rows, self.texts = rows, Shelf(_documents(*rows.values()))
        if (messages := _rows(TALK, campaign, self.messages)) != self.messages:
            self.messages, self.talk = messages, Shelf(_documents(messages))

    def _add_new_messages(self, campaign: Campaign) -> None:
        """Editing, showing or deleting one renews `text_stamp`, so only the latest matter."""
        since = self.listened - LONGEST_ACTION
        recent = _rows(TALK, campaign, self.messages, Q(at__gte=since))
        if new := {id: row for id, row in recent.items() if id not in self.messages}:
            self.messages |= new
            self.talk = Shelf([*_documents(new), *self.talk.documents])

    def _entries(self, member: Member) -> Shelf:
        """In the member's language. Only a referee's name the hidden entries that they use."""
        campaign, wording = member.campaign, (get_language(), member.is_referee)
        if campaign.library_stamp != self.library_stamp:
            self.library_stamp, self.entries = campaign.library_stamp, {}
        if wording not in self.entries:
            library = library_for(member)
            documents = (entry_document(campaign, each, library) for each in library.values())
            self.entries[wording] = Shelf(indexed(None, each.key[1], each) for each in documents)
        return self.entries[wording]


def _documents(*every: Rows) -> Iterator[Indexed]:
    return (document for rows in every for _, some in rows.values() for document in some)


def _rows(source: Source, campaign: Campaign, known: Rows, among: Q = ANY) -> Rows:
    """Those that were `known`, and have not changed, are not read again."""
    columns = source.rows(campaign).filter(among).order_by().values_list("id", *source.columns)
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


_kept: dict[str, Index] = {}  # by campaign, the latest to be searched last
_keeping = Lock()


def readable_by(member: Member) -> Readable:
    """Other campaigns give way when there are too many, or their words take too much memory."""
    with _keeping:
        known = _kept.pop(member.campaign_id, None)
        index = _kept[member.campaign_id] = known or Index()
    readable = index.read_by(member)
    with _keeping:
        for id in list(_kept)[:-1]:
            if len(_kept) > CAMPAIGNS_KEPT or sum(x.size for x in _kept.values()) > BYTES_KEPT:
                del _kept[id]
    return readable
