"""Every page at a table asks for the same rows after each change, so the first reads them for all.

They are kept under one of the campaign's stamps, which each request has just read for itself.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.db import connection

from campaigns.models import Campaign

P = ParamSpec("P")
T = TypeVar("T")
Selector = Callable[Concatenate[Campaign, P], T]

MOST_CAMPAIGNS = 64


class Reads:
    """What has been read under one stamp. It is dropped soon after that stamp changes."""

    def __init__(self) -> None:
        self.found: dict[object, Any] = {}
        self.lock = RLock()  # the pages ask all at once


def shared(read: Selector[P, T]) -> Selector[P, T]:
    """For a selector of rows that only actions change. Its other arguments must be hashable.

    Its result goes to every member, so filter it for each, and never change it in place.
    """
    return _kept_under("stamp", read)


def shared_through_play(read: Selector[P, T]) -> Selector[P, T]:
    """The same, for rows that no move at the table changes, such as seats and sessions."""
    return _kept_under("text_stamp", read)


def through_play(campaign: Campaign) -> Reads:
    """For `{% call cached(through_play(campaign), *key) %}`, around markup of names and texts."""
    return _current(campaign, "text_stamp")


def _kept_under(stamp_name: str, read: Selector[P, T]) -> Selector[P, T]:
    @wraps(read)
    def read_once(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
        reads, key = _current(campaign, stamp_name), (read, *args, *kwargs.items())
        with reads.lock:
            if key not in reads.found:
                reads.found[key] = read(campaign, *args, **kwargs)
            return cast(T, reads.found[key])

    return read_once


def _current(campaign: Campaign, stamp_name: str) -> Reads:
    if connection.in_atomic_block:  # an action changes rows first, and the stamps last
        return Reads()
    return _reads_of(campaign.id, stamp_name)(getattr(campaign, stamp_name))


@lru_cache(maxsize=2 * MOST_CAMPAIGNS)
def _reads_of(campaign_id: str, stamp_name: str) -> Callable[[str], Reads]:
    """By stamp. The one before is kept, for requests that span a change."""
    return lru_cache(maxsize=2)(lambda _stamp: Reads())
