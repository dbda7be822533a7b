"""Every page at a table asks for the same rows after each change, so the first reads them for all.

They are kept under one of the campaign's stamps, which each request has just read for itself.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, partial, wraps
from threading import RLock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from django.db import connection
from django.db.models import Model

from campaigns.models import EVERY_MODEL, Campaign
from campaigns.rows import Row

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Row)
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
    return _sharing(read, lambda campaign: _current(campaign, "rows", campaign.stamp))


def shared_until_changed(*models: type[Model] | str) -> Callable[[Selector[P, T]], Selector[P, T]]:
    """The same, but kept through all that leaves alone these models' texts, or these stamps."""
    labels = (EVERY_MODEL, *(e if isinstance(e, str) else e._meta.label_lower for e in models))

    def reads_of(campaign: Campaign) -> Reads:
        return _current(campaign, labels, _stamps(campaign, labels))

    return lambda read: _sharing(read, reads_of)


class SharedRows(Generic[P, R]):
    """A selector of the rows that play changes. An action starts from copies of them."""

    def __init__(self, stamp_names: tuple[str, ...], read: Selector[P, list[R]]) -> None:
        self.labels, self.read = (EVERY_MODEL, *stamp_names), read
        self._read_once = _sharing(read, self._reads_of)
        self._for_pages = shared(self._copies)

    def __call__(self, campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return self._for_pages(campaign, *args, **kwargs)

    def keep(self, campaign: Campaign, rows: list[R]) -> None:
        """Spare the next reader a query: an action that has just committed left exactly these."""
        self._reads_of(campaign).found[self.read,] = list(map(copy, rows))

    def _copies(self, campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        rows = list(map(copy, self._read_once(campaign, *args, **kwargs)))
        for row in rows:
            row.campaign = campaign  # type: ignore[attr-defined]
        return rows

    def _reads_of(self, campaign: Campaign) -> Reads:
        stamps = campaign.library_stamp, *_stamps(campaign, self.labels)
        return _current(campaign, self, stamps, is_true=campaign.is_untouched)


def shared_rows(*stamp_names: str) -> Callable[[Selector[P, list[R]]], SharedRows[P, R]]:
    """Kept until one of these stamps is renewed: see `Row.stamp_names`."""
    return partial(SharedRows, stamp_names)


@contextmanager
def until_written(locked: Campaign) -> Iterator[None]:
    """Let a transaction that has just locked this campaign use `shared_rows`, until it writes."""

    def watch(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        locked.is_untouched &= sql.startswith("SELECT")
        return execute(sql, *more)

    locked.is_untouched = True
    try:
        with connection.execute_wrapper(watch):
            yield
    finally:
        locked.is_untouched = False


def through_play(campaign: Campaign) -> Reads:
    """For `{% call cached(through_play(campaign), *key) %}`, around markup of names and texts."""
    return _current(campaign, "texts", campaign.text_stamp)


def _sharing(read: Selector[P, T], reads_of: Callable[[Campaign], Reads]) -> Selector[P, T]:
    @wraps(read)
    def read_once(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
        reads, key = reads_of(campaign), (read, *args, *kwargs.items())
        with reads.lock:
            if key not in reads.found:
                reads.found[key] = read(campaign, *args, **kwargs)
            return cast(T, reads.found[key])

    return read_once


def _stamps(campaign: Campaign, labels: tuple[str, ...]) -> tuple[str | None, ...]:
    return tuple(map(campaign.model_stamps.get, labels))


def _current(campaign: Campaign, shelf: Hashable, stamp: Hashable, is_true: bool = False) -> Reads:
    if not is_true and connection.in_atomic_block:  # an action writes rows first, and stamps last
        return Reads()
    return _shelves_of(campaign.id)[shelf](stamp)


@lru_cache(maxsize=MOST_CAMPAIGNS)
def _shelves_of(campaign_id: str) -> dict[Hashable, Callable[[Hashable], Reads]]:
    """Each is by stamp. The one before is kept, for requests that span a change."""
    return defaultdict(lambda: lru_cache(maxsize=2)(lambda _stamp: Reads()))
