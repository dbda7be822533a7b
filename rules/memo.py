"""A small cache for results that `functools.lru_cache` cannot key by their arguments."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """Keeps the results for the `most` keys that were asked for last.

    Threads may share one. Two that ask at once may both work the result out.
    """

    def __init__(self, most: int) -> None:
        self._by_version: Callable[[Hashable], dict[Hashable, T]] = lru_cache(most)(lambda _key: {})

    def get(self, key: Hashable, work_out: Callable[[], T], version: Hashable = None) -> T:
        """The result kept for this key, or else `work_out()`. A new version replaces the old."""
        kept = self._by_version(key)
        try:
            return kept[version]
        except KeyError:
            kept.clear()
        result = kept[version] = work_out()
        return result
