"""What an entry must be to enter a library: every key real, and no circle of dependencies."""

from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from rules.field_specs import questions
from rules.library import Entry, Library
from rules.messages import Message, Refusal
from rules.records import Record
from rules.requirements import Has
from rules.system import AnySystem


def check_entries(entries: Collection[Entry], library: Library, system: AnySystem) -> None:
    """Refuse the first fault, in linear time. `library` is as it would be with the entries."""
    for entry in entries:
        if reason := next(_faults(entry, library, system), None):
            raise Refusal(Message("{name}: {reason}", name=entry.title, reason=reason))
    if circle := find_circle(entries, library):
        names = tuple(map(library.name, circle))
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


def prerequisites(entries: Iterable[Entry], library: Library) -> list[Entry]:
    """Every entry that these need, however indirectly, the nearest first."""
    found: dict[str, Entry] = {}
    waiting = list(entries)
    for current in waiting:  # grows as it is read, by each entry at most once
        for need in dependencies(current):
            if need.entry in library and need.entry not in found:
                found[need.entry] = library[need.entry]
                waiting.append(found[need.entry])
    return list(found.values())


def find_circle(entries: Collection[Entry], library: Library) -> list[str]:
    """The keys round a circle that these entries lead to, each needing the next; or none."""
    reached = (*entries, *prerequisites(entries, library))
    graph = {entry.key: [need.entry for need in dependencies(entry)] for entry in reached}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
