"""Writing entries: the checks that every one passes, and what history says of it."""

from collections import defaultdict
from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns.core.wording import render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import (
    audience_of,
    contents,
    entry_differences,
    library_for,
    may_edit,
    may_read,
    names_of,
)
from campaigns.library.services.storing import store_entries
from campaigns.models import Member
from characters.selectors import sheets_of
from characters.services.revising import revise
from characters.services.waivers import narrow_waivers
from rules.field_specs import in_a_line
from rules.gear import BaseConsumable
from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text
from rules.soundness import check_entries, refuse_value_circle, value_circle
from rules.terms import fold

MOST_ENTRIES = 2000  # also the only limit on a chain of dependencies
MOST_PROPOSALS = 50

ADDED = EventKind("library.added", "{name} was added to the library")
PROPOSED = EventKind("library.proposed", "{name} was proposed")
CHANGED = EventKind("library.changed", "{name} was changed")
HIDDEN = EventKind("library.hidden", "{name} was hidden")
REVEALED = EventKind("library.revealed", "{name} was revealed")
RETURNED = EventKind("library.returned", "{name} was returned to its proposer")
BECAME = {
    "active": EventKind("library.offered_again", "{name} is in the library again"),
    "retired": EventKind("library.retired", "{name} was retired"),
    "proposed": EventKind("library.proposed_again", "{name} was proposed again"),
    "returned": RETURNED,
}


@action(Who.PLAYER, Undo.REFEREE)
def save_entry(act: Act, entry: Entry, *alongside: Entry) -> None:
    """Add or replace an entry, with any new ones that it names. A player's is a proposal."""
    before = library_of(act.campaign)
    for saved in check_and_store(act, (entry, *alongside)):
        if saved != before.get(saved.key):
            _log_save(act, before.get(saved.key), saved)


def check_and_store(act: Act, entries: Sequence[Entry]) -> list[Entry]:
    """Check and store entries, which may name each other, with no line in history."""
    member = act.member
    before = library_of(act.campaign)
    if not all(may_edit(member, before[entry.key]) for entry in entries if entry.key in before):
        raise PermissionDenied(Message("Only a referee can do that."))
    entries = [as_written_by(member, entry) for entry in entries]
    check_library_change(member, entries)
    if member.is_referee and any(entry.key in before for entry in entries):
        narrow_waivers(act)
    store_entries(act, *entries)
    for entry in entries:
        if entry.key in before and before[entry.key].kind != entry.kind:
            _put_away(act, entry)
    return entries


def _put_away(act: Act, entry: Entry) -> None:
    """Unequip an entry that has become an item, which works while it is carried."""
    for character in sheets_of(act.campaign) if isinstance(entry, BaseConsumable) else ():
        state = character.sheet.state
        belongings = state.inventory
        for item in belongings.items:
            if item.entry == entry.key and item.equipped:
                belongings = belongings.unequipping(item.id)
        if belongings != state.inventory:
            revise(act, character, state=state.replace(belongings=belongings))


def as_written_by(member: Member, entry: Entry) -> Entry:
    if member.is_referee:
        return entry
    return entry.replace(status="proposed", proposer=member.id, hidden=False, source="homebrew")


def check_library_change(member: Member, entries: Sequence[Entry]) -> None:
    before = library_for(member)
    after = before.including(*entries)
    refuse_faults(member, entries, before, after)
    refuse_overfilling(before, after)
    waiting = sum(e.proposer == member.id and not e.approved for e in after.values())
    if waiting > MOST_PROPOSALS and len(after) > len(before):
        raise Refusal(Message("You can have at most {n} proposals open.", n=MOST_PROPOSALS))


def refuse_faults(
    member: Member, entries: Sequence[Entry], before: Library, after: Library
) -> None:
    """The checks on `entries`, by which the library changes from `before` to `after`."""
    pairs = [(before.get(entry.key), entry) for entry in entries]
    rewritten = [
        new
        for old, new in pairs
        if old is None or (old.kind, contents(old)) != (new.kind, contents(new))
    ]
    check_entries(rewritten, after, member.campaign.system)
    refuse_new_circle(member, before, after)
    rivals = _rivals_by_name(member, after)
    for old, new in pairs:
        if old is None or _as_a_rival(old) != _as_a_rival(new):
            namesakes = rivals.get((new.kind, fold(render_message(new.title))), ())
            if other := next((each for each in namesakes if each.key != new.key), None):
                message = Message(
                    "The library already has “{name}”. Choose another name.", name=other.title
                )
                raise Refusal(message, "name" if new is entries[0] else None)


def _as_a_rival(entry: Entry) -> tuple[str, str, bool]:
    return entry.kind, entry.name, entry.approved


def refuse_new_circle(member: Member, before: Library, after: Library) -> None:
    """Refuse a circle of values, unless it is an old one in a personal campaign."""
    campaign = member.campaign
    rules = campaign.system, campaign.house_rules
    if value_circle(after, *rules) and not (campaign.personal and value_circle(before, *rules)):
        read = (e.replace(hidden=not may_read(member, e)) for e in after.values())
        refuse_value_circle(Library(read, after.labels), *rules)


def refuse_overfilling(before: Library, after: Library) -> None:
    if len(after) > max(MOST_ENTRIES, len(before)):
        raise Refusal(Message("A library holds at most {n} entries.", n=MOST_ENTRIES))


def _rivals_by_name(member: Member, library: Library) -> dict[tuple[str, str], list[Entry]]:
    """The entries that a new name could clash with, of those that the member can see."""
    rivals = defaultdict(list)
    for entry in library.values():
        if may_read(member, entry) and (entry.approved or entry.proposer == member.id):
            for name in names_of(entry):
                rivals[entry.kind, name].append(entry)
    return rivals


def log_entry_event(act: Act, kind: EventKind, entry: Entry, detail: Text = "") -> None:
    """A line of history for those who may read the entry."""
    sentence = kind(name=entry.title)
    act.log_event(sentence, subject=entry.key, detail=detail, audience=audience_of(entry))


def _log_save(act: Act, old: Entry | None, new: Entry) -> None:
    if old is None:
        log_entry_event(act, ADDED if new.approved else PROPOSED, new)
    elif old.hidden and not new.hidden:  # what it said while it was hidden stays a secret
        log_entry_event(act, REVEALED, new)
    elif changes := entry_differences(old, new, library_of(act.campaign)):
        log_entry_event(act, CHANGED, new, in_a_line(changes))
    elif new.hidden and not old.hidden:
        log_entry_event(act, HIDDEN, new)
    else:
        log_entry_event(act, CHANGED if new.status == old.status else BECAME[new.status], new)
