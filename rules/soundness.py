"""What an entry must be to enter a library: every key real, and no circle of dependencies."""

from collections.abc import Iterator

from rules.field_specs import questions
from rules.library import Entry, Library
from rules.messages import Message, Refusal
from rules.records import Record
from rules.requirements import Has
from rules.system import AnySystem


def refuse_unsound(entry: Entry, library: Library, system: AnySystem) -> None:
    """`library` is as it would be with the entry in it."""
    if reason := next(_faults(entry, library, system), None):
        raise Refusal(Message("{name}: {reason}", name=entry.title, reason=reason))
    if circle := circle_through(entry, library):
        names = (entry.title, *map(library.name, circle[:-1]), entry.title)
        message = Message("Dependencies cannot go round in a circle: {names}.", names=names)
        raise Refusal(message, "requirements")


def _faults(entry: Entry, library: Library, system: AnySystem) -> Iterator[Message]:
    if system.kinds.get(entry.kind) is not type(entry):
        yield Message("this game has no such kind of entry")
    yield from _unknown_keys(entry, library, system)
    for row in (*entry.requirements, *entry.effects):
        if type(row) not in (*entry.requirement_types, *entry.effect_types):
            yield Message("this kind of entry cannot have “{row}”", row=row.label)
        yield from _unknown_keys(row, library, system)


def _unknown_keys(record: Record, library: Library, system: AnySystem) -> Iterator[Message]:
    for question in questions(type(record)):
        ask = question.ask
        for key in question.answers(record):
            if ask.options and key not in question.options(system):
                yield Message("this game has no value “{key}”", key=key)
            elif ask.entries and (key not in library or library[key].role != ask.entries):
                yield Message("it names an entry that this library lacks")


def dependencies(entry: Entry) -> list[Has]:
    return [need for need in entry.requirements if isinstance(need, Has)]


def paths_from(entry: Entry, library: Library) -> dict[str, tuple[str, ...]]:
    """Each entry that this one needs, however indirectly, with the keys that lead to it."""
    paths: dict[str, tuple[str, ...]] = {}
    waiting: list[tuple[Entry, tuple[str, ...]]] = [(entry, ())]
    for current, path in waiting:  # grows as it is read, by each entry at most once
        for need in dependencies(current):
            if need.entry in library and need.entry not in paths:
                paths[need.entry] = (*path, need.entry)
                waiting.append((library[need.entry], paths[need.entry]))
    return paths


def circle_through(entry: Entry, library: Library) -> tuple[str, ...]:
    return paths_from(entry, library).get(entry.key, ())
