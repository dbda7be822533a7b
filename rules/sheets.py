"""What every system's sheet has: choices, values that explain themselves, and problems."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from rules.bearers import Bearer
from rules.belongings import Belongings
from rules.gear import Equipment
from rules.holdings import Holding, Problem
from rules.kinds import BaseCompanion
from rules.library import Library
from rules.messages import Message, Refusal, Text, sentences
from rules.records import Key, Line, Name, Record, Score, unwritten
from rules.sums import Value
from rules.terms import term
from rules.vitals import Owned, Vitals

MAX_PICKS = 200
NOTHING = Belongings()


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
    # From the referee, outright: each takes no slot and needs nothing.
    given: Annotated[tuple[Key, ...], Field(max_length=MAX_PICKS)] = unwritten(())

    def uses(self) -> set[str]:
        """The keys of the library entries named here."""
        return {*self.given, *(pick.entry for pick in self.picks)}


class BaseState(Vitals):
    """What changes in play."""

    companions: tuple[Owned[Any], ...] = ()  # each game says what their vitals are

    @property
    def inventory(self) -> Belongings:
        return NOTHING

    def uses(self) -> set[str]:
        carried = {item.entry for item in self.inventory.items} - {""}
        owned = (key for each in self.companions for key in (each.entry, *each.vitals.uses()))
        return {*super().uses(), *carried, *owned}


B = TypeVar("B", bound=BaseBuild)
S = TypeVar("S", bound=BaseState)
H = TypeVar("H", bound=Record)


@dataclass(kw_only=True, eq=False)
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
    def bearer(self) -> Bearer:
        raise NotImplementedError

    @property
    def values(self) -> Mapping[str, Value]:
        return self.bearer.values

    def __getitem__(self, value: str) -> int:
        return self.bearer[value]

    @cached_property
    def gear(self) -> list[Equipment]:
        """What is equipped, and the items that work while carried."""
        return self.state.inventory.at_work(self.library)

    @cached_property
    def mounts(self) -> list[BaseCompanion]:
        """The companions that give their rider effects now."""
        ridden = (each.entry for each in self.state.companions if each.ridden and each.vitals.up)
        found = (self.library.find(key, BaseCompanion) for key in dict.fromkeys(ridden))
        return [entry.for_rider for entry in found if entry and entry.serves == "mount"]

    @property
    def summary(self) -> list[Text]:
        """A few words, such as the species and level."""
        raise NotImplementedError

    @property
    def caption(self) -> list[Text]:
        """What pages put under the name."""
        return self.summary

    @property
    def can_advance(self) -> bool:
        """Whether XP has brought something that the player has yet to take."""
        raise NotImplementedError

    @property
    def outlook(self) -> list[Text]:
        """Short notes on the sheet's state, such as unspent points."""
        return []

    def traits(self) -> tuple[Hashable, ...]:
        """Its choices, gear and numbers, to be compared. Most wounds and most XP change none."""
        bearer, inputs = self.bearer, (self.build, self.house_rules, self.state.inventory)
        values = {key: bearer.value(key) for key in bearer.index.measures} | dict(self.values)
        return (
            self.library,
            *(each.model_dump_json() for each in inputs),
            *((key, *value.terms) for key, value in values.items()),
            *(each.message for each in self.waived),
        )

    def uses(self) -> set[str]:
        held = {each.entry.key for each in (*self.holdings, *self.bearer.candidates)}
        return self.build.uses() | self.state.uses() | held

    @cached_property
    def broken_rules(self) -> list[Problem]:
        """Every rule that the build breaks, waived or not."""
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

    @cached_property
    def problems(self) -> list[Problem]:
        return [each for each in self.broken_rules if each not in self.waived]

    def problems_since(self, before: "BaseSheet[B, S, H]") -> list[Problem]:
        """The problems that a change added or made worse."""
        sizes = {problem.key: problem.size for problem in before.problems}
        return [problem for problem in self.problems if problem.size > sizes.get(problem.key, 0)]

    def changes_since(self, before: "BaseSheet[B, S, H]") -> list[tuple[str, int, int]]:
        """Each value that differs: its key, what it was, and what it is."""
        totals = ((key, before[key], self[key]) for key in {**self.values, **before.values})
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
