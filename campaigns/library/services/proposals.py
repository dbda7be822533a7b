"""The referee's answer to a proposed entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from campaigns.core.versions import version_of
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import entry_for, may_edit, may_read
from campaigns.library.selectors.holders import stash_and_npcs
from campaigns.library.services.editing import edit_entry
from campaigns.library.services.entries import admit, log_entry_event
from campaigns.library.services.remedies import Remedies
from campaigns.library.services.storing import store_entries
from campaigns.models import Member
from characters.selectors import sheets_of
from rules.library import UNREVEALED, Entry, Library
from rules.messages import Message, Refusal, Text
from rules.review import comparison

CHANGED = Message("This proposal has changed since you opened it. Read it again first.")


def approved_with(entry: Entry, library: Library) -> list[Entry]:
    """The proposal, and the other proposals that it names and could not work without."""
    return [each for each in library.with_dependencies([entry.key]) if not each.approved]


def proposal_version(entry: Entry, library: Library) -> str:
    return version_of([each.to_json() for each in approved_with(entry, library)])


@dataclass(frozen=True, slots=True)
class Review:
    """A proposal, with what it takes to judge it."""

    entry: Entry
    note: str
    comparison: Message | None
    version: str
    brings: list[Entry]


def review(member: Member, entry: Entry, note: str) -> Review:
    library = library_of(member.campaign)
    others = [each for each in approved_with(entry, library)[1:] if may_read(member, each)]
    compared = comparison(entry, member.campaign.system)
    return Review(entry, note, compared, proposal_version(entry, library), others)


@action(Undo.REFEREE)
def approve(act: Act, key: str, version: str) -> None:
    entry = entry_for(act.member, key)
    if not entry.approved:
        if version != proposal_version(entry, library_of(act.campaign)):
            raise Refusal(CHANGED)
        _approve(act, entry)


@action(Undo.REFEREE)
def amend_and_approve(
    act: Act, entry: Entry, alongside: Sequence[Entry], version: str, remedies: Remedies
) -> None:
    edit_entry(act, entry, alongside, version, remedies)
    _approve(act, entry)


def _approve(act: Act, entry: Entry) -> None:
    waiting = approved_with(entry, library_of(act.campaign))
    for each in admit(act, [each.replace(status="active") for each in waiting]):
        log_entry_event(act, each, Message("{name} was approved", name=each.title))


@action(Undo.REFEREE)
def send_back(act: Act, key: str, note: str) -> None:
    entry = entry_for(act.member, key)
    if entry.approved:
        raise Refusal(Message("{name} is already approved.", name=entry.title))
    store_entries(act, entry.replace(status="returned"))
    row = act.campaign.entries.get(key=key)
    row.note = note
    act.save(row)
    log_entry_event(
        act, entry, Message("{name} was returned to its proposer", name=entry.title), note
    )


@action()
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
    log_entry_event(act, entry, Message("The proposal of {name} was dropped", name=entry.title))


def _users_of(entry: Entry, member: Member) -> Iterator[Text]:
    campaign, library = member.campaign, library_of(member.campaign)
    yield from (each.title for each in sheets_of(campaign) if entry.key in each.sheet.uses())
    for other in library.values():
        if entry.key in other.mentions() and other.key != entry.key:
            yield other.title if may_read(member, other) else UNREVEALED
    for holder in stash_and_npcs(campaign):
        if entry.key in holder.keys:
            yield holder.title if member.is_referee else UNREVEALED
