"""Each process keeps a campaign's pages, and which mention which, until its `world_stamp` changes.

It holds no text. After a change it reads again only the texts of the pages that were edited.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.core.wording import by_name
from campaigns.journal.audiences import EVERYONE, Audience, secret_if
from campaigns.journal.batches import in_chunks
from campaigns.models import Campaign
from campaigns.shared_reads import shared_until_changed
from campaigns.world.mentions.syntax import refs_in
from campaigns.world.models import Page, Secret, Step

# What a row of a list shows.
LISTED = (
    *("id", "campaign_id", "kind", "title", "aliases", "tags", "parent_id", "emblem"),
    *("picture_id", "state", "hidden", "readers", "author_id", "updated"),
)
# Enough to tell which pages have changed. Only an edit changes the rest, and it moves `updated`.
COMPARED = ("id", "updated", "hidden", "readers", "state", "parent_id", "picture_id", "author_id")


class Source(NamedTuple):
    """A page that has a mention, and who of its readers may read that part of it."""

    page_id: str
    audience: Audience


@dataclass(frozen=True)
class Index:
    """Holds every page, hidden or not, so filter it for each reader."""

    stamp: str = ""
    pages: dict[str, Page] = field(default_factory=dict)  # in order of name; only `LISTED` is set
    rows: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # each one's `COMPARED` columns
    mentions: dict[str, frozenset[str]] = field(default_factory=dict)  # in each page's own text
    parts: dict[str, list[Source]] = field(default_factory=dict)  # secrets and steps, by target

    def sources_of(self, page_id: str) -> list[Source]:
        ids = (id for id, targets in self.mentions.items() if page_id in targets)
        return [*(Source(id, EVERYONE) for id in ids), *self.parts.get(page_id, ())]


def index_of(campaign: Campaign) -> Index:
    latest = _latest(campaign.id)
    if (index := latest.index).stamp != campaign.world_stamp:
        index = latest.index = _refreshed(campaign, index)
    return index


@dataclass
class Latest:
    """A campaign's newest index. It is replaced whole, since other threads may be reading it."""

    index: Index = field(default_factory=Index)


@lru_cache(maxsize=16)
def _latest(campaign_id: str) -> Latest:
    return Latest()


def _refreshed(campaign: Campaign, old: Index) -> Index:
    rows = {row[0]: row for row in _rows().filter(campaign=campaign.id)}
    pages = {id: page for id, page in old.pages.items() if id in rows}
    mentions, in_order = {id: old.mentions[id] for id in pages}, True
    for ids in in_chunks([id for id, row in rows.items() if row != old.rows.get(id)]):
        for *row, text in _rows(*LISTED, "text").filter(id__in=ids).iterator(100):
            compared, listed = tuple(row[: len(COMPARED)]), row[len(COMPARED) :]
            page = Page(**dict(zip(LISTED, listed, strict=True)))
            in_order &= page.id in pages and page.title == pages[page.id].title
            rows[page.id], pages[page.id], mentions[page.id] = compared, page, _pages_in(text)
    if not in_order:
        pages = {page.id: page for page in by_name(pages[id] for id in sorted(pages))}
    rows = {id: rows[id] for id in pages}  # without any that was deleted between the two reads
    return Index(campaign.world_stamp, pages, rows, mentions, _mentions_in_parts(campaign))


@cache
def _rows(*more: str) -> QuerySet[Page, tuple[Any, ...]]:
    """The `COMPARED` columns, and then `more`. The first come as text, which needs no parsing."""
    return Page.objects.values_list(*(Cast(name, TextField()) for name in COMPARED), *more)


@shared_until_changed(Secret, Step)
def _mentions_in_parts(campaign: Campaign) -> dict[str, list[Source]]:
    sources = defaultdict(list)
    mentioning = {"page__campaign": campaign.id, "text__contains": "[[page:"}
    for secret in Secret.objects.filter(**mentioning).iterator(100):
        for target in _pages_in(secret.text):
            sources[target].append(Source(secret.page_id, secret.audience))
    for step in Step.objects.filter(**mentioning):
        for target in _pages_in(step.text):
            sources[target].append(Source(step.page_id, secret_if(step.hidden)))
    return dict(sources)


def _pages_in(text: str) -> frozenset[str]:
    return frozenset(ref.id for ref in refs_in(text) if ref.kind == "page")
