"""Fitting a file's entries into a library that has entries of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from campaigns.core.wording import render_message
from campaigns.library.selectors.entries import contents, library_for, names_of
from campaigns.library.services.entries import check_library_change
from campaigns.models import Member
from campaigns.rows import new_id
from fenaria.transfer.files.records import AnyFile
from fenaria.transfer.plans import KEEP_OR_REPLACE, Fate, Line
from rules.field_specs import Difference, differences
from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text
from rules.rekeying import rekeyed
from rules.terms import fold

CHOICES = KEEP_OR_REPLACE | {"both": Message("Keep both")}
STANDINGS = {"proposed": Message("awaits your approval"), "returned": Message("returned")}
FATES: dict[str, Fate] = {"keep": "kept", "replace": "replaced", "both": "new"}


class Clash(NamedTuple):
    field: str
    ours: Entry
    differences: list[Difference]
    choice: str


@dataclass
class Merge:
    keys: dict[str, str]  # each of the file's keys, as it is in the campaign
    saving: list[Entry]
    clashes: list[Clash]
    lines: list[Line]
    obstacle: Text = ""  # why the library would not take it as it is


def merge(member: Member, file: AnyFile, answers: Mapping[str, str]) -> Merge:
    """Unless the answers say otherwise, the campaign's own version of an entry wins."""
    library, entries = library_for(member), file.definitions
    matches = _matches(entries, library)
    keys = {
        e.key: matches[e.key].key if e.key in matches else new_id() if e.key in library else e.key
        for e in entries
    }
    alike = {entry.key: rekeyed(entry, keys) for entry in entries}
    names = library.including(*(e for e in alike.values() if e.key not in library))
    clashes = {}
    for key, ours in matches.items():
        if contents(ours) != contents(alike[key]):
            choice = answers.get(field := f"entry-{key}", "")
            changes = differences(ours, alike[key], names)
            clashes[key] = Clash(field, ours, changes, choice if choice in CHOICES else "keep")
    keys |= {key: new_id() for key, clash in clashes.items() if clash.choice == "both"}

    saving, lines = [], []
    for entry in entries:
        clash, arriving = clashes.get(entry.key), rekeyed(entry, keys).replace(proposer="")
        fate = FATES[clash.choice] if clash else "same" if entry.key in matches else "new"
        if clash and fate == "replaced":
            standing = clash.ours.model_dump(include={"status", "hidden", "proposer"})
            arriving = arriving.replace(**standing)
        elif clash and fate == "new":
            arriving = arriving.replace(name=_spare_name(arriving, names), source="homebrew")
        if fate == "new" and file.kind == "character" and arriving.held_by_everyone:
            arriving = arriving.replace(everyone=False)  # another table's rule binds nobody else
        if fate in ("new", "replaced"):
            saving.append(arriving)
        lines.append(Line(arriving.title, _facts(arriving, names, fate), fate))
    merged = Merge(keys, saving, list(clashes.values()), lines)
    try:
        check_library_change(member, saving)
    except Refusal as refusal:
        merged.obstacle = refusal.message
    return merged


def _matches(entries: list[Entry], library: Library) -> dict[str, Entry]:
    """The campaign's version of each entry: the one with its key, or else with its name."""
    keyed = ((entry, library.find(entry.key, type(entry))) for entry in entries)
    # An approved entry never stands for a player's proposal, which its proposer can still edit.
    found = {e.key: ours for e, ours in keyed if ours and (ours.approved or not e.approved)}
    free = {
        (ours.kind, name): ours
        for ours in library.values()
        if ours.approved and ours.key not in found
        for name in names_of(ours)
    }
    for entry in entries:
        if entry.key not in found and (ours := free.pop((entry.kind, fold(entry.name)), None)):
            found[entry.key] = ours
    return found


def _spare_name(entry: Entry, library: Library) -> str:
    taken = {name for other in library.of(type(entry)) for name in names_of(other)}
    numbered = (f"{render_message(entry.title)[:70]} ({n})" for n in count(2))
    return next(name for name in numbered if fold(name) not in taken)


def _facts(entry: Entry, library: Library, fate: Fate) -> list[Text]:
    if fate in ("same", "kept"):
        return [entry.kind_name]
    standing = [
        Message("hidden") if entry.hidden else "",
        STANDINGS.get(entry.status, ""),
    ]
    return [entry.kind_name, *standing, *entry.needs(library), *entry.does(library), *entry.facts()]
