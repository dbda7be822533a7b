"""Entries and the library that holds them. Book content and homebrew are the same thing."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field

from rules.actions import Action
from rules.amounts import names_in
from rules.effects import AnyEffect, Effect
from rules.messages import Message, Text
from rules.records import (
    BOOK_KEYS,
    Ask,
    Emblem,
    Key,
    Name,
    Names,
    Prose,
    Record,
    Scope,
    answers_in,
    asked,
    unwritten,
)
from rules.requirements import AnyRequirement, Confirmed, Requirement

Status = Literal["active", "retired", "proposed", "returned"]
Source = Literal["book", "ours", "homebrew"]

UNREVEALED = Message("something unrevealed")

E = TypeVar("E", bound="Entry")
F = TypeVar("F", bound=AnyEffect)

EVERYONE = Message("Held by everyone")
Everyone = Annotated[bool, Ask(EVERYONE, Message("Characters, NPCs and companions alike."))]


def mentioned_in(record: Record) -> set[str]:
    """The keys of the entries that a record and its rows name."""
    return {key for ask, answer in answers_in(record) for key in _named(ask, answer)}


def _named(ask: Ask, answer: Any) -> set[str]:
    if isinstance(answer, Record):
        return mentioned_in(answer)
    if not answer:
        return set()
    if ask.amount is not None:
        return {name.key for name in names_in(answer)} - BOOK_KEYS
    return {answer} if ask.entries or (ask.list_name and answer not in BOOK_KEYS) else set()


class Entry(Record):
    """Each system subclasses this once for each kind of entry, adding that kind's own fields."""

    kind: ClassVar[str]
    kind_name: ClassVar[Message]
    kind_plural: ClassVar[Message]
    role: ClassVar[Literal["picked", "condition", "gear"] | None] = None
    # Beside its role, the lists that `Ask` can name in which entries of this kind may appear.
    lists: ClassVar[tuple[str, ...]] = ("held",)
    scope: ClassVar[Scope] = Scope.STANDING  # for every amount in it
    requirement_types: ClassVar[tuple[type[AnyRequirement], ...]] = ()
    effect_types: ClassVar[tuple[type[AnyEffect], ...]] = ()
    # Fields of the kind's own that change a sheet, each with the value at which it changes nothing.
    neutral: ClassVar[Mapping[str, Any]] = {}

    key: Annotated[Key, Field(min_length=1)]
    name: Annotated[Name, Field(min_length=1), Ask(Message("Name"))]
    description: Annotated[Prose, Ask(Message("Description"))] = ""
    requirements: Annotated[
        tuple[Requirement, ...], Field(max_length=30), Ask(Message("Dependencies"))
    ] = ()
    effects: Annotated[tuple[Effect, ...], Field(max_length=30), Ask(Message("Effects"))] = ()
    actions: Annotated[tuple[Action, ...], Field(max_length=10), Ask(Message("Actions"))] = (
        unwritten(())
    )
    emblem: Emblem = unwritten("")  # empty means the usual one
    source: Source = "homebrew"
    status: Status = "active"
    hidden: bool = False
    proposer: Key = ""

    def wording(self, text: str) -> Text:
        """A sample's text reads in the viewer's language for as long as nobody rewrites it."""
        return Message(text) if text and self.source != "homebrew" else text

    @cached_property
    def title(self) -> Text:
        return self.wording(self.name)

    @cached_property
    def story_conditions(self) -> tuple[Confirmed, ...]:
        return tuple(need for need in self.requirements if isinstance(need, Confirmed))

    @property
    def approved(self) -> bool:
        return self.status in ("active", "retired")

    @cached_property
    def without_effect(self) -> Self:
        return self.replace(effects=(), actions=(), **self.neutral)

    @property
    def held_by_everyone(self) -> bool:
        """Whether it is a rule for the whole table. A retired one is not."""
        return self.status == "active" and bool(vars(self).get("everyone"))

    @cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Its actions as they are used, with whatever the kind's own fields add to them."""
        return self.actions

    def is_in(self, list_name: str) -> bool:
        return list_name == self.role or list_name in self.lists

    def effects_of(self, kind: type[F]) -> Sequence[F]:
        return self._effects_by_kind.get(kind, ())

    @cached_property
    def _effects_by_kind(self) -> dict[type, list[Any]]:
        by_kind: dict[type, list[Any]] = {}
        for effect in self.effects:
            by_kind.setdefault(type(effect), []).append(effect)
        return by_kind

    def needs(self, names: Names) -> list[Text]:
        return [requirement.describe(names) for requirement in self.requirements]

    def does(self, names: Names, subject: str = "") -> list[Text]:
        if subject or not isinstance(names, Library) or names.entries.get(self.key) is not self:
            return self._does(names, subject)
        if self.key not in names.worded:
            names.worded[self.key] = self._does(names, "")
        return list(names.worded[self.key])

    def _does(self, names: Names, subject: str) -> list[Text]:
        effects = (effect.describe(names, subject) for effect in self.effects)
        actions = (action.describe(names) for action in self.actions)
        everyone = [EVERYONE] if vars(self).get("everyone") else []
        return [*everyone, *self.own_rules(names), *effects, *actions]

    def own_rules(self, names: Names) -> list[Text]:
        """What the kind's own fields say, where that can name other entries."""
        return []

    def facts(self) -> list[Text]:
        """The kind's own figures in words, such as a weapon's weight and price."""
        return []

    def subject_fault(self, subject: str) -> Message | None:
        """Why the entry cannot be taken in this subject, if it cannot."""
        return None

    def mentions(self) -> set[str]:
        """The keys of the other entries that this one names."""
        return set(self._mentions)

    @cached_property
    def _mentions(self) -> set[str]:
        return mentioned_in(self)

    def without(self, keys: Collection[str]) -> Self:
        """Without the rows that name these entries. Any other field that does is reset."""
        fields, changes = type(self).model_fields, {}
        for name, ask in asked(type(self)).items():
            held = getattr(self, name)
            if isinstance(held, tuple):
                changes[name] = tuple(each for each in held if _named(ask, each).isdisjoint(keys))
            elif not _named(ask, held).isdisjoint(keys):
                changes[name] = fields[name].default
        return self.replace(**changes)


class Library(Mapping[str, Entry]):
    """A campaign's entries by key. Hidden ones go unnamed unless `reveal` is set."""

    # Each is equal only to itself, so that what is worked out from one can be cached under it.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(
        self, entries: Iterable[Entry], labels: Mapping[str, Message], *, reveal: bool = False
    ) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self.labels = labels
        self.reveal = reveal
        self._whole: Library | None = None
        self._by_kind: dict[type, list[Any]] = {}
        self.worded: dict[str, list[Text]] = {}  # what each entry does, since sheets repeat it

    def __getitem__(self, key: str) -> Entry:
        return self.entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def values(self) -> ValuesView[Entry]:
        return self.entries.values()

    @cached_property
    def revealed(self) -> "Library":
        """The same library as a referee reads it."""
        return Library(self.entries.values(), self.labels, reveal=True)

    @cached_property
    def in_force(self) -> "Library":
        """The library as finished sheets and play read it: a proposal does nothing there."""
        if all(entry.approved for entry in self.values()):
            return self
        entries = (each if each.approved else each.without_effect for each in self.values())
        library = Library(entries, self.labels, reveal=self.reveal)
        library._whole = self.whole
        return library

    @property
    def whole(self) -> "Library":
        """The library behind `in_force`, with its proposals as they were written."""
        return self if self._whole is None else self._whole

    def including(self, *entries: Entry) -> "Library":
        """The library as it would be with these entries added or edited."""
        return Library((*self.entries.values(), *entries), self.labels, reveal=self.reveal)

    def find(self, key: str, kind: type[E]) -> E | None:
        entry = self.entries.get(key)
        return entry if isinstance(entry, kind) else None

    def of(self, kind: type[E]) -> list[E]:
        if kind not in self._by_kind:
            fitting = {each for each in set(map(type, self.values())) if issubclass(each, kind)}
            self._by_kind[kind] = [entry for entry in self.values() if type(entry) in fitting]
        return list(self._by_kind[kind])

    @cached_property
    def common(self) -> list[Entry]:
        """The entries that everyone holds."""
        return [entry for entry in self.values() if entry.held_by_everyone]

    @cached_property
    def automatic(self) -> list[Entry]:
        """The conditions that come on by themselves."""
        return [e for e in self.values() if e.status == "active" and vars(e).get("automatic")]

    def offered(self, kind: type[E], to: str = "", held: Collection[str] = ()) -> list[E]:
        """What a member may choose from: the open entries, their own proposals, what they hold."""
        return [
            entry
            for entry in self.of(kind)
            if entry.key in held
            or (entry.status == "active" and not entry.hidden)
            or (to and entry.proposer == to and not entry.approved)
        ]

    def with_dependencies(self, keys: Iterable[str]) -> list[Entry]:
        """These entries, and every entry that they name, however indirectly."""
        found: dict[str, Entry] = {}
        waiting = sorted(keys)
        while waiting:
            key = waiting.pop()
            if key not in found and key in self.entries:
                found[key] = self.entries[key]
                waiting += sorted(found[key].mentions())
        return list(found.values())

    def name(self, entry: str) -> Text:
        found = self.entries.get(entry)
        if found is None or (found.hidden and not self.reveal):
            return UNREVEALED
        return found.title

    def label(self, value: str) -> Text:
        return self.labels.get(value) or self.name(value)
