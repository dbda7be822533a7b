"""The library as one member may read and edit it."""

from typing import Any

from django.http import Http404

from campaigns.core.emblems import EMBLEMS
from campaigns.core.wording import render_message
from campaigns.journal.audiences import EVERYONE, REFEREES, Audience, only
from campaigns.library.cache import library_of
from campaigns.models import Member
from rules.field_specs import Difference, differences, unshared
from rules.library import Entry, Library
from rules.messages import Message
from rules.random_tables.entries import RandomTable
from rules.records import Names
from rules.terms import fold


def library_for(member: Member) -> Library:
    """The library as this member reads it: only for referees does it name hidden entries."""
    library = library_of(member.campaign)
    return library.revealed if member.is_referee else library


def audience_of(entry: Entry) -> Audience:
    """Hidden entries are the referees' alone, and a proposal is theirs and its proposer's."""
    if entry.hidden:
        return REFEREES
    return EVERYONE if entry.approved else only(entry.proposer or None)


def may_read(member: Member, entry: Entry) -> bool:
    return audience_of(entry).visible_to(member)


def may_edit(member: Member, entry: Entry) -> bool:
    return member.is_referee or (member.plays and may_read(member, entry) and not entry.approved)


def may_use(member: Member, entry: Entry) -> bool:
    """Whether this member's new rules may name it."""
    own = entry.proposer == member.id and not entry.approved
    return (entry.status == "active" or own) and may_read(member, entry)


def entry_for(member: Member, key: str) -> Entry:
    entry = library_of(member.campaign).get(key)
    if entry is None or not may_read(member, entry):
        raise Http404
    return entry


def contents(entry: Entry) -> dict[str, Any]:
    """What an entry says and does, without its key, source and availability."""
    return entry.model_dump(exclude={"key", "source", "status", "hidden", "proposer"})


def names_of(entry: Entry) -> set[str]:
    """A sample answers to its English name, and to the one that the reader sees."""
    return {fold(entry.name), fold(render_message(entry.title))}


def editable_fields(entry: Entry) -> dict[str, Any]:
    """What the editor replaces. Retiring or approving an entry meanwhile is no conflict."""
    return contents(entry) | {"hidden": entry.hidden, "kind": entry.kind}


def entry_differences(old: Entry, new: Entry, names: Names) -> list[Difference]:
    """Where two versions read differently, with their kinds and emblems."""
    found: list[Difference] = [
        (Message("Kind of entry"), old.kind_name, new.kind_name),
        (Message("Emblem"), EMBLEMS.get(old.emblem, ""), EMBLEMS.get(new.emblem, "")),
        *differences(old, new, names),
    ]
    if isinstance(old, RandomTable) and isinstance(new, RandomTable):
        results = unshared(old.own_rules(names), new.own_rules(names))
        found += [(Message("Dice"), old.dice, new.dice), (Message("Results"), *results)]
    if lost := type(old).model_fields.keys() - type(new).model_fields.keys():
        without = old.replace(**{name: type(old).model_fields[name].default for name in lost})
        found += differences(old, without, names)
    return [each for each in found if each[1] != each[2]]
