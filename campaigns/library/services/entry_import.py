"""Entries that come from another library: which of them this one has, and adding the rest."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from campaigns.core.versions import version_of
from campaigns.journal.actions import Act
from campaigns.library.cache import library_of
from campaigns.library.selectors.copies import Counterparts, approved_counterparts
from campaigns.library.selectors.entries import audience_of
from campaigns.library.selectors.impact import reaches_everyone
from campaigns.library.services.entries import refuse_new_circle, refuse_overfilling
from campaigns.library.services.storing import store_entries
from campaigns.models import Member
from campaigns.rows import new_id
from rules.library import Entry, Library, mentioned_in
from rules.records import Record
from rules.rekeying import rekeyed

AVAILABILITY = {"status", "hidden", "proposer"}
UNREVEALED = "unrevealed"  # the key of no entry, for a hidden one that was not copied


def import_entries(
    act: Act, entries: list[Entry], wanted: Collection[str] | None = None
) -> dict[str, str]:
    """Add whichever of these the campaign lacks, and return each one's key there.

    Given `wanted`, the others come only if something that is added names them.
    """
    source, library = Library(entries, {}), library_of(act.campaign)
    if act.campaign.personal:
        keys = _personal_keys(source, library, mentioned_in(act.campaign.house_rules))
    else:
        keys = _shared_keys(act.member, source, library)

    missing = Library((entry for entry in entries if keys[entry.key] not in library), {})
    counterparts = Counterparts(library.values())
    added = [
        rekeyed(entry, keys).replace(**_availability(act.member, entry, counterparts))
        for entry in missing.with_dependencies(missing if wanted is None else wanted)
    ]
    if not act.campaign.personal:  # so that nobody is ever kept from leaving a table
        after = library.including(*added)
        refuse_overfilling(library, after)
        refuse_new_circle(act.member, library, after)
    store_entries(act, *added)
    return keys


def needed_at_home(house_rules: Record, library: Library) -> list[Entry]:
    """The public entries that house formulas depend on, as a personal campaign stores them."""
    needed = library.with_dependencies(mentioned_in(house_rules))
    secret = {entry.key: UNREVEALED for entry in needed if not audience_of(entry).visible_to(None)}
    return [
        rekeyed(entry, secret).replace(**_availability_at_home(entry))
        for entry in needed
        if entry.key not in secret
    ]


def _shared_keys(member: Member, source: Library, library: Library) -> dict[str, str]:
    """A table plays by its own version of an entry, if it has one."""
    if member.is_referee:
        for_approved, for_proposals = approved_counterparts(library), Counterparts(library.values())
    else:
        for_approved = for_proposals = Counterparts(library.offered(Entry, member.id))
    keys = {}
    for key, entry in source.items():
        ours = (for_approved if entry.approved else for_proposals).find(entry)
        keys[key] = ours.key if ours else new_id() if key in library else key
    return keys


def _personal_keys(source: Library, library: Library, in_formulas: set[str]) -> dict[str, str]:
    """Characters from many tables meet in a personal campaign, and each keeps its own numbers.

    So an entry gets a new key if it differs from the one here, or names one that does. What the
    house formulas depend on keeps its key: the campaign was chosen for having the same versions.
    """
    fixed = {entry.key for entry in library.with_dependencies(in_formulas)}
    theirs = {key: entry.model_dump(exclude=AVAILABILITY) for key, entry in sorted(source.items())}
    named_by = defaultdict(list)
    for entry in source.values():
        for key in entry.mentions():
            named_by[key].append(entry.key)
    ours = {
        key: library[key].model_dump(exclude=AVAILABILITY)
        for key in (*source, *named_by)
        if key in library
    }
    waiting = [key for key in (*source, *named_by) if theirs.get(key) != ours.get(key)]
    different: set[str] = set()
    while waiting:
        if (key := waiting.pop()) not in different and key not in fixed:
            different.add(key)
            waiting += named_by.get(key, ())
    version = version_of(theirs)  # so that copying the same character again adds nothing
    keys = {k: version_of([k, version]) if k in different and k in library else k for k in source}
    return dict.fromkeys(named_by, UNREVEALED) | keys


def _availability(member: Member, entry: Entry, counterparts: Counterparts) -> dict[str, Any]:
    if not member.is_referee:
        return {"status": "proposed", "proposer": member.id, "hidden": False, "source": "homebrew"}
    if not member.campaign.personal:
        return {"status": entry.status if entry.approved else "proposed", "proposer": ""}
    # Another table's Cat works for its holder, without the builder offering two Cats.
    return _availability_at_home(entry, is_duplicate=bool(counterparts.find(entry)))


def _availability_at_home(entry: Entry, *, is_duplicate: bool = False) -> dict[str, Any]:
    """One table's house rule must not reach the characters of another, so it arrives retired."""
    withheld = entry.hidden or entry.status == "retired" or reaches_everyone(entry)
    offered = not (withheld or is_duplicate)
    return {"status": "active" if offered else "retired", "hidden": False, "proposer": ""}
