"""What each rule set provides, so that the rest of the code can serve any of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from rules.amounts import OF_AN_ACTION, Name
from rules.indexes import Book
from rules.kinds import BaseCompanion, BaseResource
from rules.library import Entry, Library
from rules.messages import Message
from rules.npcs import BaseNpc
from rules.packs import Pack, Recipe
from rules.records import Row
from rules.sheets import B, BaseSheet, H, S
from rules.table.tables import AnyTable
from rules.vitals import Owned
from rules.waivers import narrowed

AnySheet: TypeAlias = BaseSheet[Any, Any, Any]
T = TypeVar("T", bound=AnySheet)


@dataclass(frozen=True, kw_only=True)
class System(Generic[B, S, H, T]):
    key: str
    name: Message
    credit: Message

    build: type[B]
    state: type[S]
    house_rules: type[H]
    npc: type[BaseNpc]
    book: Book
    table: type[AnyTable]

    kinds: Mapping[str, type[Entry]]
    samples: tuple[Entry, ...]
    starter_pack: tuple[Entry, ...]  # ours, and optional
    packs: tuple[Pack, ...]  # ours too, and added only on request
    recipes: Mapping[str, Recipe]
    stand_in: BaseNpc  # to try an entry on, where there is no other NPC
    labels: Mapping[str, Message]  # every value's name, by key
    options: Mapping[str, tuple[str, ...]]  # the values that each `Ask.options` list holds
    ceilings: Mapping[str, int] = field(default_factory=dict)  # for scores that have a maximum
    # For each problem of its own, by the first part of its code: the rule, in a few words.
    rule_names: Mapping[str, Message] = field(default_factory=dict)
    # What means nothing here, of all that is shared: fields, kinds of row, and options.
    unasked: frozenset[str] = frozenset()
    unoffered: frozenset[type[Row] | str] = frozenset()

    species_field: str = ""  # the field of a build that says what kind of creature it is

    has_damage_meter: bool = True  # or else only a resource can take damage

    max_award: int
    level: Callable[[int], int | None]  # at this much XP; None where there are no levels

    evaluate: Callable[[B, S, int, Library, H], T]
    finish: Callable[[T], tuple[B, S]]  # a draft becomes a character, or a Refusal says why not
    offer: Callable[[T, Any], Any]  # a pickable entry as a sheet sees it, and what is against it
    surprise: Callable[[T, Random], B]  # a legal build, at random

    @cached_property
    def sample_library(self) -> Library:
        return Library((*self.samples, *self.starter_pack), self.labels)

    def names(self, entries: Iterable[Entry]) -> list[Name]:
        """All that an amount can name, given these entries. The book's own come first."""
        named = (entry for entry in entries if entry.is_in("amounts"))
        own = sorted(named, key=lambda entry: entry.role == "condition")
        keys = [*self.book.values, *self.book.facts, *(entry.key for entry in own)]
        resources = (entry.key for entry in own if isinstance(entry, BaseResource))
        maxima = [*self.book.resources, *resources]
        return [
            *map(Name, OF_AN_ACTION),
            *(Name(key, whose) for whose in ("", "target", "caster") for key in keys),
            *(Name(key, whose, most=True) for whose in ("", "target") for key in maxima),
        ]

    def companion(self, sheet: T, owned: Owned[Any]) -> tuple[Any, Any] | None:
        """One of a character's companions as an NPC and its bearer, unless its entry is gone."""
        if entry := sheet.library.find(owned.entry, BaseCompanion):
            npc = self.npc.from_companion(entry, owned.name)
            return npc, npc.bearer(owned.vitals, sheet.library, sheet.house_rules)
        return None

    def revise(
        self,
        sheet: T,
        *,
        build: B | None = None,
        state: S | None = None,
        xp: int | None = None,
        library: Library | None = None,
        house_rules: H | None = None,
    ) -> T:
        """The sheet as it would be with some inputs changed: every preview is one of these."""
        new = build or sheet.build
        if new.waived and new.waived == sheet.build.waived and (build or library):
            new = new.replace(waived=narrowed(sheet))  # or it could excuse what the change breaks
        return self.evaluate(
            new,
            state or sheet.state,
            sheet.xp if xp is None else xp,
            sheet.library if library is None else library,
            house_rules or sheet.house_rules,
        )


AnySystem: TypeAlias = System[Any, Any, Any, Any]
