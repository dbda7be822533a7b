"""Entries of ours that a referee may want: packs to add whole, and recipes to start from."""

from dataclasses import dataclass

from rules.library import Entry
from rules.messages import Message


@dataclass(frozen=True, slots=True)
class Pack:
    """Entries that are added together. They name only each other and the game's samples."""

    key: str
    name: Message
    description: Message
    emblem: str
    entries: tuple[Entry, ...]

    def __getitem__(self, key: str) -> Entry:
        return next(entry for entry in self.entries if entry.key == key)


@dataclass(frozen=True, slots=True)
class Recipe:
    """An example entry to start from, and `alongside` it the entries that it names.

    One of those that shares the entry's name is a part of it, and is always written anew. For any
    other, the library's own entry of that name will do.
    """

    entry: Entry
    alongside: tuple[Entry, ...] = ()

    @property
    def name(self) -> Message:
        return RECIPE_NAMES[self.entry.key]


RECIPE_NAMES = {
    "attack-spell": Message("Attack spell"),
    "healing": Message("Healing"),
    "buff": Message("Buff"),
    "curse": Message("Curse"),
    "potion": Message("Potion"),
    "poison": Message("Poison"),
    "thrown-flask": Message("Thrown flask"),
    "ammunition": Message("Weapon with ammunition"),
    "armour": Message("Heavy armour"),
    "talent": Message("Once-a-session talent"),
    "pet": Message("Pet"),
    "mount": Message("Mount"),
}


def ours(*entries: Entry) -> tuple[Entry, ...]:
    return tuple(entry.replace(source="ours") for entry in entries)


def by_key(*recipes: Recipe) -> dict[str, Recipe]:
    return {recipe.entry.key: recipe for recipe in recipes}
