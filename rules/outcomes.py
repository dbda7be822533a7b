"""What an action can do."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.amounts import names_in, words
from rules.costs import ResourceKey, Rolled
from rules.durations import Durations, lasting
from rules.effects import DamageKind
from rules.messages import Message, Text
from rules.records import Ask, Line, Names, Row, Scope
from rules.terms import spoken
from rules.whens import Comparison, ConditionKey

# The best result is a double 6, or every die a success. The worst is a double 1, or a critical
# or compound failure. Each is a success or a failure as well.
Result = Literal["success", "failure", "best", "worst", "always"]
RESULTS = {
    "success": Message("On a success"),
    "failure": Message("On a failure"),
    "best": Message("On an automatic or perfect success"),
    "worst": Message("On an automatic or critical failure"),
    "always": Message("Always"),
}
RECEIVERS = {"target": Message("whoever it aims at"), "self": Message("its user")}


class BaseOutcome(Row):
    """Where there is no roll, the result is a success."""

    on: Annotated[Result, Ask(Message("When"), options=RESULTS)] = "success"
    to: Annotated[Literal["target", "self"], Ask(Message("For"), options=RECEIVERS)] = "target"
    only_if: Annotated[Comparison | None, Ask(Message("Only if"), amount=Scope.DICE)] = None

    def describe(self, names: Names) -> Text:
        text = self.says(names)
        if self.to == "self":
            text = Message("{outcome} (its user)", outcome=text)
        if self.only_if:
            comparison = self.only_if.describe(names)
            text = Message("{outcome} if {comparison}", outcome=text, comparison=comparison)
        return text

    def says(self, names: Names) -> Text:
        raise NotImplementedError


class Damage(BaseOutcome):
    label: ClassVar = Message("Deal damage")
    sentence: ClassVar = Message("{on}, deal damage of {amount}")

    type: Literal["damage"] = "damage"
    amount: Rolled
    kind: DamageKind = ""

    def says(self, names: Names) -> Text:
        amount = words(self.amount, names)
        damage = (
            Message("{kind} damage", kind=spoken(self.kind)) if self.kind else Message("damage")
        )
        if names_in(self.amount):
            return Message("deals {damage} equal to {amount}", damage=damage, amount=amount)
        return Message("deals {amount} {damage}", amount=amount, damage=damage)


class Heal(BaseOutcome):
    label: ClassVar = Message("Heal damage")
    sentence: ClassVar = Message("{on}, heal {amount}")

    type: Literal["heal"] = "heal"
    amount: Rolled

    def says(self, names: Names) -> Text:
        amount = words(self.amount, names)
        if names_in(self.amount):
            return Message("heals as much as {amount}", amount=amount)
        return Message("heals {amount}", amount=amount)


class PutOn(BaseOutcome):
    label: ClassVar = Message("Put on a condition")
    sentence: ClassVar = Message("{on}, put on {entry}")

    type: Literal["put_on"] = "put_on"
    entry: ConditionKey
    lasts: Annotated[
        Durations, Ask(Message("Lasts"), amount=Scope.DICE, blank=Message("as long as usual"))
    ] = ()

    def says(self, names: Names) -> Text:
        name = names.name(self.entry)
        if self.lasts:
            return Message("puts on {entry} {lasts}", entry=name, lasts=lasting(self.lasts, names))
        return Message("puts on {entry}", entry=name)


class TakeOff(BaseOutcome):
    label: ClassVar = Message("Take off a condition")
    sentence: ClassVar = Message("{on}, take off {entry}")

    type: Literal["take_off"] = "take_off"
    entry: ConditionKey

    def says(self, names: Names) -> Text:
        return Message("takes off {entry}", entry=names.name(self.entry))


class Restore(BaseOutcome):
    label: ClassVar = Message("Raise a resource")
    sentence: ClassVar = Message("{on}, raise {resource} by {amount}")

    type: Literal["restore"] = "restore"
    resource: ResourceKey
    amount: Rolled

    def says(self, names: Names) -> Text:
        resource, amount = names.label(self.resource), words(self.amount, names)
        return Message("raises {resource} by {amount}", resource=resource, amount=amount)


class Drain(BaseOutcome):
    label: ClassVar = Message("Lower a resource")
    sentence: ClassVar = Message("{on}, lower {resource} by {amount}")

    type: Literal["drain"] = "drain"
    resource: ResourceKey
    amount: Rolled

    def says(self, names: Names) -> Text:
        resource, amount = names.label(self.resource), words(self.amount, names)
        return Message("lowers {resource} by {amount}", resource=resource, amount=amount)


class RollAgain(BaseOutcome):
    label: ClassVar = Message("Roll the last test again")
    sentence: ClassVar = Message("{on}, roll the last test again")

    type: Literal["roll_again"] = "roll_again"

    def says(self, names: Names) -> Text:
        return Message("rolls the last test again")


class Say(BaseOutcome):
    label: ClassVar = Message("Say a text")
    sentence: ClassVar = Message("{on}, say {text}")

    type: Literal["say"] = "say"
    text: Annotated[Line, Field(min_length=1), Ask(Message("Text"))]

    def says(self, names: Names) -> Text:
        return Message("says “{text}”", text=Message(self.text))


Outcome = Annotated[
    Damage | Heal | PutOn | TakeOff | Restore | Drain | RollAgain | Say, Field(discriminator="type")
]
