"""Finding what a member may see. What they may not is dropped before any word is compared."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from campaigns.core.wording import render_message
from campaigns.library.selectors.entries import library_for
from campaigns.models import Member
from campaigns.world.mentions.reading import Reader
from fenaria.search.documents import Document, Heading, Source
from fenaria.search.index import PLACES, Indexed, Key, index_of, read_rows
from fenaria.search.sources import entry_document
from fenaria.search.words import marked, passage


class Match(NamedTuple):
    head: Indexed
    best: Indexed  # of it and its parts, the one that has the most of the words


class Result(NamedTuple):
    heading: Heading
    title: Markup
    passage: Markup
    secret: bool


def search(member: Member, words: Sequence[str]) -> list[Match]:
    """Those that have a word beginning with each of `words`, titles first."""
    if not words:
        return []
    heads, documents = _readable(member)
    titled: Counter[Key] = Counter()
    scores: Counter[Indexed] = Counter()
    for needle in (f" {word}" for word in words):
        named = {key for key, head in heads.items() if needle in head.names}
        mentioned = {key for key in named if needle in heads[key].title}
        hits = [x for x in documents if needle in x.words or not mentioned.isdisjoint(x.mentions)]
        titled.update(named)
        scores.update(hits)
        keys = {hit.key for hit in hits}
        documents = [each for each in documents if each.key in keys]

    best: dict[Key, Indexed] = {}
    for each in documents:
        if scores[each] > scores[best.setdefault(each.key, each)]:
            best[each.key] = each
    typed = " " + " ".join(words)

    def rank(match: Match) -> tuple[int, bool, bool, int]:
        head = match.head
        begins = head.title.startswith(typed)
        return -titled[head.key], head.title != typed, not begins, PLACES[head.kind]

    return sorted((Match(heads[key], part) for key, part in best.items()), key=rank)


def _readable(member: Member) -> tuple[dict[Key, Indexed], list[Indexed]]:
    """The first document of each result by its key, and all the documents."""
    every = index_of(member.campaign_id).read_by(member)
    visible = [each for each in every if _may_read(member, each)]
    heads = {each.key: each for each in visible if not each.is_part}
    documents = [each for each in visible if each.key in heads]
    for each in visible:
        if each.key not in heads and each.stands_alone:
            documents.append(replace(each, key=("part", each.row_id)))
    return {each.key: each for each in documents if each.key[0] == "part"} | heads, documents


def _may_read(member: Member, document: Indexed | Document) -> bool:
    return document.audience.visible_to(member) and (member.plays or not document.players_only)


def results(member: Member, matches: Sequence[Match], words: Sequence[str]) -> list[Result]:
    """Read afresh, with one query for each source, so that nothing listed comes from the index."""
    fresh = dict(_read_again(member, {each for match in matches for each in match}))
    pairs = [(fresh[head], fresh[best]) for head, best in matches if {head, best} <= fresh.keys()]
    reader = Reader(member, [part.text for _, part in pairs])
    listed = []
    for head, part in pairs:
        assert head.heading is not None
        heading = head.heading()
        title = marked(render_message(heading.title), words)
        secret = head.audience.secret or part.audience.secret
        listed.append(Result(heading, title, passage(reader.plain(part.text), words), secret))
    return listed


def _read_again(member: Member, wanted: set[Indexed]) -> Iterator[tuple[Indexed, Document]]:
    campaign = member.campaign
    ids: dict[Source | None, set[str]] = defaultdict(set)
    for each in wanted:
        ids[each.source].add(each.row_id)
    read: dict[tuple[Source | None, str], list[Document]] = {}
    for source, some in ids.items():
        if source:
            rows = read_rows(source, campaign, some)
            read |= {(source, row.id): list(source.documents(row)) for row in rows}
        else:
            library = library_for(member)
            for key in some & library.keys():
                read[None, key] = [entry_document(campaign, library[key], library)]
    for each in wanted:
        for document in read.get((each.source, each.row_id), ()):
            same = each.key[0] == "part" or document.key == each.key
            if same and document.is_part == each.is_part and _may_read(member, document):
                yield each, document
