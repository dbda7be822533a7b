"""A bearer's rows sorted for looking up, and what each of its values depends on."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules.amounts import Amount, reads
from rules.effects import Conditional, Immune, Inflict, Modify
from rules.gear import Equipment
from rules.holdings import Holding
from rules.kinds import BaseCondition, BaseHouseRules, BaseResource, Measure
from rules.library import Entry, Library
from rules.messages import Text
from rules.terms import term
from rules.whens import Switch


@dataclass(frozen=True, kw_only=True)
class Book:
    """A game's own values, as data."""

    values: Sequence[str]  # in a sheet's order
    formulas: Mapping[str, Amount]
    tests: Sequence[str]
    facts: Sequence[str] = ()  # what an amount can read and no effect can change
    resources: Mapping[str, BaseResource] = field(default_factory=dict)
    needs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # beyond their formulas

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset((*self.values, *self.facts))

    def formulas_under(self, house_rules: BaseHouseRules) -> dict[str, Amount]:
        replaced = {row.value: row.amount for row in house_rules.formulas}
        return {key: replaced.get(key, formula) for key, formula in self.formulas.items()}


class Hand(NamedTuple):
    """The gear in use: all that is wielded, or only what counts in one attack."""

    kinds: frozenset[str]
    put_away: frozenset[str] = frozenset()  # the other weapons' keys


class Offered(NamedTuple):
    """A switch. It is hidden if only hidden entries have it."""

    key: str
    title: Text
    hidden: bool


class Need(NamedTuple):
    """The value or condition `key` cannot be worked out before all that it `reads`."""

    key: str
    reads: Sequence[str]
    entry: Entry | None = None  # which says so, unless the book or the house rules do


def needs_of(
    book: Book, house_rules: BaseHouseRules, entries: Iterable[Entry], passing: Container[str]
) -> list[Need]:
    """`passing` are the conditions that are on only while something holds."""
    needs = [Need(key, reads(formula)) for key, formula in book.formulas_under(house_rules).items()]
    needs += [Need(key, more) for key, more in book.needs.items()]
    for entry in entries:
        itself = (entry.key,) if entry.key in passing else ()
        if isinstance(entry, Measure):
            needs.append(Need(entry.key, reads(entry.base), entry))
        elif itself and isinstance(entry, BaseCondition) and entry.automatic:
            needs.append(Need(entry.key, entry.automatic.reads, entry))
        for change in entry.effects_of(Modify):
            if change.reads or itself:
                needs.append(Need(change.value, change.reads + itself, entry))
        for immunity in entry.effects_of(Immune):
            if immunity.entry in passing:
                needs.append(Need(immunity.entry, immunity.reads + itself, entry))
    return needs


def curses_of(entries: Iterable[Entry]) -> set[str]:
    """The conditions that these entries put on whoever holds them."""
    return {each.entry for e in entries for each in e.effects_of(Inflict) if each.on == "user"}


class Index:
    """A bearer's rows by kind and by value. It is made anew when its conditions change."""

    def __init__(
        self,
        book: Book,
        library: Library,
        house_rules: BaseHouseRules,
        held: Sequence[Holding],
        conditions: Iterable[str],
    ) -> None:
        entries = [each.entry for each in held]
        self.measures = {e.key: e for e in entries if isinstance(e, Measure)}
        own = {key: e for key, e in self.measures.items() if isinstance(e, BaseResource)}
        self.resources = {**book.resources, **own}
        self.formulas = book.formulas_under(house_rules)
        self.formulas |= {key: entry.base for key, entry in self.measures.items()}

        self.wielded = [e for e in entries if isinstance(e, Equipment) and not e.works_carried]
        self.hand = Hand(frozenset(term(each.weapon_kind) for each in self.wielded))

        self.keys = {entry.key for entry in entries}
        put_on = (library.find(key, BaseCondition) for key in conditions if key not in self.keys)
        suffered = {each.key: each for each in put_on if each}
        self.keys |= suffered.keys()
        self.cursed = curses_of(entries)
        curses = (library.find(key, BaseCondition) for key in sorted(self.cursed))
        readable = book.keys | self.measures.keys()
        automatic = (
            each
            for each in library.automatic
            if isinstance(each, BaseCondition)
            and each.automatic
            and all(library.find(k, BaseCondition) for k in {*each.automatic.reads} - readable)
        )
        self.passing = {e.key: e for e in (*curses, *automatic) if e and e.key not in self.keys}
        self.candidates = [*held, *map(Holding, (*suffered.values(), *self.passing.values()))]

        self.effects: dict[type, list[tuple[Any, Holding]]] = defaultdict(list)
        for each in self.candidates:
            for effect in each.entry.effects:
                self.effects[type(effect)].append((effect, each))
        self.modifiers: dict[str, list[tuple[Modify, Holding]]] = defaultdict(list)
        for effect, each in self.effects[Modify]:
            self.modifiers[effect.value].append((effect, each))
        self.needs: dict[str, list[str]] = defaultdict(list)
        for need in needs_of(book, house_rules, (e.entry for e in self.candidates), self.passing):
            self.needs[need.key] += need.reads

    @cached_property
    def switches(self) -> dict[str, Offered]:
        found: dict[str, Offered] = {}
        for held in sorted(self.candidates, key=lambda each: each.entry.hidden):
            for effect in held.entry.effects:
                for when in effect.when if isinstance(effect, Conditional) else ():
                    if isinstance(when, Switch):
                        found.setdefault(when.key, Offered(when.key, when.title, held.entry.hidden))
        return found
