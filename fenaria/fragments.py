"""Markup that is rendered once, and kept for as long as the library, sheet or rows that it shows.

None of them ever changes: an edit makes a new one. So nothing here has to be told of a write.
"""

import re
from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

from django.utils.translation import get_language
from markupsafe import Markup

from campaigns.shared_reads import Reads
from fenaria.guards import GUARD_FIELDS, Guard
from rules.library import Library
from rules.system import AnySheet

MOST_FRAGMENTS = 1000  # of one source
LONGEST_KEY = 4000  # characters in its strings. A longer one holds what somebody typed

Source = Library | AnySheet | Reads

_fragments: WeakKeyDictionary[Source, dict[Hashable, list[str]]] = WeakKeyDictionary()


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
    kept, key = _fragments.setdefault(source, {}), (get_language(), *key)
    if (pieces := kept.get(key)) is None:
        if sum(len(each) for each in key if isinstance(each, str)) > LONGEST_KEY:
            return Markup(caller())
        if len(kept) >= MOST_FRAGMENTS:
            kept.clear()
        pieces = kept[key] = re.split(GUARD_FIELDS, caller())
    if len(pieces) == 1:
        return Markup(pieces[0])
    if guard is None:
        raise TypeError("A fragment with a form in it needs `guard`")
    return Markup(guard.fields.join(pieces))
