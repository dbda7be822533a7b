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


def stack_rows(
    items: Iterable[Item], belongings: Belongings, library: Library, bearer: Bearer | None = None
) -> list[StackRow]:
    return [
        StackRow(
            item,
            _face(item, library),
            supplies(item, belongings, library, bearer),
            resale_price(item, library),
        )
        for item in items
    ]


def _face(item: Item, library: Library) -> Face:
    """A hidden entry's emblem would give it away."""
    if entry := item.known_equipment(library):
        return entry_face(entry)
    return Face("hidden" if item.entry else emblem_for("", item.name, "knapsack"), shape="thing")
