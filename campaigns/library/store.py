"""A campaign's library, between its rows and the rules' records."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.http import Http404

from campaigns.journal.actions import Act
from campaigns.library.models import LibraryEntry, Revision
from campaigns.models import Campaign, Member
from rules.library import Entry, Library
from rules.registry import SYSTEMS


def library_of(campaign: Campaign) -> Library:
    return _parsed(campaign.id, campaign.system_key, campaign.library_stamp)


def library_for(member: Member) -> Library:
    """The library as this member reads it: only for referees does it name hidden entries."""
    library = library_of(member.campaign)
    return library.revealed if member.is_referee else library


def may_read(member: Member, entry: Entry) -> bool:
    """Hidden entries are the referees' alone, and a proposal is theirs and its proposer's."""
    if member.is_referee:
        return True
    return not entry.hidden and (entry.approved or entry.proposer == member.id)


def may_edit(member: Member, entry: Entry) -> bool:
    return member.is_referee or (member.plays and may_read(member, entry) and not entry.approved)


def entry_for(member: Member, key: str) -> Entry:
    entry = library_of(member.campaign).get(key)
    if entry is None or not may_read(member, entry):
        raise Http404
    return entry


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
    """Add the entry, or replace the one with its key and keep that as a revision."""
    row = act.campaign.entries.filter(key=entry.key).first()
    if row is None:
        row = LibraryEntry(campaign=act.campaign, key=entry.key, kind=entry.kind)
    elif contents(entry.model_validate(row.definition)) != contents(entry):
        act.save(Revision(entry=row, definition=row.definition, replaced_by=act.member.name))
    row.definition = entry.stored()
    act.save(row)


def contents(entry: Entry) -> dict[str, Any]:
    """What an entry says and does, apart from where it stands in its library."""
    return entry.model_dump(exclude={"key", "source", "status", "hidden", "proposer"})
