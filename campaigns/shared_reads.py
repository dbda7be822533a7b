"""Every page at a table asks for the same rows after each change, so the first reads them for all.

They are kept under one of the campaign's stamps, which each request has just read for itself. An
action renews the stamps of what it writes. Where it knows the outcome, it amends what was kept and
carries that over to the new stamps, so that nobody has to read it again.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, partial
from threading import RLock
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from django.db import connection
from django.db.models import Model

from campaigns.models import EVERY_MODEL, Campaign
from campaigns.rows import Row, Write

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Row)
Selector = Callable[Concatenate[Campaign, P], T]
Stamp = Callable[[Campaign], Hashable]

MOST_CAMPAIGNS = 64


class Reads:
    """What has been read under one stamp. It is dropped soon after that stamp changes."""

    def __init__(self) -> None:
        self.found: dict[tuple[Any, ...], Any] = {}  # by the selector's arguments
        self.lock = RLock()  # the pages ask all at once


class Shared(Generic[P, T]):
    """A selector whose result goes to every member: filter it for each, and never change it.

    Its arguments after the campaign must be hashable.
    """

    def __init__(self, stamp_of: Stamp, read: Selector[P, T]) -> None:
        self.stamp_of, self.read = stamp_of, read

    def __call__(self, campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not self.may_share(campaign):
            return self.read(campaign, *args, **kwargs)
        reads, key = self._reads_of(campaign), (*args, *kwargs.items())
        with reads.lock:
            if key not in reads.found:
                reads.found[key] = self.read(campaign, *args, **kwargs)
            return cast(T, reads.found[key])

    def may_share(self, campaign: Campaign) -> bool:
        return not connection.in_atomic_block  # an action writes its rows first, and stamps last

    def carry_over(self, before: Campaign, after: Campaign, amend: Callable[..., T]) -> None:
        """Keep `amend(result, *arguments)` under the new stamp.

        Call it under the campaign's lock. Until the commit, the old results are all of the old
        stamp, and if there is no commit, nobody ever asks by the new one.
        """
        if self.stamp_of(before) != self.stamp_of(after):
            kept = self._reads_of(before).found.copy()
            self._reads_of(after).found = {key: amend(each, *key) for key, each in kept.items()}

    def _reads_of(self, campaign: Campaign) -> Reads:
        return _shelves_of(campaign.id)[self](self.stamp_of(campaign))


def shared(read: Selector[P, T]) -> Shared[P, T]:
    """For rows that only actions change. They are kept until the next one."""
    return Shared(lambda campaign: campaign.stamp, read)


def shared_until_changed(*models: type[Model] | str) -> Callable[[Selector[P, T]], Shared[P, T]]:
    """The same, but kept through all that leaves alone these models' texts, or these stamps."""
    names = [each if isinstance(each, str) else each._meta.label_lower for each in models]
    return partial(Shared, partial(_model_stamps, names))


class _ForActionsToo(Shared[P, T]):
    def may_share(self, campaign: Campaign) -> bool:
        return campaign.is_untouched or super().may_share(campaign)


class SharedRows(Generic[P, R]):
    """A selector of the rows that play changes. An action starts from copies of them."""

    def __init__(self, stamp_names: tuple[str, ...], read: Selector[P, list[R]]) -> None:
        self.stamp_names = stamp_names
        self._originals = _ForActionsToo(self._stamp_of, read)
        self._for_pages = shared(self.copies)
        _row_selectors.append(self)

    def __call__(self, campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return self._for_pages(campaign, *args, **kwargs)

    def copies(self, campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        """The caller's own, which it may change."""
        rows = list(map(copy, self._originals(campaign, *args, **kwargs)))
        for row in rows:
            row.campaign = campaign  # type: ignore[attr-defined]
        return rows

    def carry_over(self, before: Campaign, after: Campaign, writes: Sequence[Write]) -> None:
        amendments = [e.amendment for e in writes if not e.stamp_names.isdisjoint(self.stamp_names)]

        def amend(rows: list[R], *_arguments: Any) -> list[R]:
            for amendment in filter(None, amendments):
                rows = amendment(rows)
            return rows

        if all(amendments):
            self._originals.carry_over(before, after, amend)

    def _stamp_of(self, campaign: Campaign) -> Hashable:
        return campaign.library_stamp, _model_stamps(self.stamp_names, campaign)


_row_selectors: list[SharedRows[Any, Any]] = []


def shared_rows(*stamp_names: str) -> Callable[[Selector[P, list[R]]], SharedRows[P, R]]:
    """Kept until one of these stamps is renewed: see `Row.stamp_names`."""
    return partial(SharedRows, stamp_names)


def carry_rows_over(before: Campaign, after: Campaign, writes: Sequence[Write]) -> None:
    for selector in _row_selectors:
        selector.carry_over(before, after, writes)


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
    if connection.in_atomic_block:
        return Reads()
    return _shelves_of(campaign.id)["texts"](campaign.text_stamp)


def _model_stamps(names: Sequence[str], campaign: Campaign) -> tuple[str | None, ...]:
    return tuple(map(campaign.model_stamps.get, (EVERY_MODEL, *names)))


@lru_cache(maxsize=MOST_CAMPAIGNS)
def _shelves_of(campaign_id: str) -> dict[Hashable, Callable[[Hashable], Reads]]:
    """Each is by stamp. The one before is kept, for requests that span a change."""
    return defaultdict(lambda: lru_cache(maxsize=2)(lambda _stamp: Reads()))
