"""Finding what a member may see. What they may not is dropped before any word is compared."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from campaigns.core.wording import render_message
from campaigns.library.selectors.entries import library_for
from campaigns.models import Member
from campaigns.world.mentions.reading import Reader
from fenaria.search.documents import Document, Heading, Source
from fenaria.search.index import ALONE, Indexed, Key, may_read, read_rows, readable_by
from fenaria.search.sources import entry_document
from fenaria.search.words import marked, passage

# A result's first document, and that of its documents which has the most of the words.
Match = tuple[Indexed, Indexed]


class Result(NamedTuple):
    heading: Heading
    title: Markup
    passage: Markup
    secret: bool


def search(member: Member, words: Sequence[str]) -> list[Match]:
    """The results that have a word beginning with each of `words`, titles first."""
    if not words:
        return []
    heads, documents = readable_by(member)
    titled: Counter[Key] = Counter()
    scores: Counter[Indexed] = Counter()
    for needle in (f" {word}" for word in words):
        named = [head for head in heads.values() if needle in head.names]
        mentioned = {head.key for head in named if needle in head.title}
        hits = [x for x in documents if needle in x.words or not mentioned.isdisjoint(x.mentions)]
        titled.update([head.key for head in named])
        scores.update(hits)
        keys = {hit.key for hit in hits}
        documents = [each for each in documents if each.key in keys]

    best: dict[Key, Indexed] = {}
    for each in documents:
        if each.key not in best or scores[each] > scores[best[each.key]]:
            best[each.key] = each
    typed = " " + " ".join(words)

    def rank(key: Key) -> tuple[int, bool, bool, bool]:
        title, aliases = heads[key].title, heads[key].aliases
        return -titled[key], title != typed, typed not in aliases, not title.startswith(typed)

    first = sorted((key for key in best if key in titled), key=rank)
    return [(heads[key], best[key]) for key in (*first, *(x for x in best if x not in titled))]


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
            same = each.key[0] == ALONE or document.key == each.key
            if same and document.is_part == each.is_part and may_read(member, document):
                yield each, document
