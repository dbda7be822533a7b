"""Every page at a table asks for the same rows after each change, so the first reads them for all.

They are kept under the campaign's stamp, which each request has just read for itself.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast

from django.db import connection

from campaigns.models import Campaign

T = TypeVar("T")

MOST_CAMPAIGNS = 64


class _Reads:
    def __init__(self) -> None:
        self.found: dict[object, Any] = {}
        self.lock = RLock()  # the pages ask all at once


def shared(read: Callable[[Campaign], T]) -> Callable[[Campaign], T]:
    """For a selector of rows that only actions change.

    Its result goes to every member, so filter it for each, and never change it in place.
    """

    @wraps(read)
    def read_once(campaign: Campaign) -> T:
        if connection.in_atomic_block:  # an action changes rows first, and the stamp last
            return read(campaign)
        reads = _reads_of(campaign.id)(campaign.stamp)
        with reads.lock:
            if read not in reads.found:
                reads.found[read] = read(campaign)
            return cast(T, reads.found[read])

    return read_once


@lru_cache(maxsize=MOST_CAMPAIGNS)
def _reads_of(campaign_id: str) -> Callable[[str], _Reads]:
    """By stamp. The one before is kept, for requests that span a change."""
    return lru_cache(maxsize=2)(lambda _stamp: _Reads())
