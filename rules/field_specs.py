"""A record's fields as questions: how each is asked, what bounds it, and how its answer reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.library import Entry
from rules.messages import Message, Text, listed, sentences
from rules.records import Ask, Names, Record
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

    def options(self, system: AnySystem) -> Mapping[str, Message]:
        options = self.ask.options or {}
        if isinstance(options, str):
            return {key: system.labels[key] for key in system.options[options]}
        return options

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


def yes_or_no(answer: bool) -> Message:
    return Message("yes") if answer else Message("no")


@cache
def questions(kind: type[Record]) -> tuple[Question, ...]:
    return tuple(
        Question(
            name=name,
            ask=ask,
            shape=_shape(field.annotation, field.metadata),
            required=field.is_required(),
            default=None if field.is_required() else field.default,
        )
        for name, field in kind.model_fields.items()
        for ask in field.metadata
        if isinstance(ask, Ask)
    )


def _shape(annotation: Any, metadata: list[Any], nullable: bool = False) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], [*arguments[1:], *metadata], nullable)
    if origin in (Union, UnionType):
        (inner,) = set(arguments) - {NoneType}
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
        if getattr(old, question.name) != getattr(new, question.name)
    ]
    if isinstance(old, Entry) and isinstance(new, Entry):
        found += [
            (Message("Dependencies"), *_unshared(old.needs(names), new.needs(names))),
            (Message("Effects"), *_unshared(old.does(names), new.does(names))),
        ]
    return [each for each in found if each[1] != each[2]]


def _unshared(old: list[Text], new: list[Text]) -> tuple[Text, Text]:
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
