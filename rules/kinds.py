"""The kinds of entry that both games have. Each game's subclass says which effects it can hold."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field

from rules.amounts import Amount, words
from rules.costs import Period
from rules.durations import Durations, lasting
from rules.effects import DamageKind
from rules.library import Entry, Everyone
from rules.messages import Message, Refusal, Text, listed
from rules.records import Ask, Key, Names, Record, Row, Scope, Score, unwritten
from rules.rolls import Check, Test
from rules.terms import spoken
from rules.vitals import MOST_STACKS
from rules.whens import Comparison

EndingTest = Annotated[Test | Check, Field(discriminator="type")]


class BaseCondition(Entry):
    """Its actions may tick. Its amounts may read the margin and the caster that put it on."""

    kind: ClassVar = "condition"
    kind_name: ClassVar = Message("Condition")
    kind_plural: ClassVar = Message("Conditions")
    role: ClassVar = "condition"
    lists: ClassVar = ("held", "amounts")
    scope: ClassVar = Scope.MARGIN | Scope.CASTER
    neutral: ClassVar = {"automatic": None}

    lasts: Annotated[
        Durations,
        Ask(Message("Lasts"), amount=Scope.DICE, blank=Message("until it is taken off")),
    ] = unwritten(())
    ends_on: Annotated[
        EndingTest | None,
        Ask(
            Message("A roll that ends it"),
            Message("Offered each turn, or with its slower tick."),
        ),
    ] = unwritten(None)
    automatic: Annotated[
        Comparison | None,
        Ask(Message("On by itself while"), Message("For anyone who has the values that it reads.")),
    ] = unwritten(None)
    stacks: Annotated[
        int,
        Field(ge=1, le=MOST_STACKS),
        Ask(Message("Stacks up to"), Message("At 1, putting it on again only makes it new.")),
    ] = unwritten(1)

    def own_rules(self, names: Names) -> list[Text]:
        rules: list[Text] = []
        if self.automatic:
            rules.append(
                Message("On while {comparison}", comparison=self.automatic.describe(names))
            )
        if self.lasts:
            rules.append(Message("Lasts {lasts}", lasts=lasting(self.lasts, names)))
        if self.ends_on:
            rules.append(Message("{roll} to end it", roll=self.ends_on.describe(names)))
        if self.stacks > 1:
            rules.append(Message("Stacks up to {n}", n=self.stacks))
        return rules


class Measure(Entry):
    """A number of the referee's own, which amounts can name and effects can change."""

    role: ClassVar = "picked"  # so that another entry can give it, need it or forbid it

    everyone: Everyone = True

    @property
    def base(self) -> Amount:
        raise NotImplementedError


class BaseValue(Measure):
    kind: ClassVar = "value"
    kind_name: ClassVar = Message("Value")
    kind_plural: ClassVar = Message("Values")
    lists: ClassVar = ("held", "amounts", "values", "tests")
    neutral: ClassVar = {"formula": 0}

    formula: Annotated[Amount, Ask(Message("Formula"), amount=Scope.STANDING)] = 0

    @property
    def base(self) -> Amount:
        return self.formula

    @property
    def is_tested(self) -> bool:
        raise NotImplementedError

    def is_in(self, list_name: str) -> bool:
        return self.is_tested if list_name == "tests" else super().is_in(list_name)

    def own_rules(self, names: Names) -> list[Text]:
        return [Message("Equals {amount}", amount=words(self.formula, names))]


RETURNS = {
    "rest": Message("on a rest"),
    "fight": Message("when a fight ends"),
    "session": Message("when a session ends"),
}
STARTS = {"full": Message("full"), "empty": Message("empty")}
ABSORBS = {
    "no": Message("No"),
    "first": Message("Yes, before other resources, as a ward does"),
    "last": Message("Yes, after other resources, as health does"),
}


class Refill(Row):
    """A move back towards the resource's start."""

    label: ClassVar = Message("Comes back by itself")
    sentence: ClassVar = Message("Comes back by {amount} {on}")

    amount: Annotated[
        Amount | None, Ask(Message("By"), amount=Scope.DICE, blank=Message("all of it"))
    ] = None
    on: Annotated[Period, Ask(Message("When"), options=RETURNS)] = "rest"

    def describe(self, names: Names) -> Text:
        if self.amount is None:
            return Message("Comes back wholly {on}", on=RETURNS[self.on])
        amount = words(self.amount, names)
        return Message("Comes back by {amount} {on}", amount=amount, on=RETURNS[self.on])


class BaseResource(Measure):
    kind: ClassVar = "resource"
    kind_name: ClassVar = Message("Resource")
    kind_plural: ClassVar = Message("Resources")
    lists: ClassVar = ("held", "amounts", "values", "resources")
    neutral: ClassVar = {"maximum": 0}

    maximum: Annotated[Amount, Ask(Message("Maximum"), amount=Scope.STANDING)] = 10
    starts: Annotated[Literal["full", "empty"], Ask(Message("Starts"), options=STARTS)] = "full"
    returns: Annotated[
        tuple[Refill, ...],
        Field(max_length=3),
        Ask(Message("Back towards its start"), blank=Message("only by hand")),
    ] = (Refill(),)
    absorbs: Annotated[
        Literal["no", "first", "last"], Ask(Message("Absorbs damage"), options=ABSORBS)
    ] = "no"
    absorbs_kind: DamageKind = ""

    @property
    def base(self) -> Amount:
        return self.maximum

    def own_rules(self, names: Names) -> list[Text]:
        most, starts = words(self.maximum, names), STARTS[self.starts]
        rules: list[Text] = [Message("Up to {most}, starting {starts}", most=most, starts=starts)]
        rules += [refill.describe(names) for refill in self.returns]
        if self.absorbs != "no" and self.absorbs_kind:
            rules.append(Message("Absorbs {kind} damage", kind=spoken(self.absorbs_kind)))
        elif self.absorbs != "no":
            rules.append(Message("Absorbs damage"))
        return rules


class Stat(Row):
    label: ClassVar = Message("A number set outright")
    sentence: ClassVar = Message("{value} {amount}")

    value: Annotated[Key, Ask(Message("Value"), options="values")]
    amount: Annotated[Score, Ask(Message("Number"))]

    def describe(self, names: Names) -> Text:
        return Message("{value} {amount}", value=names.label(self.value), amount=self.amount)


class Formula(Row):
    """A house rule that replaces one of the book's formulas."""

    label: ClassVar = Message("Another formula for a value")
    sentence: ClassVar = Message("{value} equals {amount}")

    value: Annotated[Key, Ask(Message("Value"), options="derived")]
    amount: Annotated[Amount, Ask(Message("Formula"), amount=Scope.STANDING)]

    def describe(self, names: Names) -> Text:
        value, amount = names.label(self.value), words(self.amount, names)
        return Message("{value} equals {amount}", value=value, amount=amount)


def _one_row_each(rows: tuple[Stat | Formula, ...]) -> tuple[Stat | Formula, ...]:
    """Refuse two rows for one value, since their order would then decide the result."""
    if len({row.value for row in rows}) < len(rows):
        raise Refusal(Message("Two rows are for the same value. Keep one of them."))
    return rows


class BaseHouseRules(Record):
    formulas: Annotated[
        tuple[Formula, ...],
        Field(max_length=10),
        AfterValidator(_one_row_each),
        Ask(Message("Formulas"), blank=Message("the book's")),
    ] = unwritten(())


SERVES = {"turn": Message("Takes a turn of its own"), "mount": Message("Is ridden")}


class BaseCompanion(Entry):
    """A stat block that a player owns. A mount's effects are its rider's; all else is its own."""

    kind: ClassVar = "companion"
    kind_name: ClassVar = Message("Companion")
    kind_plural: ClassVar = Message("Companions")
    lists: ClassVar = ()

    serves: Annotated[Literal["turn", "mount"], Ask(Message("In play it"), options=SERVES)] = "turn"
    scores: Annotated[
        tuple[Stat, ...],
        Field(max_length=60),
        AfterValidator(_one_row_each),
        Ask(Message("Numbers")),
    ] = ()
    holds: Annotated[
        tuple[Key, ...], Field(max_length=30), Ask(Message("It has"), entries="held")
    ] = ()

    @cached_property
    def for_rider(self) -> Self:
        return self.replace(actions=())

    @cached_property
    def for_itself(self) -> Self:
        return self.replace(effects=()) if self.serves == "mount" else self

    def own_rules(self, names: Names) -> list[Text]:
        rules = [row.describe(names) for row in self.scores]
        if self.holds:
            rules.append(Message("Has {entries}", entries=listed(map(names.name, self.holds))))
        if self.effects and self.serves == "mount":
            rules.append(Message("Its effects are its rider's"))
        return rules

    def facts(self) -> list[Text]:
        return [SERVES[self.serves]]
