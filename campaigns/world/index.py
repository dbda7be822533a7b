"""Each process keeps a campaign's pages, and which mention which, until its `world_stamp` changes.

It holds no text. After a change it reads again only the texts of the pages that were edited.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from campaigns.core.wording import by_name
from campaigns.journal.audiences import EVERYONE, Audience, secret_if
from campaigns.journal.batches import in_chunks
from campaigns.models import Campaign
from campaigns.world.mentions.syntax import refs_in
from campaigns.world.models import Page, Secret, Step

# What a row of a list shows.
LISTED = (
    *("id", "campaign_id", "kind", "title", "aliases", "tags", "parent_id", "emblem"),
    *("picture_id", "state", "hidden", "readers", "author_id", "updated"),
)


class Source(NamedTuple):
    """A page that has a mention, and who of its readers may read that part of it."""

    page_id: str
    audience: Audience


@dataclass(frozen=True)
class Index:
    """Of every page, whoever may see it."""

    stamp: str = ""
    pages: dict[str, Page] = field(default_factory=dict)  # in order of name; only `LISTED` is set
    rows: dict[str, tuple[Any, ...]] = field(default_factory=dict)  # what each was made from
    mentions: dict[str, frozenset[str]] = field(default_factory=dict)  # in each page's own text
    sources: dict[str, list[Source]] = field(default_factory=dict)  # by the page that they mention


def index_of(campaign: Campaign) -> Index:
    kept = _kept(campaign.id)
    if (index := kept[0]).stamp != campaign.world_stamp:
        index = kept[0] = _refreshed(campaign, index)
    return index


@lru_cache(maxsize=16)
def _kept(campaign_id: str) -> list[Index]:
    return [Index()]


def _refreshed(campaign: Campaign, old: Index) -> Index:
    rows = {row[0]: row for row in campaign.pages.order_by("id").values_list(*LISTED)}
    stale = {id for id, row in rows.items() if row != old.rows.get(id)}
    pages = [
        Page(**dict(zip(LISTED, row, strict=True))) if id in stale else old.pages[id]
        for id, row in rows.items()
    ]
    mentions = {id: old.mentions.get(id, frozenset()) for id in rows}
    for ids in in_chunks(stale):
        for id, text in Page.objects.filter(id__in=ids).values_list("id", "text").iterator(100):
            mentions[id] = _pages_in(text)

    sources = defaultdict(list)
    for id, targets in mentions.items():
        source = Source(id, EVERYONE)
        for target in targets:
            sources[target].append(source)
    mentioning = {"page__campaign": campaign.id, "text__contains": "[[page:"}
    for secret in Secret.objects.filter(**mentioning).iterator(100):
        for target in _pages_in(secret.text):
            sources[target].append(Source(secret.page_id, secret.audience))
    for step in Step.objects.filter(**mentioning):
        for target in _pages_in(step.text):
            sources[target].append(Source(step.page_id, secret_if(step.hidden)))
    by_id = {page.id: page for page in by_name(pages)}
    return Index(campaign.world_stamp, by_id, rows, mentions, dict(sources))


def _pages_in(text: str) -> frozenset[str]:
    return frozenset(ref.id for ref in refs_in(text) if ref.kind == "page")
