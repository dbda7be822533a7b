"""A campaign's library, between its rows and the rules' records."""

from collections.abc import Iterable
from functools import lru_cache

from campaigns.journal.actions import Act
from campaigns.library.models import LibraryEntry
from campaigns.models import Campaign, Member
from rules.library import Entry, Library
from rules.registry import SYSTEMS


def library_of(campaign: Campaign) -> Library:
    return _parsed(campaign.id, campaign.system_key, campaign.library_stamp)


def library_for(member: Member) -> Library:
    """The library as this member reads it: only for referees does it name hidden entries."""
    library = library_of(member.campaign)
    return library.revealed if member.is_referee else library


@lru_cache(maxsize=64)
def _parsed(campaign_id: str, system_key: str, stamp: str) -> Library:
    system = SYSTEMS[system_key]
    rows = LibraryEntry.objects.filter(campaign_id=campaign_id).order_by("key")
    entries = (
        system.kinds[kind].model_validate(definition)
        for kind, definition in rows.values_list("kind", "definition")
    )
    return Library(entries, system.labels)


def stock(campaign: Campaign, entries: Iterable[Entry]) -> None:
    """Fill a new campaign's library, off the record."""
    LibraryEntry.objects.bulk_create(
        LibraryEntry(campaign=campaign, key=entry.key, kind=entry.kind, definition=entry.stored())
        for entry in entries
    )
    campaign.restamp_library()


def put(act: Act, entry: Entry) -> None:
    """Add the entry, or replace the one with its key."""
    row = act.campaign.entries.filter(key=entry.key).first()
    row = row or LibraryEntry(campaign=act.campaign, key=entry.key, kind=entry.kind)
    row.definition = entry.stored()
    act.save(row)
