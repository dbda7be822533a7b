"""Since you were last here: what other people did after a member last read a page.

Each page's bookmark is kept on the member, who is loaded anyway, so a page with no news costs no
query and no write. Bookmarks are nobody else's business, and stay out of the journal.
"""

import time
from functools import partial
from typing import NamedTuple

from django.http import HttpRequest

from campaigns.core.optional_writes import after_answering, optional_write
from campaigns.core.responses import fetched_ahead, is_refresh
from campaigns.journal.selectors import Line, others_doings
from campaigns.models import Member

PARTY = "party"  # any other page is a sheet, and goes by its character's id
NEWSWORTHY = ("build", "xp", "gear", "library", "people", "campaign", "world", "sessions")
SHOWN = 4
LOOKED_AT = 10  # the latest lines, which usually hold all the news
NEW_VISIT = 30 * 60  # seconds
BETWEEN_WRITES = 60  # unless there is more news, so that a fight does not cost one for every roll


class Bookmark(NamedTuple):
    """The news is the events after `read`. Dismissing it passes over those up to `shown`."""

    read: int = 0
    shown: int = 0
    moved: float = 0

    @property
    def has_news(self) -> bool:
        return self.read < self.shown

    def caught_up(self) -> "Bookmark":
        return self._replace(read=self.shown)

    def reaching(self, newest: int, now: float) -> "Bookmark":
        return Bookmark(self.read, newest, now) if newest > self.shown else self

    def on_opening(self, newest: int, now: float) -> "Bookmark":
        """News stays through reloads, until it is dismissed or the next visit begins."""
        return (self.caught_up() if now - self.moved > NEW_VISIT else self).reaching(newest, now)

    def on_watching(self, newest: int, now: float) -> "Bookmark":
        """What is watched live is not news. What a sleeping phone missed is."""
        mark = self.reaching(newest, now)
        return mark if self.has_news or now - self.moved > NEW_VISIT else mark.caught_up()


class News(NamedTuple):
    page: str
    lines: list[Line]
    more: bool


def news_for(request: HttpRequest, member: Member, subject: str, recent: list[Line]) -> News | None:
    """About a character, or else the party. `recent` is its latest `LOOKED_AT` lines."""
    if member.campaign.personal or member.watched:
        return None
    page, live, now = subject or PARTY, is_refresh(request), time.time()
    stored = Bookmark(*member.bookmarks.get(page, ()))
    # What is done to one's own character is news at once, since a sheet's history is at its foot.
    refresh = stored.reaching if subject else stored.on_watching
    mark = (refresh if live else stored.on_opening)(recent[0].id if recent else 0, now)
    found = _unread(member, subject, mark.read, recent) if mark.has_news else []
    if not found:
        mark = mark.caught_up()
    grew = found and found[0].id > stored.shown
    is_due = grew or now - stored.moved > BETWEEN_WRITES
    if mark != stored and is_due and not fetched_ahead(request):
        after_answering(partial(_try_to_keep, member, page, mark))
    return News(page, found[:SHOWN], len(found) > SHOWN) if found else None


def _unread(member: Member, subject: str, read: int, recent: list[Line]) -> list[Line]:
    latest = [line for line in recent if line.topic in NEWSWORTHY and not (line.own or line.undone)]
    if len(latest) <= SHOWN and len(recent) == LOOKED_AT and recent[-1].id > read:
        latest = others_doings(member, SHOWN + 1, subject=subject, topics=NEWSWORTHY)
    return [line for line in latest if line.id > read and line.at > member.joined]


def dismiss(member: Member, page: str) -> None:
    if page in member.bookmarks:
        _keep(member, page, Bookmark(*member.bookmarks[page]).caught_up())


def _try_to_keep(member: Member, page: str, mark: Bookmark) -> None:
    with optional_write():  # or else the next page tries again
        _keep(member, page, mark)


def _keep(member: Member, page: str, mark: Bookmark) -> None:
    Member.objects.filter(id=member.id).update(bookmarks=member.bookmarks | {page: mark})
