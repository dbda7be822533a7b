"""A long list of entries, cut down to what a search finds, so that a live form stays quick."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic

from django.http import QueryDict

from campaigns.core.wording import by_name, searchable
from rules.library import E
from rules.terms import fold

LONG = 50


@dataclass(frozen=True)
class Shortlist(Generic[E]):
    """`ui.finder` shows its search box, if the list was long enough to need one."""

    name: str
    entries: list[E]
    search: str | None = None
    everything: bool = False
    left_out: int = 0


def shortlist(
    name: str, entries: list[E], data: QueryDict, chosen: Collection[str], long: int = LONG
) -> Shortlist[E]:
    """Whatever is `chosen` always stays, or the form would forget it."""
    ordered = by_name(entries)
    if len(ordered) <= long:
        return Shortlist(name, ordered)
    search, everything = data.get(f"find-{name}", "")[:80], f"all-{name}" in data
    wanted = fold(search)
    found = [entry.key for entry in ordered if wanted in searchable(entry)]
    keys = {*(found if everything else found[: long * 3 // 5]), *chosen}
    shown = [entry for entry in ordered if entry.key in keys]
    return Shortlist(name, shown, search, everything, len(set(found) - keys))
