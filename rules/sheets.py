"""What every system's sheet has: choices, values that explain themselves, and problems."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import Field

from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text, sentences
from rules.records import Key, Line, Name, Record, Score
from rules.requirements import with_subject
from rules.terms import term

MAX_PICKS = 200


class Pick(Record):
    entry: Key
    subject: Name = ""
    confirmed: bool = False

    @property
    def identity(self) -> tuple[str, str]:
        return self.entry, term(self.subject)


class BaseBuild(Record):
    """A character's lasting choices, with the referee's exceptions to the rules."""

    picks: Annotated[tuple[Pick, ...], Field(max_length=MAX_PICKS)] = ()
    waived: Annotated[dict[Line, int], Field(max_length=500)] = {}  # see `rules.waivers`
    overrides: Annotated[dict[Key, Score], Field(max_length=100)] = {}

    def uses(self) -> set[str]:
        """The keys of the library entries named here."""
        return {pick.entry for pick in self.picks}


class BaseState(Record):
    """What changes in play."""

    def uses(self) -> set[str]:
        return set()


class Part(NamedTuple):
    amount: int
    source: Text


class Value:
    """A number, and the parts that sum to it."""

    __slots__ = ("_parts", "total")

    def __init__(self, amount: int, source: Text) -> None:
        self.total = amount
        self._parts = [(amount, source)]  # most are never shown, and a bare tuple is cheaper

    @property
    def parts(self) -> list[Part]:
        return [Part(*each) for each in self._parts]

    def add(self, amount: int, source: Text) -> None:
        if amount:
            self.total += amount
            self._parts.append((amount, source))

    def become(self, total: int, source: Text) -> None:
        self.add(total - self.total, source)


BOUGHT = Message("bought")
SET_BY_REFEREE = Message("set by the referee")


def waiver_key(code: str, rule: str) -> str:
    return f"{rule}|{code}" if rule else code


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken rule. The same `key` with a greater `size` is the same problem made worse."""

    code: str
    message: Text
    size: int = 1
    pick: tuple[str, str] | None = None  # the identity of the pick that breaks it, if one does
    rule: str = ""  # "kind=details", where several rules share the code
    waivable: bool = True

    @property
    def key(self) -> str:
        return waiver_key(self.code, self.rule)


@dataclass(frozen=True, slots=True)
class Holding:
    """An entry that a character picked, or was given free by `giver`."""

    entry: Entry
    subject: str = ""
    giver: Entry | None = None
    waiting: bool = False  # held, but without effect until the referee confirms it

    @property
    def identity(self) -> tuple[str, str]:
        return self.entry.key, term(self.subject)

    @property
    def title(self) -> Text:
        return with_subject(self.entry.title, self.subject)

    def problem(self, code: str, reason: Text, size: int = 1, rule: str = "") -> Problem:
        message = Message("{name}: {reason}", name=self.title, reason=reason)
        return Problem(code, message, size, self.identity, rule)


B = TypeVar("B", bound=BaseBuild)
S = TypeVar("S", bound=BaseState)
H = TypeVar("H", bound=Record)


@dataclass(kw_only=True)
class BaseSheet(Generic[B, S, H]):
    """Everything derived from a character's inputs. Each part is worked out when first read."""

    build: B
    state: S
    xp: int
    library: Library
    house_rules: H
    holdings: list[Holding]
    judge: Callable[[Any], Iterable[Problem]]  # finds every rule that this sheet breaks

    @property
    def values(self) -> Mapping[str, Value]:
        raise NotImplementedError

    def __getitem__(self, value: str) -> int:
        return self.values[value].total

    @property
    def summary(self) -> list[Text]:
        """A few words for under the name, such as the species and level."""
        raise NotImplementedError

    @property
    def can_advance(self) -> bool:
        """Whether XP has brought something that the player has yet to take."""
        raise NotImplementedError

    @property
    def outlook(self) -> list[Text]:
        """Short notes on the sheet's state, such as unspent points."""
        return []

    def uses(self) -> set[str]:
        return self.build.uses() | self.state.uses() | {held.entry.key for held in self.holdings}

    @cached_property
    def broken_rules(self) -> list[Problem]:
        """All of them, waived or not."""
        return list(self.judge(self))

    @cached_property
    def waived(self) -> list[Problem]:
        """The problems for which the referee allowed one at least as large."""
        if not (allowed := self.build.waived):
            return []
        totals: Counter[str] = Counter()
        for each in self.broken_rules:
            totals[each.code] += each.size if each.rule else 0
        return [
            each
            for each in self.broken_rules
            if each.size <= allowed.get(each.key, 0)
            or 0 < totals[each.code] <= allowed.get(each.code, 0)  # by a broad waiver
        ]

    @property
    def problems(self) -> list[Problem]:
        return [each for each in self.broken_rules if each not in self.waived]

    def problems_since(self, before: "BaseSheet[B, S, H]") -> list[Problem]:
        """The problems that a change added or made worse."""
        sizes = {problem.key: problem.size for problem in before.problems}
        return [problem for problem in self.problems if problem.size > sizes.get(problem.key, 0)]

    def changes_since(self, before: "BaseSheet[B, S, H]") -> list[tuple[str, int, int]]:
        """Each value that differs: its key, what it was, and what it is."""
        was = before.values
        totals = ((key, was[key].total, value.total) for key, value in self.values.items())
        return [(key, old, new) for key, old, new in totals if old != new]


def refuse_any(problems: list[Problem]) -> None:
    if problems:
        raise Refusal(sentences([problem.message for problem in problems]))


def library_problems(keys: Iterable[str], library: Library) -> Iterator[Problem]:
    """Entries that a character uses but the referee has not agreed to."""
    for key in sorted(keys):
        entry = library.entries.get(key)
        if entry is None:
            yield Problem(f"missing:{key}", Message("Uses an entry that the library lacks"))
        elif not entry.approved:
            message = Message("{name} awaits the referee's approval", name=entry.title)
            if entry.status == "returned":
                message = Message("{name} was returned to its proposer", name=entry.title)
            yield Problem(f"unapproved:{key}", message, waivable=False)
