"""What an entry does for as long as it is held. Each kind describes itself; a bearer applies it."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.amounts import OUT_OF_SCOPE, Amount, as_change, as_term, reads, scope_of, words
from rules.messages import Message, Refusal, Text, all_of, any_of, sentences
from rules.records import Ask, Key, Line, Name, Names, Row, Scope, Score, unwritten
from rules.requirements import AtLeast, with_subject
from rules.terms import ELEMENTS, SENSES, SITUATIONS, WEAPON_KINDS, spoken
from rules.whens import Comparison, ConditionKey, During, When, as_clause

PickedEntry = Annotated[Key, Ask(Message("Entry"), entries="picked")]
DamageKind = Annotated[
    Name, Ask(Message("Kind of damage"), suggest=ELEMENTS, blank=Message("any kind"))
]
THE_SUBJECT = Message("Empty means the subject that the player chose.")

How = Literal["set", "add", "multiply", "at_least", "at_most"]  # in the order that they apply
HOWS = {
    "add": Message("changes by"),
    "set": Message("is set to"),
    "multiply": Message("is multiplied by"),
    "at_least": Message("stays at least"),
    "at_most": Message("stays at most"),
}


class BaseEffect(Row):
    def describe(self, names: Names, subject: str = "") -> Text:
        """`subject` is the one that the holder took the entry in."""
        return self.says(names, subject)

    def says(self, names: Names, subject: str) -> Text:
        return self.sentence


class Conditional(BaseEffect):
    """An effect that can be limited to some moments."""

    when: Annotated[
        tuple[When, ...], Field(max_length=4), Ask(Message("When"), blank=Message("always"))
    ] = unwritten(())

    def describe(self, names: Names, subject: str = "") -> Text:
        effect = self.says(names, subject)
        if not self.when:
            return effect
        clauses = all_of([as_clause(each, names) for each in self.when])
        return Message("{effect} {when}", effect=effect, when=clauses)

    @cached_property
    def reads(self) -> tuple[str, ...]:
        """The keys of the values and conditions that must be worked out before it."""
        compared = (key for w in self.when if isinstance(w, Comparison) for key in w.reads)
        during = (w.entry for w in self.when if isinstance(w, During))
        return (*reads(getattr(self, "amount", 0)), *compared, *during)


class Change(Conditional):
    """Sets, adds to, multiplies or limits a number."""

    how: Annotated[How, Ask(Message("How"), options=HOWS)] = unwritten("add")
    amount: Annotated[Amount, Ask(Message("By"), amount=Scope.SHARES)]

    @model_validator(mode="after")
    def only_a_multiplier_is_a_share(self) -> Self:
        if self.how != "multiply" and Scope.SHARES in scope_of(self.amount):
            reason = OUT_OF_SCOPE[Scope.SHARES]
            raise Refusal(Message("Except in a multiplier, {reason}.", reason=reason), "amount")
        return self

    def changing(self, what: Text, names: Names) -> Text:
        if self.how == "add":
            return Message("{value} {amount}", value=what, amount=as_change(self.amount, names))
        if self.how == "multiply":
            return Message("{value} × {amount}", value=what, amount=as_term(self.amount, names))
        amount = words(self.amount, names)
        if self.how == "set":
            return Message("{value} set to {amount}", value=what, amount=amount)
        if self.how == "at_least":
            return Message("{value} at least {amount}", value=what, amount=amount)
        return Message("{value} at most {amount}", value=what, amount=amount)


class Modify(Change):
    """On a resource, it changes the maximum."""

    label: ClassVar = Message("Raise or lower a value")
    sentence: ClassVar = Message("{value} {how} {amount}")

    type: Literal["modify"] = "modify"
    value: Annotated[Key, Ask(Message("Value"), options="values")]

    @property
    def plain(self) -> int:
        """What it adds whoever holds it, and whenever; 0 if that depends."""
        fixed = self.how == "add" and not self.when
        return self.amount if fixed and isinstance(self.amount, int) else 0

    def says(self, names: Names, subject: str) -> Text:
        return self.changing(names.label(self.value), names)


SIDES = {"dealt": Message("Damage dealt"), "taken": Message("Damage taken")}


class ChangeDamage(Change):
    label: ClassVar = Message("Change damage dealt or taken")
    sentence: ClassVar = Message("{side} of {kind} {how} {amount}")

    type: Literal["change_damage"] = "change_damage"
    side: Annotated[Literal["dealt", "taken"], Ask(Message("Which"), options=SIDES)] = "dealt"
    kind: DamageKind = ""
    hits_only: Annotated[bool, Ask(Message("For hits only"))] = False

    def says(self, names: Names, subject: str) -> Text:
        what = SIDES[self.side]
        if self.hits_only:
            what = Message("{damage} from hits", damage=what)
        if self.kind:
            what = Message("{damage} ({kind})", damage=what, kind=spoken(self.kind))
        return self.changing(what, names)


class Bonus(Conditional):
    label: ClassVar = Message("Bonus on some tests")
    sentence: ClassVar = Message("{amount} on tests of {value}")

    type: Literal["bonus"] = "bonus"
    value: Annotated[Key, Ask(Message("Test"), options="tests", blank=Message("every kind"))] = ""
    amount: Annotated[Amount, Ask(Message("Bonus"), amount=Scope.STANDING)]
    situation: Annotated[Name, Ask(Message("About"), THE_SUBJECT, suggest=SITUATIONS)] = ""

    def says(self, names: Names, subject: str) -> Text:
        amount = as_change(self.amount, names)
        bonus = Message("{amount} on all tests", amount=amount)
        if self.value:
            value = names.label(self.value)
            bonus = Message("{amount} on {value} tests", amount=amount, value=value)
        if situation := self.situation or subject:
            return Message("{bonus} about {situation}", bonus=bonus, situation=spoken(situation))
        return bonus


PARTS = {"dice": Message("Dice"), "rank": Message("Rank"), "difficulty": Message("Difficulty")}


class ChangeCheck(Conditional):
    label: ClassVar = Message("Change the dice, rank or difficulty of checks")
    sentence: ClassVar = Message("{part} {amount} on {skill}")

    type: Literal["change_check"] = "change_check"
    part: Annotated[Literal["dice", "rank", "difficulty"], Ask(Message("Which"), options=PARTS)] = (
        "dice"
    )
    amount: Annotated[Amount, Ask(Message("By"), amount=Scope.STANDING)]
    skill: Annotated[Key, Ask(Message("Skill"), options="tests", blank=Message("all skills"))] = ""

    def says(self, names: Names, subject: str) -> Text:
        return Message(
            "{part} {amount} on {skill}",
            part=PARTS[self.part],
            amount=as_change(self.amount, names),
            skill=names.label(self.skill) if self.skill else Message("all skills"),
        )


def _good_at(what: Text) -> Message:
    return Message("Good at {what}: read the higher die first", what=what)


class Invert(Conditional):
    label: ClassVar = Message("Be good at some tests (invert them)")
    sentence: ClassVar = Message("Good at {situation}: read the higher die first")

    type: Literal["invert"] = "invert"
    situation: Annotated[
        Name,
        Ask(
            Message("Tests of"),
            THE_SUBJECT,
            suggest=SITUATIONS,
            blank=Message("the chosen subject"),
        ),
    ] = ""

    def says(self, names: Names, subject: str) -> Text:
        return _good_at(spoken(self.situation or subject) or Message("the chosen subject"))


class InvertAttacks(Conditional):
    label: ClassVar = Message("Be good at some attacks (invert them)")
    sentence: ClassVar = Message("Good at {weapon_kind} attacks: read the higher die first")

    type: Literal["invert_attacks"] = "invert_attacks"
    unarmed: Annotated[bool, Ask(Message("Made without a weapon"))] = False
    weapon_kind: Annotated[
        Name, Ask(Message("Or with this kind of weapon"), THE_SUBJECT, suggest=WEAPON_KINDS)
    ] = ""

    def says(self, names: Names, subject: str) -> Text:
        if self.unarmed:
            return _good_at(Message("attacks without a weapon"))
        if kind := self.weapon_kind or subject:
            return _good_at(Message("{kind} attacks", kind=spoken(kind)))
        return _good_at(Message("attacks with the chosen kind of weapon"))


class IgnorePenalty(Conditional):
    label: ClassVar = Message("Ignore a penalty")
    sentence: ClassVar = Message("Ignores penalties for {situation}")

    type: Literal["ignore_penalty"] = "ignore_penalty"
    situation: Annotated[Name, Field(min_length=1), Ask(Message("For"), suggest=SITUATIONS)]

    def says(self, names: Names, subject: str) -> Text:
        return Message("Ignores penalties for {situation}", situation=spoken(self.situation))


class CounterOnHit(Conditional):
    label: ClassVar = Message("Counter on a hit")
    sentence: ClassVar = Message(
        "While ready to counter, also counters close unarmed attacks that hit"
    )

    type: Literal["counter_on_hit"] = "counter_on_hit"


Barred = Literal["act", "be_healed", "faint"]
BARRED = {"act": Message("act"), "be_healed": Message("be healed"), "faint": Message("faint")}


class Cannot(Conditional):
    label: ClassVar = Message("Cannot do something")
    sentence: ClassVar = Message("Cannot {what}")

    type: Literal["cannot"] = "cannot"
    what: Annotated[Barred, Ask(Message("Cannot"), options=BARRED)] = "act"

    def says(self, names: Names, subject: str) -> Text:
        return Message("Cannot {what}", what=BARRED[self.what])


class CannotUse(Conditional):
    label: ClassVar = Message("Cannot use a kind of weapon")
    sentence: ClassVar = Message("Cannot use weapons of {weapon_kind}")

    type: Literal["cannot_use"] = "cannot_use"
    weapon_kind: Annotated[
        Name, Ask(Message("Kind of weapon"), suggest=WEAPON_KINDS, blank=Message("any kind"))
    ] = ""

    def says(self, names: Names, subject: str) -> Text:
        if not self.weapon_kind:
            return Message("Cannot use any weapon")
        return Message("Cannot use a {kind}", kind=spoken(self.weapon_kind))


class Immune(Conditional):
    label: ClassVar = Message("Cannot take a condition")
    sentence: ClassVar = Message("Immune to {entry}")

    type: Literal["immune"] = "immune"
    entry: ConditionKey

    def says(self, names: Names, subject: str) -> Text:
        return Message("Immune to {entry}", entry=names.name(self.entry))


class Grant(BaseEffect):
    label: ClassVar = Message("Give an entry free")
    sentence: ClassVar = Message("Has {entry} for free")

    type: Literal["grant"] = "grant"
    entry: PickedEntry
    subject: Annotated[Name, Ask(Message("Subject"), suggest=SENSES | ELEMENTS)] = ""

    def says(self, names: Names, subject: str) -> Text:
        name = with_subject(names.name(self.entry), self.subject)
        return Message("Has {entry} for free", entry=name)


class Waive(BaseEffect):
    label: ClassVar = Message("Allow an entry without what it needs")
    sentence: ClassVar = Message("Can take {entry} without what it needs")

    type: Literal["waive"] = "waive"
    entry: PickedEntry

    def says(self, names: Names, subject: str) -> Text:
        return Message("Can take {entry} without what it needs", entry=names.name(self.entry))


class Forbid(BaseEffect):
    label: ClassVar = Message("Never allow an entry")
    sentence: ClassVar = Message("Can never take {entry}")

    type: Literal["forbid"] = "forbid"
    entry: PickedEntry

    def says(self, names: Names, subject: str) -> Text:
        return Message("Can never take {entry}", entry=names.name(self.entry))


class Restrict(BaseEffect):
    label: ClassVar = Message("Make an entry harder to take")
    sentence: ClassVar = Message("{entry} needs {value} of at least {amount}")

    type: Literal["restrict"] = "restrict"
    entry: PickedEntry
    value: Annotated[Key, Ask(Message("Score"), options="scores")]
    amount: Annotated[Score, Ask(Message("At least"))]

    @property
    def requirement(self) -> AtLeast:
        return AtLeast(value=self.value, amount=self.amount)

    def says(self, names: Names, subject: str) -> Text:
        name, value = names.name(self.entry), names.label(self.value)
        return Message("{name} needs {value} {amount}", name=name, value=value, amount=self.amount)


OUTCOMES = {
    "text": Message("What the text says"),
    "heal": Message("Heal by the margin"),
    "halve": Message("Halve the damage"),
}
Tested = Annotated[tuple[Key, ...], Field(max_length=5)]


class QuickTest(BaseEffect):
    """A test at a tap. With `against`, somebody else rolls it, against the holder's value."""

    label: ClassVar = Message("A test at a tap")
    sentence: ClassVar = Message("Test {values} at {difficulty}: {outcome} {text}")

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

    def says(self, names: Names, subject: str) -> Text:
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


VICTIMS = {"target": Message("Whoever it hits"), "user": Message("Whoever has it equipped")}


class Inflict(BaseEffect):
    label: ClassVar = Message("Inflict a condition")
    sentence: ClassVar = Message("{on} gets {entry}")

    type: Literal["inflict"] = "inflict"
    entry: ConditionKey
    on: Annotated[Literal["target", "user"], Ask(Message("On"), options=VICTIMS)] = "target"

    def says(self, names: Names, subject: str) -> Text:
        if self.on == "user":
            return Message("Its user is {condition}", condition=names.name(self.entry))
        return Message("Inflicts {condition}", condition=names.name(self.entry))


class PoolMultiplier(BaseEffect):
    """Replaces a pool's usual multiplier. At 0 there is no pool, whatever the bonuses."""

    label: ClassVar = Message("Set a pool's multiplier")
    sentence: ClassVar = Message("{pool} has the multiplier {multiplier}")

    type: Literal["pool_multiplier"] = "pool_multiplier"
    pool: Annotated[Key, Ask(Message("Pool"), options="pools")]
    multiplier: Annotated[
        int, Field(ge=0, le=20), Ask(Message("Multiplier"), Message("0 means no pool at all."))
    ]

    def says(self, names: Names, subject: str) -> Text:
        pool = names.label(self.pool)
        if self.multiplier:
            return Message("{pool} multiplier {n}", pool=pool, n=self.multiplier)
        return Message("No {pool}", pool=pool)


AnyEffect = (
    Modify
    | ChangeDamage
    | Bonus
    | ChangeCheck
    | Invert
    | InvertAttacks
    | IgnorePenalty
    | CounterOnHit
    | Cannot
    | CannotUse
    | Immune
    | Grant
    | Waive
    | Forbid
    | Restrict
    | QuickTest
    | Inflict
    | PoolMultiplier
)
Effect = Annotated[AnyEffect, Field(discriminator="type")]
