"""Approving, returning and dropping proposed entries."""

from collections.abc import Iterator, Sequence

from django.core.exceptions import PermissionDenied

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import entry_for, may_edit, may_read
from campaigns.library.selectors.holders import stash_and_npcs
from campaigns.library.selectors.impact import Impact, impact_of_entries
from campaigns.library.selectors.proposals import (
    as_approved,
    linked_proposals,
    proposals_among,
    versions_of,
)
from campaigns.library.services.editing import checked_edit, edit_entry, notify_holders
from campaigns.library.services.entries import (
    RETURNED,
    check_and_store,
    log_entry_event,
    save_entry,
)
from campaigns.library.services.remedies import Remedies
from campaigns.library.services.storing import store_entries
from campaigns.models import Member
from characters.rebuilds.models import Rebuild
from characters.selectors import sheets_of
from rules.library import UNREVEALED, Entry, mentioned_in
from rules.messages import Message, Refusal, Text

APPROVED = EventKind("library.approved", "{name} was approved")
DROPPED = EventKind("library.dropped", "The proposal of {name} was dropped")


@action(Who.REFEREE)
def approve(act: Act, key: str, seen: str) -> None:
    """Approve a proposal and those that it names. `seen` is their `versions_of`, as shown."""
    proposals = proposals_among([entry_for(act.member, key).key], library_of(act.campaign))
    approve_all(act, proposals, seen)


def approve_all(act: Act, proposals: Sequence[Entry], seen: str) -> None:
    _refuse_unseen(proposals, seen)
    if approved := as_approved(proposals):
        impacts = impact_of_entries(sheets_of(act.campaign), approved)
        _store_approved(act, approved, impacts, {})


@action(Who.REFEREE)
def amend_and_approve(
    act: Act, entry: Entry, alongside: Sequence[Entry], version: str, remedies: Remedies, seen: str
) -> None:
    """`version` is the entry's, as in any edit, and `seen` that of the proposals that it names."""
    entry = checked_edit(act.member, entry, alongside, version)
    if entry.approved:  # by another referee, meanwhile
        return edit_entry(act, entry, alongside, version, remedies)
    linked = linked_proposals(entry, library_of(act.campaign))
    _refuse_unseen(linked, seen)
    approved = as_approved([entry, *linked])
    impacts = impact_of_entries(sheets_of(act.campaign), [*approved, *alongside])
    save_entry(act, entry, *alongside)
    return _store_approved(act, approved, impacts, remedies)


def _refuse_unseen(proposals: Sequence[Entry], seen: str) -> None:
    versions = set(seen.split())
    for entry in proposals:
        if versions_of([entry]) not in versions:
            message = Message(
                "{name} has changed since you opened it. Read it again first.", name=entry.title
            )
            raise Refusal(message, "seen")


def _store_approved(
    act: Act, approved: list[Entry], impacts: list[Impact], remedies: Remedies
) -> None:
    for entry in check_and_store(act, approved):
        log_entry_event(act, APPROVED, entry)
    notify_holders(act, approved[0], [impact for impact in impacts if impact.in_words], remedies)


@action(Who.REFEREE)
def send_back(act: Act, key: str, note: str) -> None:
    entry = entry_for(act.member, key)
    if entry.approved:
        raise Refusal(Message("{name} is already approved.", name=entry.title))
    store_entries(act, entry.replace(status="returned"))
    row = act.campaign.entries.get(key=key)
    row.note = note
    act.save(row)
    log_entry_event(act, RETURNED, entry, note)


@action(Who.PLAYER)
def discard(act: Act, key: str) -> None:
    entry = entry_for(act.member, key)
    if not may_edit(act.member, entry):
        raise PermissionDenied(Message("Only a referee can do that."))
    if entry.approved:
        raise Refusal(Message("An approved entry is retired, never deleted."))
    if users := list(_users_of(entry, act.member)):
        raise Refusal(Message("It is still used by {names}.", names=tuple(users)))
    row = act.campaign.entries.get(key=key)
    for revision in row.revisions.all():
        act.delete(revision)
    act.delete(row)
    log_entry_event(act, DROPPED, entry)


def _users_of(entry: Entry, member: Member) -> Iterator[Text]:
    campaign, library = member.campaign, library_of(member.campaign)
    yield from (each.title for each in sheets_of(campaign) if entry.key in each.sheet.uses())
    for rebuild in Rebuild.objects.filter(character__campaign=campaign).select_related("character"):
        if entry.key in campaign.system.build.model_validate(rebuild.build).uses():
            yield Message("a change to {name}'s build", name=rebuild.character.title)
    for other in library.values():
        if entry.key in other.mentions() and other.key != entry.key:
            yield other.title if may_read(member, other) else UNREVEALED
    if entry.key in mentioned_in(campaign.house_rules):
        yield Message("House rules")
    for holder in stash_and_npcs(campaign):
        if entry.key in holder.keys:
            yield holder.title if member.is_referee else UNREVEALED
