"""Changes to the library and the house rules, which reach the characters who live by them."""

from collections.abc import Collection, Sequence
from typing import Any

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import contents, editable, entry_for, library_for
from campaigns.library.selectors.impact import impact_of_entry, impact_of_house_rules
from campaigns.library.services.entries import as_written_by, refuse_overfilling, save_entry
from campaigns.library.services.entry_import import import_entries
from campaigns.library.services.remedies import Remedies, settle
from campaigns.library.services.storing import store_entries
from rules.field_specs import differences, in_a_line, yes_or_no
from rules.library import Entry, Library
from rules.messages import Message, Refusal, listed
from rules.records import Record


@action(Undo.REFEREE)
def add_entry(act: Act, entry: Entry, alongside: Sequence[Entry]) -> str:
    """Returns the key, which for a repeated request is the first one's."""
    save_entry(act, entry, *alongside)
    return entry.key


@action(Undo.REFEREE)
def edit_entry(
    act: Act, entry: Entry, alongside: Sequence[Entry], version: str, remedies: Remedies
) -> None:
    saved = entry_for(act.member, entry.key)
    names = library_for(act.member).including(*alongside)
    entry = entry.replace(status=saved.status, proposer=saved.proposer)
    hiding = (Message("Hidden from the players"), yes_or_no(saved.hidden), yes_or_no(entry.hidden))
    changes = [*differences(saved, entry, names), hiding]
    check_version(version, editable(saved), editable(entry), lambda: changes)
    replace(act, as_written_by(act.member, entry), alongside, remedies)


def replace(act: Act, entry: Entry, alongside: Sequence[Entry], remedies: Remedies) -> None:
    rewritten = contents(entry) != contents(library_of(act.campaign)[entry.key])
    impacts = impact_of_entry(act.campaign, entry, *alongside)
    save_entry(act, entry, *alongside)
    title = library_of(act.campaign).name(entry.key)
    for impact in impacts:
        if impact.in_words or (rewritten and entry.approved and not entry.hidden):
            name = impact.character.title
            news = Message("A change to {entry} affects {name}", entry=title, name=name)
            settle(act, impact, news, remedies if act.member.is_referee else {})


AVAILABILITIES: dict[str, dict[str, Any]] = {
    "retire": {"status": "retired"},
    "offer": {"status": "active"},
    "hide": {"hidden": True},
    "reveal": {"hidden": False},
}


@action(Undo.REFEREE)
def set_availability(act: Act, key: str, availability: str) -> None:
    entry = entry_for(act.member, key)
    if availability not in AVAILABILITIES or not entry.approved:
        raise Refusal(Message("That cannot be done to this entry."))
    replace(act, entry.replace(**AVAILABILITIES[availability]), (), {})


@action(Undo.REFEREE)
def switch_samples(act: Act, on: Collection[str], off: Collection[str]) -> None:
    library = library_of(act.campaign)
    switched = [
        entry.replace(status="active" if entry.key in on else "retired")
        for entry in library.values()
        if entry.key in (off if entry.status == "active" else on) and entry.approved
    ]
    store_entries(act, *switched)
    for status, message in (
        ("retired", Message("Some samples were switched off")),
        ("active", Message("Some samples were switched on")),
    ):
        if these := [entry for entry in switched if entry.status == status]:
            _tell_of_many(act, message, these)


@action(Undo.REFEREE)
def copy_in(act: Act, source: Library, keys: Collection[str]) -> int:
    """Add these entries and what they name, where the library lacks them. Returns how many."""
    before = library_of(act.campaign)
    import_entries(act, source.with_dependencies(keys), keys)
    after = library_of(act.campaign)
    refuse_overfilling(before, after)
    added = [entry for entry in after.values() if entry.key not in before]
    if added:
        _tell_of_many(act, Message("Entries were added to the library"), added)
    return len(added)


def _tell_of_many(act: Act, message: Message, entries: list[Entry]) -> None:
    known = listed(entry.title for entry in entries if not entry.hidden)
    every = listed(entry.title for entry in entries)
    act.log_event("library", message, detail=known, referee_detail=every, secret=not known)


@action(Undo.REFEREE)
def set_house_rules(act: Act, house_rules: Record, version: str, remedies: Remedies) -> None:
    campaign = act.campaign
    saved = campaign.house_rules
    changes = differences(saved, house_rules, library_of(campaign))
    check_version(version, saved.to_json(), house_rules.to_json(), lambda: changes)
    if not changes:
        return
    impacts = impact_of_house_rules(campaign, house_rules)
    campaign.house = house_rules.to_json()
    act.save(campaign)
    act.log_event("library", Message("The house rules were changed"), detail=in_a_line(changes))
    for impact in impacts:
        news = Message("The new house rules affect {name}", name=impact.character.title)
        settle(act, impact, news, remedies)
