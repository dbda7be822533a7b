"""What an entry does for whoever holds it. Each kind describes itself; a system applies it."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.messages import Message, Text, any_of, sentences, signed
from rules.records import Amount, Ask, Key, Line, Name, Names, Record, Score
from rules.requirements import AtLeast, with_subject
from rules.terms import ELEMENTS, SENSES, SITUATIONS, WEAPON_KINDS, spoken

PickedEntry = Annotated[Key, Ask(Message("Entry"), entries="picked")]
THE_SUBJECT = Message("Empty means the subject that the player chose.")


class Modify(Record):
    label: ClassVar = Message("Raise or lower a value")

    type: Literal["modify"] = "modify"
    value: Annotated[Key, Ask(Message("Value"), options="values")]
    amount: Annotated[Amount, Ask(Message("By"))]
    wielding: Annotated[Name, Ask(Message("Only while wielding a"), suggest=WEAPON_KINDS)] = ""

    def describe(self, names: Names, subject: str = "") -> Text:
        change = Message(
            "{value} {amount}", value=names.label(self.value), amount=signed(self.amount)
        )
        if self.wielding:
            kind = spoken(self.wielding)
            return Message("{change} while wielding a {kind}", change=change, kind=kind)
        return change


class Invert(Record):
    label: ClassVar = Message("Invert tests")

    type: Literal["invert"] = "invert"
    situation: Annotated[Name, Ask(Message("Tests of"), THE_SUBJECT, suggest=SITUATIONS)] = ""

    def describe(self, names: Names, subject: str = "") -> Text:
        if situation := self.situation or subject:
            return Message("Inverts {situation} tests", situation=spoken(situation))
        return Message("Inverts tests of the chosen subject")


class InvertAttacks(Record):
    label: ClassVar = Message("Invert attacks")

    type: Literal["invert_attacks"] = "invert_attacks"
    unarmed: Annotated[bool, Ask(Message("Made without a weapon"))] = False
    weapon_kind: Annotated[
        Name, Ask(Message("Or with this kind of weapon"), THE_SUBJECT, suggest=WEAPON_KINDS)
    ] = ""

    def describe(self, names: Names, subject: str = "") -> Text:
        if self.unarmed:
            return Message("Inverts attacks made without a weapon")
        if kind := self.weapon_kind or subject:
            return Message("Inverts {kind} attacks", kind=spoken(kind))
        return Message("Inverts attacks with the chosen kind of weapon")


class Bonus(Record):
    label: ClassVar = Message("Bonus on some tests")

    type: Literal["bonus"] = "bonus"
    value: Annotated[Key, Ask(Message("Test"), options="tests")]
    amount: Annotated[Amount, Ask(Message("Bonus"))]
    situation: Annotated[Name, Ask(Message("About"), THE_SUBJECT, suggest=SITUATIONS)] = ""

    def describe(self, names: Names, subject: str = "") -> Text:
        bonus = Message(
            "{amount} on {value} tests", amount=signed(self.amount), value=names.label(self.value)
        )
        if situation := self.situation or subject:
            return Message("{bonus} about {situation}", bonus=bonus, situation=spoken(situation))
        return bonus


class IgnorePenalty(Record):
    label: ClassVar = Message("Ignore a penalty")

    type: Literal["ignore_penalty"] = "ignore_penalty"
    situation: Annotated[Name, Field(min_length=1), Ask(Message("For"), suggest=SITUATIONS)]

    def describe(self, names: Names, subject: str = "") -> Text:
        return Message("Ignores penalties for {situation}", situation=spoken(self.situation))


class Grant(Record):
    label: ClassVar = Message("Give an entry free")

    type: Literal["grant"] = "grant"
    entry: PickedEntry
    subject: Annotated[Name, Ask(Message("Subject"), suggest=SENSES | ELEMENTS)] = ""

    def describe(self, names: Names, subject: str = "") -> Text:
        return Message("{name} free", name=with_subject(names.name(self.entry), self.subject))


class Waive(Record):
    label: ClassVar = Message("Ignore an entry's dependencies")

    type: Literal["waive"] = "waive"
    entry: PickedEntry

    def describe(self, names: Names, subject: str = "") -> Text:
        return Message("Ignores the dependencies of {name}", name=names.name(self.entry))


class Forbid(Record):
    label: ClassVar = Message("Never allow an entry")

    type: Literal["forbid"] = "forbid"
    entry: PickedEntry

    def describe(self, names: Names, subject: str = "") -> Text:
        return Message("Never {name}", name=names.name(self.entry))


class Restrict(Record):
    label: ClassVar = Message("Make an entry harder to take")

    type: Literal["restrict"] = "restrict"
    entry: PickedEntry
    value: Annotated[Key, Ask(Message("Score"), options="scores")]
    amount: Annotated[Score, Ask(Message("At least"))]

    @property
    def requirement(self) -> AtLeast:
        return AtLeast(value=self.value, amount=self.amount)

    def describe(self, names: Names, subject: str = "") -> Text:
        name, value = names.name(self.entry), names.label(self.value)
        return Message("{name} needs {value} {amount}", name=name, value=value, amount=self.amount)


OUTCOMES = {
    "text": Message("What the text says"),
    "heal": Message("Heal by the margin"),
    "halve": Message("Halve the damage"),
}
Tested = Annotated[tuple[Key, ...], Field(max_length=5)]


class Action(Record):
    """A test at a tap. With `against`, somebody else rolls it, against the holder's value."""

    label: ClassVar = Message("A test at a tap")

    type: Literal["action"] = "action"
    values: Annotated[
        Tested, Field(min_length=1), Ask(Message("Test the highest of"), options="tests")
    ]
    difficulty: Annotated[Score, Ask(Message("Difficulty"))] = 0
    against: Annotated[
        Tested, Ask(Message("Or another rolls, against the holder's highest of"), options="tests")
    ] = ()
    outcome: Annotated[
        Literal["text", "heal", "halve"], Ask(Message("On a success"), options=OUTCOMES)
    ] = "text"
    text: Annotated[Line, Ask(Message("Text"))] = ""
    secret: Annotated[bool, Ask(Message("The referee rolls it in secret"))] = False

    def describe(self, names: Names, subject: str = "") -> Text:
        tested = any_of([names.label(value) for value in self.values])
        if self.against:
            held = any_of([names.label(value) for value in self.against])
            test = Message("Another's {value} test against your {held}", value=tested, held=held)
        else:
            test = Message("{value} test at {n}", value=tested, n=self.difficulty)
        outcome = {
            "heal": Message("heals by the margin"),
            "halve": Message("halves the damage"),
            "text": Message(self.text),
        }[self.outcome]
        if outcome.text:
            test = Message("{test}: {outcome}", test=test, outcome=outcome)
        return sentences([test, Message("The referee rolls it in secret")]) if self.secret else test


class CounterOnHit(Record):
    label: ClassVar = Message("Counter on a hit")

    type: Literal["counter_on_hit"] = "counter_on_hit"

    def describe(self, names: Names, subject: str = "") -> Text:
        return Message("While ready to counter, also counters close unarmed attacks that hit")


VICTIMS = {"target": Message("Whoever it hits"), "user": Message("Whoever has it equipped")}


class Inflict(Record):
    label: ClassVar = Message("Inflict a condition")

    type: Literal["inflict"] = "inflict"
    entry: Annotated[Key, Ask(Message("Condition"), entries="condition")]
    on: Annotated[Literal["target", "user"], Ask(Message("On"), options=VICTIMS)] = "target"

    def describe(self, names: Names, subject: str = "") -> Text:
        if self.on == "user":
            return Message("Its user is {condition}", condition=names.name(self.entry))
        return Message("Inflicts {condition}", condition=names.name(self.entry))


class PoolMultiplier(Record):
    """Replaces a pool's usual multiplier. At 0 there is no pool, whatever the bonuses."""

    label: ClassVar = Message("Set a pool's multiplier")

    type: Literal["pool_multiplier"] = "pool_multiplier"
    pool: Annotated[Key, Ask(Message("Pool"), options="pools")]
    multiplier: Annotated[
        int, Field(ge=0, le=20), Ask(Message("Multiplier"), Message("0 means no pool at all."))
    ]

    def describe(self, names: Names, subject: str = "") -> Text:
        pool = names.label(self.pool)
        if self.multiplier:
            return Message("{pool} multiplier {n}", pool=pool, n=self.multiplier)
        return Message("No {pool}", pool=pool)


AnyEffect = (
    Modify
    | Invert
    | InvertAttacks
    | Bonus
    | IgnorePenalty
    | Grant
    | Waive
    | Forbid
    | Restrict
    | Action
    | CounterOnHit
    | Inflict
    | PoolMultiplier
)
Effect = Annotated[AnyEffect, Field(discriminator="type")]
