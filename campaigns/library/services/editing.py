"""Adding, editing, retiring and hiding an entry, and telling the characters who hold it."""

from collections.abc import Sequence
from typing import Any

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import (
    contents,
    editable_fields,
    entry_differences,
    entry_for,
    library_for,
)
from campaigns.library.selectors.impact import (
    Impact,
    impact_of_adding,
    impact_of_entries,
)
from campaigns.library.services.entries import as_written_by, save_entry
from campaigns.library.services.remedies import Remedies, notify_and_remedy
from campaigns.models import Member
from characters.selectors import sheets_of
from rules.field_specs import yes_or_no
from rules.library import Entry
from rules.messages import Message, Refusal

AFFECTS = EventKind("library.affects", "A change to {entry} affects {name}")


@action(Who.PLAYER, Undo.REFEREE)
def add_entry(
    act: Act, entry: Entry, alongside: Sequence[Entry], remedies: Remedies | None = None
) -> str:
    """Returns the key, which for a repeated request is the first one's."""
    impacts = impact_of_adding(act.member, [entry, *alongside])
    save_entry(act, entry, *alongside)
    notify_holders(act, entry, [each for each in impacts if each.problems], remedies or {})
    return entry.key


@action(Who.PLAYER, Undo.REFEREE)
def edit_entry(
    act: Act, entry: Entry, alongside: Sequence[Entry], version: str, remedies: Remedies
) -> None:
    _replace(act, checked_edit(act.member, entry, alongside, version), alongside, remedies)


def checked_edit(member: Member, entry: Entry, alongside: Sequence[Entry], version: str) -> Entry:
    """The entry as it is to be saved; or a Conflict, if its form saw an older version."""
    saved = entry_for(member, entry.key)
    names = library_for(member).including(*alongside)
    entry = entry.replace(status=saved.status, proposer=saved.proposer)
    hiding = (Message("Hidden from the players"), yes_or_no(saved.hidden), yes_or_no(entry.hidden))
    changes = [*entry_differences(saved, entry, names), hiding]
    check_version(version, editable_fields(saved), editable_fields(entry), lambda: changes)
    return as_written_by(member, entry)


def _replace(act: Act, entry: Entry, alongside: Sequence[Entry], remedies: Remedies) -> None:
    rewritten = contents(entry) != contents(library_of(act.campaign)[entry.key])
    impacts = impact_of_entries(sheets_of(act.campaign), [entry, *alongside])
    save_entry(act, entry, *alongside)
    if not (rewritten and entry.approved and not entry.hidden):  # new wording alone is then no news
        impacts = [impact for impact in impacts if impact.in_words]
    notify_holders(act, entry, impacts, remedies)


def notify_holders(act: Act, entry: Entry, impacts: list[Impact], remedies: Remedies) -> None:
    title = library_of(act.campaign).name(entry.key)
    for impact in impacts:
        notify_and_remedy(act, impact, AFFECTS(entry=title, name=impact.character.title), remedies)


AVAILABILITIES: dict[str, dict[str, Any]] = {
    "retire": {"status": "retired"},
    "offer": {"status": "active"},
    "hide": {"hidden": True},
    "reveal": {"hidden": False},
}


@action(Who.REFEREE)
def set_availability(act: Act, key: str, availability: str) -> None:
    entry = entry_for(act.member, key)
    if availability not in AVAILABILITIES or not entry.approved:
        raise Refusal(Message("That cannot be done to this entry."))
    _replace(act, entry.replace(**AVAILABILITIES[availability]), (), {})
