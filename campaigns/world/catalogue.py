"""The list of pages, as one member sees and filters it."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from campaigns.models import Member
from campaigns.world.index import index_of
from campaigns.world.mentions.syntax import match_key
from campaigns.world.models import Kind, Page, QuestState
from rules.memo import Memo

PLURALS = {
    Kind.PERSON: _("People"),
    Kind.PLACE: _("Places"),
    Kind.FACTION: _("Factions"),
    Kind.QUEST: _("Quests"),
    Kind.NOTE: _("Notes"),
    Kind.HANDOUT: _("Handouts"),
}
TAGS_OFFERED = 24


class Catalogue(NamedTuple):
    pages: dict[str, Page]  # by id, in order of name, with finished quests last
    by_kind: dict[str, list[Page]]
    tags: list[str]  # the commonest

    def matching(self, *, kind: str, tag: str, parent: str, words: str) -> list[Page]:
        found = self.by_kind.get(kind, []) if kind else list(self.pages.values())
        if tag:
            found = [page for page in found if match_key(tag) in map(match_key, page.tags)]
        if parent:
            found = [page for page in found if page.parent_id == parent and parent in self.pages]
        for word in match_key(words).split():
            found = [page for page in found if _is_named(page, word)]
        return found


def _is_named(page: Page, word: str) -> bool:
    return any(word in match_key(name) for name in (page.title, *page.aliases, *page.tags))


_catalogues = Memo[Catalogue](64)


def catalogue_for(member: Member) -> Catalogue:
    """Never call it in an action, which writes pages before it renews their stamp."""
    key = member.campaign_id, member.id, member.role
    return _catalogues.get(key, lambda: _catalogue(member), member.campaign.world_stamp)


def _catalogue(member: Member) -> Catalogue:
    every = index_of(member.campaign).pages.values()
    pages = [page for page in every if page.audience.visible_to(member)]
    pages.sort(key=lambda page: page.is_quest and page.state != QuestState.OPEN)
    by_kind = {kind: [page for page in pages if page.kind == kind] for kind in Kind.values}
    tags = Counter(tag for page in pages for tag in page.tags).most_common(TAGS_OFFERED)
    common = sorted({match_key(tag): tag for tag, _count in tags}.values(), key=match_key)
    return Catalogue({page.id: page for page in pages}, by_kind, common)
