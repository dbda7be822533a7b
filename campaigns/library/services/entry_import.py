"""Entries that come from another library: which of them this one has, and adding the rest."""

from collections.abc import Collection
from typing import Any

from campaigns.core.versions import version_of
from campaigns.journal.actions import Act
from campaigns.library.cache import library_of
from campaigns.library.services.storing import store_entries
from campaigns.rows import new_id
from rules.library import Entry, Library
from rules.rekeying import rekeyed
from rules.terms import fold

AVAILABILITY = {"status", "hidden", "proposer"}
UNREVEALED = "unrevealed"  # names no entry, as a hidden one that stayed behind must not


def import_entries(
    act: Act, entries: list[Entry], wanted: Collection[str] | None = None
) -> dict[str, str]:
    """Add whichever of these the campaign lacks, and return each one's key there.

    Given `wanted`, the others come only if something that is added names them.
    """
    source, library = Library(entries, {}), library_of(act.campaign)
    if act.campaign.personal:
        keys = {key: exact_key(key, source, library) for key in source}
        keys |= {key: UNREVEALED for e in entries for key in e.mentions() if key not in source}
    else:
        keys = {entry.key: nearest_key(act, entry, library) for entry in entries}

    lacking = Library((entry for entry in entries if keys[entry.key] not in library), {})
    arriving = lacking.with_dependencies(lacking if wanted is None else wanted)
    store_entries(
        act,
        *(rekeyed(entry, keys).replace(**availability(act, entry, library)) for entry in arriving),
    )
    return keys


def nearest_key(act: Act, entry: Entry, library: Library) -> str:
    """A table plays by its own version of an entry: the one with its key, or else its name."""
    kind = type(entry)
    known = library.of(kind) if act.member.is_referee else library.offered(kind, act.member.id)
    if any(each.key == entry.key for each in known):
        return entry.key
    if twin := namesake(entry, known):
        return twin.key
    return new_id() if entry.key in library else entry.key


def exact_key(key: str, source: Library, library: Library) -> str:
    """Characters from many tables meet in a personal campaign, and each keeps its own numbers."""
    theirs, ours = (
        version_of([e.model_dump(exclude=AVAILABILITY) for e in each.with_dependencies([key])])
        for each in (source, library)
    )
    return key if key not in library or theirs == ours else theirs


def availability(act: Act, entry: Entry, library: Library) -> dict[str, Any]:
    if not act.member.is_referee:
        proposal = {"status": "proposed", "proposer": act.member.id}
        return {**proposal, "hidden": False, "source": "homebrew"}
    if not act.campaign.personal:
        return {"status": "active", "proposer": ""}
    # Another table's Cat works for its holder, without the builder offering two Cats.
    variant = namesake(entry, library.of(type(entry)))
    status = "retired" if variant or entry.hidden else "active"
    return {"status": status, "hidden": False, "proposer": ""}


def namesake(entry: Entry, among: list[Entry]) -> Entry | None:
    name = fold(entry.name)
    return next((each for each in among if fold(each.name) == name), None)
