"""Whoever holds entries: a character, an NPC or a companion, in either game.

A bearer is worked out lazily from its inputs and never changes them. Each game's subclass says
where its book's values start and how they finish; everything between is here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from threading import get_ident
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from rules.actions import Action
from rules.amounts import (
    DEALT,
    MARGIN,
    Amount,
    Name,
    Read,
    Throw,
    Worked,
    bounded,
    names_in,
    noted,
    reads,
    work_out,
)
from rules.changes import Active, apply
from rules.costs import Period
from rules.effects import (
    Barred,
    Cannot,
    CannotUse,
    Change,
    ChangeDamage,
    Conditional,
    Immune,
)
from rules.gear import Equipment
from rules.holdings import Holding
from rules.indexes import Book, Hand, Index, Offered
from rules.kinds import BaseCondition, BaseResource, BaseValue
from rules.library import Library
from rules.messages import Message, Text
from rules.records import MAX_TOTAL, answers_in
from rules.sums import SET_BY_REFEREE, Value
from rules.terms import term
from rules.triggers import On
from rules.vitals import NEW_TIMER, Timer, Vitals
from rules.whens import Comparison, During, Switch, When, Wielding

C = TypeVar("C", bound=Conditional)

OUTRIGHT = Message("set outright")
FINEST_SHARE = 10_000
MOST_SWITCHES_TRIED = 50  # past that many, trying each costs more than offering them all


class Gauge(NamedTuple):
    """A resource, with how much is left and its maximum."""

    entry: BaseResource
    left: int
    most: int


class Usable(NamedTuple):
    """One action of an entry that somebody holds."""

    held: Holding
    position: int
    action: Action

    @property
    def key(self) -> str:
        return ":".join((*self.held.identity, str(self.position)))

    @property
    def title(self) -> Text:
        named = self.action.name and not self.held.entry.hidden
        return self.held.entry.wording(self.action.name) if named else self.held.shown


@dataclass(kw_only=True, eq=False)
class Bearer:
    book: ClassVar[Book]

    library: Library
    house_rules: Any
    held: Sequence[Holding]  # all but the conditions that come and go
    vitals: Any
    outright: Mapping[str, int] = field(default_factory=dict)  # an NPC's, in place of formulas
    overrides: Mapping[str, int] = field(default_factory=dict)  # the referee's last word
    switched_on: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        self._done: dict[str, Value] = {}
        self._begun: dict[int, set[str]] = {}  # by thread, since requests share a sheet

    def with_vitals(self, vitals: Vitals) -> Self:
        other = replace(self, vitals=vitals)
        if vitals.conditions == self.vitals.conditions:
            other.index = self.index
        return other

    def with_switches(self, keys: Iterable[str]) -> Self:
        other = replace(self, switched_on=frozenset(keys))
        other.index = self.index
        return other

    # What it holds

    @cached_property
    def index(self) -> Index:
        return Index(self.book, self.library, self.house_rules, self.held, self.vitals.conditions)

    @property
    def candidates(self) -> list[Holding]:
        """Every holding that could count, including conditions that come on by themselves."""
        return self.index.candidates

    @cached_property
    def sources(self) -> list[Holding]:
        """The holdings whose effects count now."""
        return [held for held in self.candidates if self._counts(held)]

    @property
    def conditions(self) -> list[BaseCondition]:
        return [held.entry for held in self.sources if isinstance(held.entry, BaseCondition)]

    def is_on(self, condition: str) -> bool:
        if condition in self.index.passing:
            return bool(self[condition])
        return condition in self.index.keys

    def _counts(self, held: Holding) -> bool:
        return held.entry.key not in self.index.passing or bool(self[held.entry.key])

    def stacks(self, condition: str) -> int:
        stacks: int = self.vitals.timers.get(condition, NEW_TIMER).stacks
        return stacks

    @property
    def weapons(self) -> list[Equipment]:
        """What it can attack with."""
        return [each for each in self.index.wielded if each.strikes]

    def hand(self, weapon: Equipment | None) -> Hand:
        """The gear that counts in an attack with this weapon: it and what is worn."""
        others = {each.key for each in self.weapons if not weapon or each.key != weapon.key}
        kinds = (term(e.weapon_kind) for e in self.index.wielded if e.key not in others)
        return Hand(frozenset(kinds), frozenset(others))

    def actions(self, hand: Hand | None = None) -> list[Usable]:
        """Its actions. Given a `hand`, weapons that are put away lose their triggers on a hit."""
        put_away = hand.put_away if hand else ()
        return [
            Usable(held, position, action)
            for held in self.sources
            for position, action in enumerate(held.entry.all_actions)
            if not (held.entry.key in put_away and action.trigger == On(event="hit"))
        ]

    # Values

    def __getitem__(self, key: str) -> int:
        """A value's total, or a resource's maximum. What the bearer lacks is 0."""
        return self.value(key).total

    def has(self, key: str) -> bool:
        return key in self.book.keys or key in self.index.measures

    @cached_property
    def values(self) -> dict[str, Value]:
        return self.sums()

    def sums(self) -> dict[str, Value]:
        """Every value to show: the book's, then the referee's own that are not hidden."""
        own = (key for key, entry in self.index.measures.items() if not entry.hidden)
        return {key: self.value(key) for key in (*self.book.values, *own)}

    @property
    def custom_values(self) -> list[BaseValue]:
        return [each for each in self.index.measures.values() if isinstance(each, BaseValue)]

    @property
    def tests(self) -> list[str]:
        """The keys of what it can be tested on."""
        return [*self.book.tests, *(each.key for each in self.custom_values if each.is_tested)]

    def tested(self, amount: Amount) -> str:
        """The key of the highest testable value in an amount, whose bonuses its roll gets."""
        tests = self.tests
        return max((k for k in reads(amount) if k in tests), key=self.__getitem__, default="")

    def value(self, key: str) -> Value:
        """A value, worked out after all that it reads. Chains can be long, so it uses a stack."""
        done = self._done
        if key in done:
            return done[key]
        begun = self._begun.setdefault(get_ident(), set())
        if key not in self.index.needs and key not in begun:
            begun.add(key)
            return done.setdefault(key, self.work_out_value(key))
        waiting = [(key, False)]
        while waiting:
            each, ready = waiting.pop()
            if ready:
                done[each] = self.work_out_value(each)
            elif each not in begun:
                begun.add(each)
                waiting.append((each, True))
                waiting += [(need, False) for need in self.index.needs.get(each, ())]
        # No circle can be saved, but one can meet in a past sheet or among copies.
        return done.get(key) or Value(0, Message("it depends on itself"))

    def work_out_value(self, key: str, hand: Hand | None = None) -> Value:
        if condition := self.index.passing.get(key):
            return Value(self._comes_on(condition), "")
        if not self.has(key):
            return Value(0, Message("no {value}, so 0", value=self.library.label(key)))
        value = self.start_outright(key, hand) if key in self.outright else self.start(key)
        if rows := self.index.modifiers.get(key):
            apply(value, self._active(rows, hand))
        self.finish(key, value)
        return value

    def start(self, key: str) -> Value:
        """A value before any effect."""
        worked = work_out(self.index.formulas[key], self.read)
        return Value(worked.total, worked.working(self.library))

    def finish(self, key: str, value: Value) -> None:
        """Whatever comes after the effects."""
        value.keep_within(0, MAX_TOTAL)
        self.override(key, value)

    def override(self, key: str, value: Value) -> None:
        if key in self.overrides:
            value.become(self.overrides[key], SET_BY_REFEREE)

    def start_outright(self, key: str, hand: Hand | None) -> Value:
        """An NPC's stated number, moved by as much as effects have moved its formula."""
        value, read = Value(self.outright[key], OUTRIGHT), self.reader()
        if formula := self.moves_with(key):
            now = work_out(formula, read)
            stated = work_out(formula, lambda name: self._as_stated(name, read))
            value.add(now.total - stated.total, now.working(self.library))
        return value

    def _as_stated(self, name: Name, read: Read) -> int | None:
        is_gauge = name.key in self.index.resources and not name.most
        return read(name) if is_gauge else self.outright.get(name.key, read(name))

    def moves_with(self, key: str) -> Amount:
        """The formula that an outright number follows; 0 for none."""
        return self.index.formulas.get(key, 0)

    def _comes_on(self, condition: BaseCondition) -> bool:
        if self.immune_to(condition.key):
            return False
        automatic = condition.automatic
        return condition.key in self.index.cursed or bool(automatic and self.compare(automatic))

    # Amounts

    def read(self, name: Name) -> int | None:
        """A value, what is left of a resource, or a condition's stacks; None if it is lacking."""
        if name.key in self.index.resources and not name.most:
            return self.left(name.key)
        if self.has(name.key):
            return self.value(name.key).total
        if self.library.find(name.key, BaseCondition):
            return self.stacks(name.key) if self.is_on(name.key) else 0
        return None

    def reader(
        self,
        held: Holding | None = None,
        *,
        target: "Bearer | None" = None,
        margin: int | None = None,
        dealt: int = 0,
    ) -> Read:
        """A function that gives each name in an amount its number.

        If `held` is a condition, the margin and the caster's values are those that it was put on
        with.
        """
        timer: Timer = self.vitals.timers.get(held.entry.key, NEW_TIMER) if held else NEW_TIMER
        happened = {MARGIN: timer.margin if margin is None else margin, DEALT: dealt}

        def read(name: Name) -> int | None:
            if not name.whose:
                return happened[name.key] if name.key in happened else self.read(name)
            if name.whose == "caster":
                return timer.caster.get(name.key)
            return target.read(name) if target else None

        return read

    def work_out(
        self,
        amount: Amount,
        held: Holding | None = None,
        *,
        throw: Throw | None = None,
        **happening: Any,
    ) -> Worked:
        """An amount's total and working for this bearer. `happening` is passed to `reader`."""
        return work_out(amount, self.reader(held, **happening), throw)

    def compare(self, comparison: Comparison, held: Holding | None = None, **more: Any) -> bool:
        """Whether a comparison holds for this bearer. `more` is passed to `work_out`."""
        left = self.work_out(comparison.left, held, **more)
        return comparison.holds(left.total, self.work_out(comparison.right, held, **more).total)

    def remembered(self, condition: BaseCondition) -> dict[str, int]:
        """The values that a condition must store, to read later as its caster's."""
        amounts = (answer for ask, answer in answers_in(condition) if ask.amount is not None)
        named = (name for each in amounts for name in names_in(each) if name.whose == "caster")
        return {name.key: n for name in named if (n := self.read(name)) is not None}

    # Effects

    def effects(self, kind: type[C], hand: Hand | None = None) -> list[Active[C]]:
        """The effects of this kind that count now, with their amounts worked out."""
        return self._active(self.index.effects.get(kind, ()), hand)

    def _active(self, rows: Sequence[tuple[C, Holding]], hand: Hand | None) -> list[Active[C]]:
        hand = hand or self.index.hand
        return [
            self._worked(effect, held)
            for effect, held in rows
            if not (held.entry.key in hand.put_away and isinstance(effect, Change))
            and self._counts(held)
            and all(self._holds(when, held, hand) for when in effect.when)
        ]

    def _holds(self, when: When, held: Holding, hand: Hand) -> bool:
        match when:
            case Wielding():
                return term(when.kind) in hand.kinds
            case Switch():
                return when.key in self.switched_on
            case During():
                return self.is_on(when.entry)
        return self.compare(when, held)

    def _worked(self, effect: C, held: Holding) -> Active[C]:
        fields, stacks = vars(effect), self.stacks(held.entry.key)
        amount, how = fields.get("amount", 0), fields.get("how", "add")
        source, notes = held.shown, []
        if isinstance(amount, str):
            worked = work_out(amount, self.reader(held), exact=how == "multiply")
            amount, notes = worked.exactly, [] if held.entry.hidden else worked.notes(self.library)
            source = noted(source, notes)
        if how == "multiply":
            factor = Fraction(max(0, amount)).limit_denominator(FINEST_SHARE) ** stacks
            return Active(effect, held, source, factor=factor)
        if how == "add":
            amount = int(bounded(amount * stacks) * held.share / 100)
        return Active(effect, held, source, amount, noted=bool(notes))

    def cannot(self, what: Barred) -> Active[Cannot] | None:
        return next((each for each in self.effects(Cannot) if each.effect.what == what), None)

    def cannot_use(self, weapon: Equipment) -> Active[CannotUse] | None:
        """The effect that bars this gear, if any. Only one that names a kind bars armour."""
        for each in self.effects(CannotUse):
            kind = term(each.effect.weapon_kind)
            if kind in (term(weapon.weapon_kind), term(weapon.name)) if kind else weapon.strikes:
                return each
        return None

    def immune_to(self, condition: str) -> Active[Immune] | None:
        rows = [row for row in self.index.effects.get(Immune, ()) if row[0].entry == condition]
        return next(iter(self._active(rows, None)), None)

    def damage_dealt(
        self, amount: int, kind: str = "", *, hit: bool = False, hand: Hand | None = None
    ) -> Value:
        return _changed(amount, self._active(self._damage_rows("dealt", kind, hit), hand))

    def damage_without_weapon(self, amount: int, kind: str = "", *, hit: bool = False) -> Value:
        """The damage that a spell or a flask deals, after its dealer's effects.

        A weapon's effect counts only if it is for a kind of damage that the weapon does not deal
        itself, as a staff's may be.
        """
        rows = self._damage_rows("dealt", kind, hit)
        focused = [
            (effect, held)
            for effect, held in rows
            if held.entry in self.weapons
            and term(effect.kind) not in ("", term(getattr(held.entry, "damage_kind", "")))
        ]
        others = [row for row in rows if row not in focused]
        active = [*self._active(others, self.hand(None)), *self._active(focused, None)]
        return _changed(amount, active)

    def damage_taken(self, amount: int, kind: str = "", *, hit: bool = False) -> Value:
        return _changed(amount, self._active(self._damage_rows("taken", kind, hit), None))

    def _damage_rows(self, side: str, kind: str, hit: bool) -> list[tuple[ChangeDamage, Holding]]:
        return [
            (effect, held)
            for effect, held in self.index.effects.get(ChangeDamage, ())
            if effect.side == side
            and term(effect.kind) in ("", term(kind))
            and (hit or not effect.hits_only)
        ]

    def switches_for(self, measure: Callable[[Self], object]) -> list[Offered]:
        """The switches that change what `measure` finds, alone or with all the others on."""
        if not (switches := self.index.switches):
            return []
        if len(switches) > MOST_SWITCHES_TRIED:
            return list(switches.values())

        def under(keys: Iterable[str]) -> object:
            return measure(self.with_switches(keys))

        none, every = under(()), under(switches)
        return [
            offered
            for key, offered in switches.items()
            if under([key]) != none or under(switches.keys() - {key}) != every
        ]

    # Resources

    @property
    def resources(self) -> dict[str, Gauge]:
        resources = self.index.resources.items()
        return {key: Gauge(entry, self.left(key), self[key]) for key, entry in resources}

    def left(self, resource: str) -> int:
        if (entry := self.index.resources.get(resource)) is None:
            return 0
        distance: int = min(self.vitals.spent.get(resource, 0), most := self[resource])
        return most - distance if entry.starts == "full" else distance

    def moved(self, resource: str, by: int) -> Any:
        """Its vitals with more or less of a resource, which stops at 0 and at its maximum."""
        if (entry := self.index.resources.get(resource)) is None:
            return self.vitals
        distance, most = self.vitals.spent.get(resource, 0), self[resource]
        away = -by if entry.starts == "full" else by
        if away >= 0:
            distance += min(away, max(0, most - distance))
        elif entry.starts == "full":
            distance += away  # what a lowered maximum hides is made up first, so none is gained
        else:
            distance = min(distance, most) + away
        return self._spending(self.vitals.spent | {resource: distance})

    def refilled(self, event: Period, throw: Throw | None = None) -> Any:
        """Its vitals after a rest, a fight or a session, even for resources it has lost."""
        spent = dict(self.vitals.spent)
        for key in sorted(spent):
            entry = self.book.resources.get(key) or self.library.find(key, BaseResource)
            for refill in entry.returns if entry else ():
                if refill.on == event and refill.amount is None:
                    spent[key] = 0
                elif refill.on == event and refill.amount is not None:
                    spent[key] -= max(0, self.work_out(refill.amount, throw=throw).total)
        return self._spending(spent)

    def absorbing(self, damage: int, kind: str = "") -> tuple[Any, int]:
        """Its vitals once its resources have absorbed what they can, and the damage left over."""
        absorbers = [
            entry
            for entry in self.index.resources.values()
            if entry.absorbs != "no" and term(entry.absorbs_kind) in ("", term(kind))
        ]
        spent = dict(self.vitals.spent)
        for entry in sorted(absorbers, key=lambda e: (e.absorbs, not e.absorbs_kind, e.key)):
            if (taken := min(damage, self[entry.key] - spent.get(entry.key, 0))) > 0:
                spent[entry.key] = spent.get(entry.key, 0) + taken
                damage -= taken
        return self._spending(spent), damage

    def _spending(self, spent: dict[str, int]) -> Any:
        if spent == self.vitals.spent:
            return self.vitals
        return self.vitals.replace(spent={key: n for key, n in spent.items() if n > 0})


def _changed(damage: int, changes: list[Active[Any]]) -> Value:
    value = Value(damage, Message("damage"))
    if changes:
        apply(value, changes)
    value.keep_within(0, MAX_TOTAL)
    return value
