"""Entries to tick, with those that cannot be taken folded away."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from characters.builder.shortlists import Shortlist


class Offers(NamedTuple):
    shortlist: Shortlist[Any]
    shown: list[Any]
    folded: list[Any]

    @property
    def version(self) -> Hashable:
        """Differs whenever the cards would, with one library and one form."""
        return len(self.shown), *(each.version for each in (*self.shown, *self.folded))


def sort_offers(
    entries: Shortlist[Any], offer: Callable[[Any], Any], unpicked: Callable[[Any], Any] | None
) -> Offers:
    """`unpicked` offers an entry as it would be with nothing ticked, unless nothing is.

    That decides its place, so that a tick moves no card: what a tick opens up is added at the end.
    """
    first, last, folded = [], [], []
    for entry in entries.entries:
        offered = offer(entry)
        if entries.search or not (unpicked(entry) if unpicked else offered).reasons:
            first.append(offered)
        elif offered.picked or not offered.reasons:
            last.append(offered)
        else:
            folded.append(offered)
    return Offers(entries, [*first, *last], folded)
