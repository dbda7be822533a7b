"""Since you were last here: what other people did after a member last read a page.

Each page's bookmark is kept on the member, who is loaded anyway, so a page with no news costs no
query and no write. Bookmarks are nobody else's business, and stay out of the journal.
"""

import time
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.journal.models import Event
from campaigns.journal.reading import Line, lines
from campaigns.models import Member
from characters.history.forms import PLAY

PARTY = "party"  # any other page is a sheet, and goes by its character's id
SHOWN = 4
NEW_VISIT = 30 * 60  # seconds
WHILE_WATCHING = 60  # between writes, so that a fight does not cost one for every roll


class Bookmark(NamedTuple):
    """The news is the events after `read`, up to `shown`."""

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
        if now - self.moved > NEW_VISIT:
            return mark
        return self if self.has_news else mark.caught_up()


class News(NamedTuple):
    page: str
    lines: list[Line]
    more: bool


def news_for(
    request: HttpRequest, member: Member, page: str, events: QuerySet[Event], recent: list[Line]
) -> News | None:
    """`recent` is the newest of the page's `events`, which its history card has already read."""
    if member.campaign.personal or member.watched:
        return None
    stored = Bookmark(*member.bookmarks.get(page, ()))
    live, now = "HX-Request" in request.headers, time.time()
    # What is done to one's own character is news at once, since a sheet's history is at its foot.
    refresh = stored.on_watching if page == PARTY else stored.reaching
    mark = (refresh if live else stored.on_opening)(recent[0].id if recent else 0, now)
    found = []
    if mark.has_news:
        unread = events.filter(id__gt=mark.read, id__lte=mark.shown, action__at__gt=member.joined)
        by_others = unread.exclude(topic__in=PLAY).exclude(action__actor=member)
        found = lines(member, by_others.filter(action__undone=False), SHOWN + 1)
    if not found:
        mark = mark.caught_up()
    if mark != stored and (found or not live or now - stored.moved > WHILE_WATCHING):
        _keep(member, page, mark)
    return News(page, found[:SHOWN], len(found) > SHOWN) if found else None


def dismiss(member: Member, page: str) -> None:
    if page in member.bookmarks:
        _keep(member, page, Bookmark(*member.bookmarks[page]).caught_up())


def _keep(member: Member, page: str, mark: Bookmark) -> None:
    Member.objects.filter(id=member.id).update(bookmarks=member.bookmarks | {page: mark})
