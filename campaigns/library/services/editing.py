"""Changes to the library and the house rules, and their effect on characters."""

from collections.abc import Collection, Sequence
from typing import Any

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import secret_if
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import (
    audience_of,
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
    impact_of_house_rules,
)
from campaigns.library.services.entries import as_written_by, save_entry
from campaigns.library.services.entry_import import import_entries
from campaigns.library.services.remedies import Remedies, notify_and_remedy
from campaigns.library.services.storing import store_entries
from campaigns.models import Member
from characters.selectors import sheets_of
from rules.field_specs import differences, in_a_line, yes_or_no
from rules.kinds import BaseHouseRules
from rules.library import Entry, Library
from rules.messages import Message, Refusal, listed
from rules.soundness import check_house_rules

AFFECTS = EventKind("library.affects", "A change to {entry} affects {name}")
SAMPLES_SWITCHED = {
    "retired": EventKind("library.samples_off", "Some samples were switched off"),
    "active": EventKind("library.samples_on", "Some samples were switched on"),
}
COPIED = EventKind("library.copied", "Entries were added to the library")
HOUSE_RULES_CHANGED = EventKind("library.house_rules", "The house rules were changed")
HOUSE_RULES_AFFECT = EventKind("library.house_rules_affect", "The new house rules affect {name}")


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


@action(Who.REFEREE)
def set_house_rules(
    act: Act, house_rules: BaseHouseRules, version: str, remedies: Remedies
) -> None:
    campaign = act.campaign
    saved = campaign.house_rules
    changes = differences(saved, house_rules, library_of(campaign))
    check_version(version, saved.to_json(), house_rules.to_json(), lambda: changes)
    if not changes:
        return
    check_house_rules(house_rules, library_for(act.member), campaign.system)
    impacts = impact_of_house_rules(campaign, house_rules)
    campaign.house = house_rules.to_json()
    act.save(campaign)
    act.log_event(HOUSE_RULES_CHANGED(), detail=in_a_line(changes))
    for impact in impacts:
        news = HOUSE_RULES_AFFECT(name=impact.character.title)
        notify_and_remedy(act, impact, news, remedies)
