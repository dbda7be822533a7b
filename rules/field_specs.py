"""A record's fields for a form: questions with plain answers, and slots that hold rows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.amounts import LARGEST, words
from rules.library import Entry
from rules.messages import Message, Text, listed, sentences
from rules.records import Ask, Names, Record, Row, Scope, asked
from rules.system import AnySystem
from rules.terms import spoken

BOUNDS = ("ge", "le", "min_length", "max_length", "decimal_places")
LONGEST_LINE = 300

Difference = tuple[Text, Text, Text]  # what it is, as it was, as it is


@dataclass(frozen=True, slots=True)
class Shape:
    """A field's type, without `Annotated` or `| None`."""

    type: type
    bounds: Mapping[str, Any]
    nullable: bool = False
    item: "Shape | None" = None  # of a tuple


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    ask: Ask
    shape: Shape
    required: bool
    default: Any

    @property
    def is_prose(self) -> bool:
        return self.shape.type is str and self.shape.bounds.get("max_length", 0) > LONGEST_LINE

    @property
    def scope(self) -> Scope:
        return self.ask.amount or Scope.STANDING

    def options(self, system: AnySystem) -> Mapping[str, Message]:
        """The choices that the game itself provides, as opposed to library entries."""
        options = self.ask.options or {}
        if isinstance(options, str):
            return {key: system.labels[key] for key in system.options[options]}
        return {key: label for key, label in options.items() if key not in system.unoffered}

    def choices(self, system: AnySystem, entries: Iterable[Entry]) -> dict[str, Text]:
        """The book's options, then whichever of these entries can be the answer."""
        name = self.ask.list_name
        return {**self.options(system)} | {
            e.key: e.title for e in entries if name and e.is_in(name)
        }

    def new_kinds(self, system: AnySystem) -> list[type[Entry]]:
        """The kinds of which a new entry could be the answer."""
        name = self.ask.list_name
        return [each for each in system.kinds.values() if name and name in (each.role, *each.lists)]

    def answers(self, record: Record) -> tuple[Any, ...]:
        """What the record holds here, leaving out an optional blank."""
        answer = getattr(record, self.name)
        if isinstance(answer, tuple):
            return answer
        return () if answer in ("", None) and not self.required else (answer,)

    def in_words(self, record: Record, names: Names) -> Text:
        return listed(self._word(answer, record, names) for answer in self.answers(record))

    def _word(self, answer: Any, record: Record, names: Names) -> Any:
        options = self.ask.options
        if isinstance(answer, bool):
            return yes_or_no(answer)
        if self.ask.amount is not None:
            return words(answer, names)
        if options:
            return names.label(answer) if isinstance(options, str) else options[answer]
        if self.ask.entries:
            return names.name(answer)
        if self.ask.suggest or self.shape.item:
            return spoken(answer)
        return (
            record.wording(answer)
            if isinstance(record, Entry) and isinstance(answer, str)
            else answer
        )


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    ask: Ask
    kinds: tuple[type[Row], ...]
    many: bool  # it holds a tuple; else one row, or None
    least: int
    most: int

    @property
    def scope(self) -> Scope:
        return self.ask.amount or Scope.STANDING

    def rows(self, record: Record) -> tuple[Row, ...]:
        held = getattr(record, self.name)
        return held if self.many else (held,) if held else ()

    def offered(self, entry: type[Entry] | None, system: AnySystem) -> list[type[Row]]:
        """The kinds of row that it can hold, somewhere within this kind of entry."""
        kinds = self.kinds
        if entry and self.name in ("requirements", "effects"):
            kinds = entry.effect_types if self.name == "effects" else entry.requirement_types
        within = ("", entry.kind if entry else "")
        return [each for each in kinds if each not in system.unoffered and each.only_for in within]

    def in_words(self, record: Record, names: Names) -> list[Text]:
        return [row.describe(names) for row in self.rows(record)]


def yes_or_no(answer: bool) -> Message:
    return Message("yes") if answer else Message("no")


@cache
def questions(kind: type[Record]) -> tuple[Question, ...]:
    fields = ((name, ask, kind.model_fields[name]) for name, ask in asked(kind).items())
    return tuple(
        Question(
            name=name,
            ask=ask,
            shape=_shape(field.annotation, field.metadata),
            required=field.is_required(),
            default=None if field.is_required() else field.default,
        )
        for name, ask, field in fields
        if not _row_kinds(field.annotation)
    )


@cache
def slots(kind: type[Record]) -> tuple[Slot, ...]:
    found = []
    for name, ask in asked(kind).items():
        field = kind.model_fields[name]
        if kinds := _row_kinds(field.annotation):
            bounds, many = dict(_bounds(field.metadata)), get_origin(field.annotation) is tuple
            least, most = bounds.get("min_length", 0), bounds.get("max_length", 1)
            found.append(Slot(name, ask, kinds, many, least, most))
    return tuple(found)


def _row_kinds(annotation: Any) -> tuple[type[Row], ...]:
    if isinstance(annotation, type) and issubclass(annotation, Row):
        return (annotation,)
    return tuple(kind for each in get_args(annotation) for kind in _row_kinds(each))


def _shape(annotation: Any, metadata: list[Any], nullable: bool = False) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], [*arguments[1:], *metadata], nullable)
    if origin in (Union, UnionType):
        if set(arguments) == {int, str}:  # an amount, which at its simplest is a whole number
            return Shape(int, {"ge": -LARGEST, "le": LARGEST}, nullable)
        (inner,) = (each for each in arguments if each is not NoneType)
        return _shape(inner, metadata, nullable=True)
    bounds = dict(_bounds(metadata))
    if origin is tuple:
        return Shape(tuple, bounds, nullable, _shape(arguments[0], []))
    return Shape(str if origin is Literal else annotation, bounds, nullable)


def _bounds(metadata: list[Any]) -> Iterator[tuple[str, Any]]:
    for each in metadata:
        if isinstance(each, FieldInfo):
            yield from _bounds(each.metadata)
        else:
            yield from ((n, v) for n in BOUNDS if (v := getattr(each, n, None)) is not None)


def passages(entry: Entry) -> list[tuple[Text, Text]]:
    """An entry's prose, each part under the heading that its form gives it."""
    return [
        (question.ask.label, entry.wording(text))
        for question in questions(type(entry))
        if question.is_prose and (text := getattr(entry, question.name))
    ]


def differences(old: Record, new: Record, names: Names) -> list[Difference]:
    """Where two versions of an entry, or of the house rules, read differently."""
    found: list[Difference] = [
        (question.ask.label, question.in_words(old, names), question.in_words(new, names))
        for question in questions(type(new))
        if question.name in asked(type(old))
        and getattr(old, question.name) != getattr(new, question.name)
    ]
    found += [
        (slot.ask.label, *unshared(slot.in_words(old, names), slot.in_words(new, names)))
        for slot in slots(type(new))
        if slot.name in asked(type(old))
    ]
    return [each for each in found if each[1] != each[2]]


def unshared(old: list[Text], new: list[Text]) -> tuple[Text, Text]:
    gone, come = list(old), list(new)
    for row in old:
        if row in come:
            gone.remove(row)
            come.remove(row)
    return listed(gone), listed(come)


def in_a_line(changes: list[Difference]) -> Text:
    """Differences for the journal, where a rewritten paragraph is only named."""
    lines = [
        label
        if max(len(str(old)), len(str(new))) > LONGEST_LINE / 2
        else Message("{value}: {old} → {new}", value=label, old=old or "—", new=new or "—")
        for label, old, new in changes
    ]
    return sentences(lines) if lines else ""
