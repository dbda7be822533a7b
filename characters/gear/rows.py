"""A stack as the pages show it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from campaigns.core.faces import Face, emblem_for, entry_face
from rules.bearers import Bearer
from rules.belongings import Belongings, Item
from rules.library import Library
from rules.supplies import Supply, supplies
from rules.trading import resale_price


class StackRow(NamedTuple):
    item: Item
    face: Face
    supplies: list[Supply]
    resale: Decimal | None
    action: str  # the key of its first action, if it is an item that its holder can use


def stack_rows(
    items: Iterable[Item], belongings: Belongings, library: Library, bearer: Bearer | None = None
) -> list[StackRow]:
    at_will = (each for each in (bearer.actions() if bearer else ()) if not each.action.trigger)
    actions = {each.held.entry.key: each.key for each in reversed(list(at_will))}
    return [
        StackRow(
            item,
            _face(item, library),
            supplies(item, belongings, library, bearer),
            resale_price(item, library),
            actions.get(item.entry, "") if _is_used(item, library) else "",
        )
        for item in items
    ]


def _is_used(item: Item, library: Library) -> bool:
    entry = item.known_equipment(library)
    return item.carried and entry is not None and entry.works_carried


def _face(item: Item, library: Library) -> Face:
    """A hidden entry's emblem would give it away."""
    if entry := item.known_equipment(library):
        return entry_face(entry)
    return Face("hidden" if item.entry else emblem_for("", item.name, "knapsack"), shape="thing")
