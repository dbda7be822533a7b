"""Entries and the library that holds them. Book content and homebrew are the same thing."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field

from rules.effects import AnyEffect, Effect
from rules.messages import Message, Text
from rules.records import Ask, Key, Name, Names, Prose, Record
from rules.requirements import AnyRequirement, Confirmed, Requirement

Status = Literal["active", "retired", "proposed", "returned"]
Source = Literal["book", "ours", "homebrew"]

UNREVEALED = Message("something unrevealed")

E = TypeVar("E", bound="Entry")
F = TypeVar("F", bound=AnyEffect)


class Entry(Record):
    """Each system subclasses this once for each kind of entry, adding that kind's own fields."""

    kind: ClassVar[str]
    kind_name: ClassVar[Message]
    kind_plural: ClassVar[Message]
    role: ClassVar[Literal["picked", "condition"] | None] = None  # see Ask.entries
    requirement_types: ClassVar[tuple[type[AnyRequirement], ...]] = ()
    effect_types: ClassVar[tuple[type[AnyEffect], ...]] = ()
    # Fields of the kind's own that change a sheet, each with the value at which it changes nothing.
    neutral: ClassVar[Mapping[str, Any]] = {}

    key: Annotated[Key, Field(min_length=1)]
    name: Annotated[Name, Field(min_length=1), Ask(Message("Name"))]
    description: Annotated[Prose, Ask(Message("Description"))] = ""
    requirements: Annotated[tuple[Requirement, ...], Field(max_length=30)] = ()
    effects: Annotated[tuple[Effect, ...], Field(max_length=30)] = ()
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
        return self.replace(effects=(), **self.neutral)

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
        return [effect.describe(names, subject) for effect in self.effects]

    def facts(self) -> list[Text]:
        """The kind's own figures in words, such as a weapon's weight and price."""
        return []

    def subject_fault(self, subject: str) -> Message | None:
        """Why the entry cannot be taken in this subject, if it cannot."""
        return None

    def mentions(self) -> set[str]:
        """The keys of the other entries that this one names."""
        rows = (*self.requirements, *self.effects)
        return {key for row in rows if (key := vars(row).get("entry"))}


class Library(Mapping[str, Entry]):
    """A campaign's entries by key. Hidden ones go unnamed unless `reveal` is set."""

    def __init__(
        self, entries: Iterable[Entry], labels: Mapping[str, Message], *, reveal: bool = False
    ) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self.labels = labels
        self.reveal = reveal
        self._whole: Library | None = None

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
        return list(self._by_kind.get(kind, ()))

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        by_kind: dict[type, list[Any]] = {Entry: list(self.values())}
        for entry in self.values():
            by_kind.setdefault(type(entry), []).append(entry)
        return by_kind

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
        return self.labels[value]
