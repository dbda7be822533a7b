"""Race, nationality, professions and hobby: the entries that fill a build's slots."""

from typing import NamedTuple

from rules.effects import AnyEffect, Modify
from rules.imperial.build import Build
from rules.imperial.entries import Hobby, Nationality, ParentSpirit, Profession, Race
from rules.imperial.house_rules import HouseRules
from rules.library import Entry, Library
from rules.messages import Message

SLOTS: dict[str, tuple[type[Entry], Message]] = {
    "race": (Race, Message("Race")),
    "parent_spirit": (ParentSpirit, Message("Parent spirit")),
    "nationality": (Nationality, Message("Nationality")),
    "primary": (Profession, Message("Primary profession")),
    "secondary": (Profession, Message("Secondary profession")),
    "hobby": (Hobby, Message("Hobby")),
}


class Origin(NamedTuple):
    """The entry in one of the `SLOTS`, with its changes as they count there."""

    label: Message
    entry: Entry


def takes_parent_spirit(race: str, library: Library) -> bool:
    entry = library.find(race, Race)
    return entry is not None and entry.has_parent_spirit


def filled_slots(build: Build, library: Library) -> dict[str, Entry]:
    return {
        slot: entry
        for slot, (kind, _) in SLOTS.items()
        if (entry := library.find(getattr(build, slot), kind))
        and (slot != "parent_spirit" or takes_parent_spirit(build.race, library))
    }


def as_secondary(profession: Entry, house_rules: HouseRules) -> Entry:
    effects: list[AnyEffect] = []
    for effect in profession.effects:
        if not (isinstance(effect, Modify) and effect.plain):
            effects.append(effect)
        elif amount := house_rules.as_secondary(effect.plain):
            effects.append(effect.replace(amount=amount))
    return profession.replace(effects=effects)
