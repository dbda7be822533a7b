"""Many entries at once: switching samples, adding a pack, and copying from another library."""

from collections.abc import Collection

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import secret_if
from campaigns.journal.events import EventKind
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import (
    audience_of,
)
from campaigns.library.services.entry_import import import_entries
from campaigns.library.services.storing import store_entries
from rules.library import Entry, Library
from rules.messages import Message, Refusal, listed

SAMPLES_SWITCHED = {
    "retired": EventKind("library.samples_off", "Some samples were switched off"),
    "active": EventKind("library.samples_on", "Some samples were switched on"),
}
COPIED = EventKind("library.copied", "Entries were added to the library")


@action(Who.REFEREE)
def switch_samples(act: Act, on: Collection[str], off: Collection[str]) -> None:
    library = library_of(act.campaign)
    switched = [
        entry.replace(status="active" if entry.key in on else "retired")
        for entry in library.values()
        if entry.key in (off if entry.status == "active" else on) and entry.approved
    ]
    store_entries(act, *switched)
    for status, kind in SAMPLES_SWITCHED.items():
        if these := [entry for entry in switched if entry.status == status]:
            _log_many(act, kind, these)


@action(Who.REFEREE)
def copy_entries(act: Act, source: Library, keys: Collection[str]) -> int:
    """Add these entries and what they name, where the library lacks them. Returns how many."""
    before = library_of(act.campaign)
    import_entries(act, source.with_dependencies(keys), keys)
    after = library_of(act.campaign)
    added = [entry for entry in after.values() if entry.key not in before]
    if added:
        _log_many(act, COPIED, added)
    return len(added)


@action(Who.REFEREE)
def add_pack(act: Act, key: str) -> int:
    system = act.campaign.system
    pack = next((each for each in system.packs if each.key == key), None)
    if pack is None:
        raise Refusal(Message("This game has no such pack."))
    source = system.sample_library.including(*pack.entries)
    return copy_entries(act, source, {entry.key for entry in pack.entries})


def _log_many(act: Act, kind: EventKind, entries: list[Entry]) -> None:
    known = listed(entry.title for entry in entries if audience_of(entry).visible_to(None))
    every = listed(entry.title for entry in entries)
    act.log_event(kind(), detail=known, referee_detail=every, audience=secret_if(not known))
