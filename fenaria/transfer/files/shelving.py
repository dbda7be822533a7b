"""Which entries go into a file, and in what state."""

from collections.abc import Collection, Iterable
from typing import Any

from campaigns.library.store import may_read
from campaigns.models import Member
from characters.copying import masks_for
from rules.library import Entry


def readable(
    member: Member, entries: Iterable[Entry], built: Collection[str], carried: Collection[str]
) -> tuple[list[Entry], dict[str, str]]:
    """What the member may read, and what they see on the sheets that hold it.

    A sheet shows a hidden item's or condition's numbers and no more, so that is all that leaves
    of it. The second result gives the keys that those go under.
    """
    entries = list(entries)
    found = {e.key: e for e in entries if may_read(member, e) or e.key in built}
    masks = masks_for(e for e in entries if e.key not in found and e.key in carried)
    return [*found.values(), *masks.values()], {key: mask.key for key, mask in masks.items()}


def filed(entries: list[Entry], *, proposers: bool) -> list[dict[str, Any]]:
    keys = {entry.key for entry in entries}
    whole = (naming_only(keys, e if proposers else e.but(proposer="")) for e in entries)
    return [{"kind": entry.kind, "definition": entry.stored()} for entry in whole]


def naming_only(keys: Collection[str], entry: Entry) -> Entry:
    """The entry without the rows that name an entry other than these."""

    def kept(rows: Iterable[Any]) -> tuple[Any, ...]:
        return tuple(row for row in rows if not hasattr(row, "entry") or row.entry in keys)

    return entry.but(requirements=kept(entry.requirements), effects=kept(entry.effects))
