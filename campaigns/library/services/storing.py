"""Writing entries to their rows, with no checks."""

from collections.abc import Iterable

from campaigns.journal.actions import Act
from campaigns.library.cache import library_of
from campaigns.library.models import LibraryEntry, Revision
from campaigns.library.selectors.entries import contents
from campaigns.library.selectors.kinds import as_kind
from campaigns.models import Campaign
from rules.library import Entry


def fill_library(campaign: Campaign, entries: Iterable[Entry]) -> None:
    """Fill a new campaign's library, with nothing in its history."""
    LibraryEntry.objects.bulk_create(_row(campaign, entry) for entry in entries)
    campaign.restamp_library()


def store_entries(act: Act, *entries: Entry) -> None:
    """Add each entry, or replace the one with its key and keep that as a revision."""
    campaign, library = act.campaign, library_of(act.campaign)
    by_key = {entry.key: entry for entry in entries}
    rows = list(campaign.entries.filter(key__in=by_key.keys() & library.keys()))
    with act.batch():
        for row in rows:
            old, new = library[row.key], by_key[row.key]
            if old.kind != new.kind:
                _convert_revisions(act, row, type(old), type(new))
                old = as_kind(old, type(new))
            if contents(old) != contents(new):
                act.save(Revision(entry=row, definition=old.to_json(), replaced_by=act.member.name))
        for row in rows:
            row.kind, row.definition = by_key[row.key].kind, by_key[row.key].to_json()
            act.save(row)
        act.add_all([_row(campaign, new) for key, new in by_key.items() if key not in library])


def _convert_revisions(act: Act, row: LibraryEntry, old: type[Entry], new: type[Entry]) -> None:
    """A revision is always of its entry's present kind."""
    for revision in row.revisions.all():
        revision.definition = as_kind(old.model_validate(revision.definition), new).to_json()
        act.save(revision)


def _row(campaign: Campaign, entry: Entry) -> LibraryEntry:
    return LibraryEntry(
        campaign=campaign, key=entry.key, kind=entry.kind, definition=entry.to_json()
    )
