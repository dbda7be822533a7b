"""A campaign's library, between its rows and the rules' records."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.http import Http404

from campaigns.journal.actions import Act
from campaigns.library.models import LibraryEntry, Revision
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.writing import insert
from rules.library import Entry, Library
from rules.registry import SYSTEMS

_in_use: WeakValueDictionary[tuple[type[Entry], str], Entry] = WeakValueDictionary()


def library_of(campaign: Campaign) -> Library:
    return _shelf(campaign.id, campaign.system_key)(campaign.library_stamp)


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
def _shelf(campaign_id: str, system_key: str) -> Callable[[str], Library]:
    """A campaign's library by its stamp. The last few are kept, for requests that span an edit."""
    return lru_cache(maxsize=3)(lambda _stamp: _parsed(campaign_id, system_key))


def _parsed(campaign_id: str, system_key: str) -> Library:
    system = SYSTEMS[system_key]
    entries = (_entry(system.kinds[kind], text) for kind, text in _definitions(campaign_id))
    return Library(entries, system.labels)


@compiled
def _definitions(campaign_id: str) -> QuerySet[LibraryEntry, tuple[str, str]]:
    rows = LibraryEntry.objects.filter(campaign_id=campaign_id).order_by("key")
    return rows.values_list("kind", Cast("definition", TextField()))


def _entry(kind: type[Entry], definition: str) -> Entry:
    """Libraries share the entries that read the same, so after an edit only one is parsed."""
    if (entry := _in_use.get((kind, definition))) is None:
        entry = _in_use[kind, definition] = kind.model_validate(json.loads(definition))
    return entry


def stock(campaign: Campaign, entries: Iterable[Entry]) -> None:
    """Fill a new campaign's library, off the record."""
    insert([_row(campaign, entry) for entry in entries])
    campaign.restamp_library()


def put(act: Act, *entries: Entry) -> None:
    """Add each entry, or replace the one with its key and keep that as a revision."""
    campaign, library = act.campaign, library_of(act.campaign)
    by_key = {entry.key: entry for entry in entries}
    rows = list(campaign.entries.filter(key__in=by_key.keys() & library.keys()))
    with act.together():
        for row in rows:
            if contents(library[row.key]) != contents(by_key[row.key]):
                act.save(
                    Revision(entry=row, definition=row.definition, replaced_by=act.member.name)
                )
        for row in rows:
            row.definition = by_key[row.key].stored()
            act.save(row)
        act.add_all([_row(campaign, new) for key, new in by_key.items() if key not in library])


def _row(campaign: Campaign, entry: Entry) -> LibraryEntry:
    return LibraryEntry(
        campaign=campaign, key=entry.key, kind=entry.kind, definition=entry.stored()
    )


def contents(entry: Entry) -> dict[str, Any]:
    """What an entry says and does, apart from where it stands in its library."""
    return entry.model_dump(exclude={"key", "source", "status", "hidden", "proposer"})
