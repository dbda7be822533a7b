"""Markup that is rendered once, and kept for as long as the library, sheet or rows that it shows.

None of them ever changes: an edit makes a new one. So nothing here has to be told of a write.
"""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from weakref import WeakKeyDictionary

from django.utils.translation import get_language
from markupsafe import Markup

from campaigns.shared_reads import Reads
from characters.sheet_cache import MOST_SHEETS
from fenaria.guards import GUARD_FIELDS, Guard
from rules.library import Library
from rules.system import AnySheet

MOST_FRAGMENTS = 1000  # of one source
MOST_RECENT = 400
LONGEST_KEY = 4000  # characters in its strings. A longer one holds what somebody typed


Source = Library | AnySheet | Reads

FOR_GOOD = Reads()  # the source of markup that depends on nothing but its key

_fragments: WeakKeyDictionary[Source, dict[Hashable, list[str]]] = WeakKeyDictionary()


def recently(*key: Hashable) -> Reads | None:
    """A source for large markup with many versions. It lasts while its key is still asked for."""
    return None if _is_too_long(key) else _recent(key)


@lru_cache(maxsize=MOST_SHEETS)
def traits_of(sheet: AnySheet) -> Reads:
    """A source for markup that shows only a sheet's `traits`, and so lasts through play."""
    return _recent(sheet.traits())


@lru_cache(maxsize=MOST_RECENT)
def _recent(key: Hashable) -> Reads:
    return Reads()


def _is_too_long(key: tuple[Hashable, ...]) -> bool:
    return sum(len(each) for each in key if isinstance(each, str)) > LONGEST_KEY


def cached(
    source: Source | None,
    *key: Hashable,
    guard: Guard | None = None,
    caller: Callable[[], str],
) -> Markup:
    """For `{% call cached(sheet, *key) %}`. The key must hold all else that the markup depends on.

    Forms are kept without their tokens, and are given those of the reader's own `guard`.
    With no source nothing is kept, as for a form that shows what somebody typed.
    """
    if source is None:
        return Markup(caller())
    kept, key = _fragments.get(source) or _fragments.setdefault(source, {}), (get_language(), *key)
    if (pieces := kept.get(key)) is None:
        if _is_too_long(key):
            return Markup(caller())
        if len(kept) >= MOST_FRAGMENTS:
            kept.clear()
        pieces = kept[key] = re.split(GUARD_FIELDS, caller())
    if len(pieces) == 1:
        return Markup(pieces[0])
    if guard is None:
        raise TypeError("A fragment with a form in it needs `guard`")
    return Markup(guard.fields.join(pieces))
