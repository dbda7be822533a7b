"""What rules must be to enter a campaign: every key real, every row in its place, and no circle."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rules.actions import Action
from rules.amounts import OF_AN_ACTION, OUT_OF_SCOPE, Amount, names_in, scope_of
from rules.costs import UseUp
from rules.field_specs import Question, questions, slots
from rules.indexes import curses_of, needs_of
from rules.kinds import BaseCondition, BaseHouseRules, Measure
from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text, all_of
from rules.outcomes import RollAgain
from rules.random_tables.entries import RandomTable
from rules.records import BOOK_KEYS, Record, Scope
from rules.requirements import Has
from rules.system import AnySystem

LACKING = Message("it names an entry that this library lacks")


def check_entries(
    entries: Collection[Entry],
    library: Library,
    system: AnySystem,
    house_rules: BaseHouseRules | None = None,
) -> None:
    """Refuse the first fault, in linear time. `library` is as it would be with the entries."""
    for entry in entries:
        if reason := next(_Faults(library, system, type(entry)).of_entry(entry), None):
            raise Refusal(Message("{name}: {reason}", name=entry.title, reason=reason))
    if circle := find_circle(entries, library):
        names = tuple(map(library.name, circle))
        message = Message("Dependencies cannot go round in a circle: {names}.", names=names)
        raise Refusal(message, "requirements")
    if house_rules:
        refuse_value_circle(library, system, house_rules)


def check_house_rules(house_rules: BaseHouseRules, library: Library, system: AnySystem) -> None:
    if reason := next(_Faults(library, system).within(house_rules, Scope.STANDING), None):
        raise Refusal(Message("{name}: {reason}", name=Message("House rules"), reason=reason))
    refuse_value_circle(library, system, house_rules)


class _Faults:
    """The faults of a record and its rows, which are within an entry of this `kind` if there is
    one.
    """

    def __init__(
        self, library: Library, system: AnySystem, kind: type[Entry] | None = None
    ) -> None:
        self.library, self.system, self.kind = library, system, kind

    def of_entry(self, entry: Entry) -> Iterator[Message]:
        if self.system.kinds.get(entry.kind) is not type(entry):
            yield Message("this game has no such kind of entry")
        reserved = BOOK_KEYS if isinstance(entry, Measure) else self.system.book.keys
        if isinstance(entry, Measure | BaseCondition) and entry.key in reserved:
            yield Message("the key “{key}” belongs to one of the book's values", key=entry.key)
        if isinstance(entry, RandomTable) and not entry.mentions() <= self.library.keys():
            yield LACKING
        yield from self.within(entry, entry.scope)

    def within(self, record: Record, scope: Scope) -> Iterator[Message]:
        if (
            isinstance(record, UseUp)
            and not record.entry
            and self.kind
            and self.kind.role != "gear"
        ):
            yield Message("only something that is carried can use itself up")
        triggered = record.outcomes if isinstance(record, Action) and record.trigger else ()
        if any(isinstance(outcome, RollAgain) for outcome in triggered):
            yield Message("rolling again is a choice, so no trigger can do it")
        for question in questions(type(record)):
            for answer in question.answers(record):
                if question.ask.amount is not None:
                    yield from self._of_amount(answer, scope | question.scope)
                elif question.ask.options or question.ask.entries:
                    yield from self._of_choice(answer, question)
        for slot in slots(type(record)):
            for row in slot.rows(record):
                if type(row) not in slot.offered(self.kind, self.system):
                    yield Message("this kind of entry cannot have “{row}”", row=row.label)
                yield from self.within(row, scope | slot.scope)

    def _of_amount(self, amount: Amount, scope: Scope) -> Iterator[Message]:
        yield from (OUT_OF_SCOPE[each] for each in scope_of(amount) & ~scope)
        book = self.system.book
        for name in names_in(amount):
            keys = book.resources if name.most else (*book.keys, *OF_AN_ACTION)
            list_name = "resources" if name.most else "amounts"
            if name.key not in keys and not self._has(name.key, list_name):
                yield self._unknown(name.key)

    def _of_choice(self, key: str, question: Question) -> Iterator[Message]:
        if key not in question.options(self.system) and not self._has(key, question.ask.list_name):
            yield LACKING if question.ask.entries else self._unknown(key)

    def _has(self, key: str, list_name: str | None) -> bool:
        return bool(list_name and key in self.library and self.library[key].is_in(list_name))

    def _unknown(self, key: str) -> Message:
        if key in self.library:
            return Message("{name} cannot be used there", name=self.library.name(key))
        return Message("this game has no value “{key}”", key=key)


def value_circle(
    library: Library, system: AnySystem, house_rules: BaseHouseRules
) -> Message | None:
    """A circle of values, were one bearer to hold the whole library, retired entries included."""
    conditions = library.of(BaseCondition)
    passing = curses_of(library.values()) | {each.key for each in conditions if each.automatic}
    causes: dict[str, dict[str, Entry | None]] = defaultdict(dict)
    for need in needs_of(system.book, house_rules, library.values(), passing):
        for read in need.reads:
            causes[need.key].setdefault(read, need.entry)
    if not (circle := _circle_in(causes)):
        return None
    entries = (causes[key][read] for key, read in pairwise(circle))
    through: list[Text] = [library.name(e.key) if e else Message("the rules") for e in entries]
    return Message(
        "Values cannot depend on each other in a circle: {names}. See {entries}.",
        names=tuple(map(library.label, circle)),
        entries=all_of(list(dict.fromkeys(through))),
    )


def refuse_value_circle(library: Library, system: AnySystem, house_rules: BaseHouseRules) -> None:
    if circle := value_circle(library, system, house_rules):
        raise Refusal(circle)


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
    return _circle_in(graph)


def _circle_in(graph: Mapping[str, Iterable[str]]) -> list[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
