"""An action as it is written: what it takes, costs, aims at, rolls and does."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.amounts import Amount, as_term, names_in, words
from rules.durations import Durations, Time, lasting
from rules.effects import DamageKind
from rules.messages import Message, Plural, Text, all_of, listed, sentences
from rules.records import Ask, Key, Line, Name, Names, Row, Scope
from rules.terms import spoken
from rules.whens import Comparison, ConditionKey

# Before its roll, only a trigger has a margin and damage dealt: those of whatever set it off.
AIMED = Scope.TARGET | Scope.MARGIN | Scope.DEALT

ResourceKey = Annotated[Key, Ask(Message("Resource"), options="resources")]
Skill = Annotated[Key, Ask(Message("Skill"), options="tests")]
Price = Annotated[Amount, Ask(Message("Amount"), amount=Scope.STANDING)]
Rolled = Annotated[Amount, Ask(Message("Amount"), amount=Scope.DICE)]
Tested = Annotated[Amount, Ask(Message("Added to the dice"), amount=Scope.STANDING)]
Difficulty = Annotated[Amount, Ask(Message("Difficulty"), amount=Scope.STANDING)]
Needed = Annotated[Amount, Ask(Message("Successes needed"), amount=Scope.STANDING)]
TargetValue = Annotated[Key, Ask(Message("The target's value"), options="values")]


# Triggers

Event = Literal["hit", "miss", "was_hit", "hurt", "turn", "fight", "rest", "faint"]
EVENTS = {
    "hit": Message("On a hit"),
    "miss": Message("On a miss"),
    "was_hit": Message("On being hit"),
    "hurt": Message("On being hurt"),
    "turn": Message("At the start of a turn"),
    "fight": Message("At the start of a fight"),
    "rest": Message("On a rest"),
    "faint": Message("On fainting"),
}
WAYS = {"any": Message("changes"), "down": Message("falls"), "up": Message("rises")}
TICKS = {
    "turn": Message("turn"),
    "minute": Message("minute"),
    "hour": Message("hour"),
    "day": Message("day"),
}


class On(Row):
    label: ClassVar = Message("When something happens")
    sentence: ClassVar = Message("{event}")

    type: Literal["on"] = "on"
    event: Annotated[Event, Ask(Message("When"), options=EVENTS)] = "hit"

    def describe(self, names: Names) -> Text:
        return EVENTS[self.event]


class OnChange(Row):
    label: ClassVar = Message("As a resource changes")
    sentence: ClassVar = Message("As {resource} {way}")

    type: Literal["on_change"] = "on_change"
    resource: ResourceKey
    way: Annotated[Literal["any", "down", "up"], Ask(Message("How"), options=WAYS)] = "any"

    def describe(self, names: Names) -> Text:
        resource = names.label(self.resource)
        return Message("As {resource} {way}", resource=resource, way=WAYS[self.way])


class Every(Row):
    """A condition's tick."""

    label: ClassVar = Message("Each turn, minute, hour or day")
    sentence: ClassVar = Message("Each {period}")
    only_for: ClassVar = "condition"

    type: Literal["every"] = "every"
    period: Annotated[
        Literal["turn", "minute", "hour", "day"], Ask(Message("Each"), options=TICKS)
    ] = "turn"

    def describe(self, names: Names) -> Text:
        return Message("Each {period}", period=TICKS[self.period])


class OnEnding(Row):
    label: ClassVar = Message("As it ends")
    sentence: ClassVar = label
    only_for: ClassVar = "condition"

    type: Literal["on_ending"] = "on_ending"


Trigger = Annotated[On | OnChange | Every | OnEnding, Field(discriminator="type")]


# Costs

Period = Literal["fight", "rest", "session"]
PERIODS = {"fight": Message("fight"), "rest": Message("rest"), "session": Message("session")}
ITSELF = Message("the item itself")


class Spend(Row):
    label: ClassVar = Message("Some of a resource")
    sentence: ClassVar = Message("{amount} {resource}")

    type: Literal["spend"] = "spend"
    amount: Price = 1
    resource: ResourceKey

    def describe(self, names: Names) -> Text:
        amount, resource = words(self.amount, names), names.label(self.resource)
        return Message("{amount} {resource}", amount=amount, resource=resource)


class UseUp(Row):
    label: ClassVar = Message("An item, which is used up")
    sentence: ClassVar = Message("{amount} × {entry}")

    type: Literal["use_up"] = "use_up"
    amount: Price = 1
    entry: Annotated[Key, Ask(Message("Item"), entries="gear", blank=ITSELF)] = ""

    def describe(self, names: Names) -> Text:
        item = names.name(self.entry) if self.entry else ITSELF
        if self.amount == 1 and not self.entry:
            return item
        return Message("{amount} × {entry}", amount=as_term(self.amount, names), entry=item)


class Suffer(Row):
    label: ClassVar = Message("Damage to its user")
    sentence: ClassVar = Message("{amount} damage")

    type: Literal["suffer"] = "suffer"
    amount: Rolled

    def describe(self, names: Names) -> Text:
        return Message("{amount} damage", amount=words(self.amount, names))


class Uses(Row):
    label: ClassVar = Message("One of a few uses")
    sentence: ClassVar = Message("one of {amount} uses each {per}")

    type: Literal["uses"] = "uses"
    amount: Annotated[Amount, Ask(Message("Uses"), amount=Scope.STANDING)] = 1
    per: Annotated[Period, Ask(Message("Each"), options=PERIODS)] = "session"

    def describe(self, names: Names) -> Text:
        per = PERIODS[self.per]
        if self.amount == 1:
            return Message("its one use each {per}", per=per)
        return Message("one of {amount} uses each {per}", amount=words(self.amount, names), per=per)


Cost = Annotated[Spend | UseUp | Suffer | Uses, Field(discriminator="type")]
Costs = Annotated[
    tuple[Cost, ...], Field(max_length=6), Ask(Message("Costs"), blank=Message("nothing"))
]


def costing(costs: tuple[Cost, ...], names: Names) -> Text:
    return all_of([cost.describe(names) for cost in costs])


# Rolls. Success is always the actor's. Tests are rolled with two dice, and checks with a pool.


class Test(Row):
    __test__ = False  # pytest would collect it, wherever it is imported

    label: ClassVar = Message("A test against a number")
    sentence: ClassVar = Message("Test {value} at {difficulty}")

    type: Literal["test"] = "test"
    value: Tested
    difficulty: Difficulty

    def describe(self, names: Names) -> Text:
        value, difficulty = words(self.value, names), words(self.difficulty, names)
        return Message("Test {value} at {difficulty}", value=value, difficulty=difficulty)


class Against(Row):
    label: ClassVar = Message("Against a target's value, as an attack")
    sentence: ClassVar = Message("Roll {value} against their {theirs}")

    type: Literal["against"] = "against"
    value: Tested
    theirs: TargetValue = "defense"

    def describe(self, names: Names) -> Text:
        value, theirs = words(self.value, names), names.label(self.theirs)
        return Message("Roll {value} against their {theirs}", value=value, theirs=theirs)


class Opposed(Row):
    """`theirs` is worked out by the target, from the target's own values."""

    label: ClassVar = Message("Both sides roll")
    sentence: ClassVar = Message("Roll {value}, and they roll their {theirs}")

    type: Literal["opposed"] = "opposed"
    value: Tested
    theirs: Annotated[Amount, Ask(Message("Added to their dice"), amount=Scope.STANDING)]

    def describe(self, names: Names) -> Text:
        value, theirs = words(self.value, names), words(self.theirs, names)
        return Message("Roll {value}, and they roll their {theirs}", value=value, theirs=theirs)


class Resisted(Row):
    """`theirs` is worked out by the target, and `difficulty` by the actor."""

    label: ClassVar = Message("The target tests to resist")
    sentence: ClassVar = Message("They test {theirs} at {difficulty} to resist")

    type: Literal["resisted"] = "resisted"
    theirs: Annotated[Amount, Ask(Message("Added to their dice"), amount=Scope.STANDING)]
    difficulty: Difficulty

    def describe(self, names: Names) -> Text:
        return Message(
            "They test {theirs} at {difficulty} to resist",
            theirs=words(self.theirs, names),
            difficulty=words(self.difficulty, names),
        )


def _needing(check: Text, needed: Amount, names: Names) -> Message:
    if isinstance(needed, int):
        return Plural(
            "{check}, needing {n} success", "{check}, needing {n} successes", needed, check=check
        )
    return Message("{check}, needing {needed} successes", check=check, needed=words(needed, names))


class Check(Row):
    label: ClassVar = Message("A check against a number")
    sentence: ClassVar = Message("Check {skill} at {difficulty}, needing {needed}")

    type: Literal["check"] = "check"
    skill: Skill
    difficulty: Difficulty = 4
    needed: Needed = 1

    def describe(self, names: Names) -> Text:
        skill, difficulty = names.label(self.skill), words(self.difficulty, names)
        check = Message("Check {skill} at {difficulty}", skill=skill, difficulty=difficulty)
        return _needing(check, self.needed, names)


class CheckAgainst(Row):
    """The target's value is the difficulty."""

    label: ClassVar = Message("Against a target's value, as an attack")
    sentence: ClassVar = Message("Check {skill} against their {theirs}, needing {needed}")

    type: Literal["check_against"] = "check_against"
    skill: Skill
    theirs: TargetValue
    needed: Needed = 1

    def describe(self, names: Names) -> Text:
        skill, theirs = names.label(self.skill), names.label(self.theirs)
        check = Message("Check {skill} against their {theirs}", skill=skill, theirs=theirs)
        return _needing(check, self.needed, names)


class OpposedCheck(Row):
    """The actor needs more successes than the target."""

    label: ClassVar = Message("Both sides roll")
    sentence: ClassVar = Message("Check {skill}, and they check {theirs}, both at {difficulty}")

    type: Literal["opposed_check"] = "opposed_check"
    skill: Skill
    theirs: Annotated[Key, Ask(Message("Their skill"), options="tests")]
    difficulty: Difficulty = 4

    def describe(self, names: Names) -> Text:
        return Message(
            "Check {skill}, and they check {theirs}, both at {difficulty}",
            skill=names.label(self.skill),
            theirs=names.label(self.theirs),
            difficulty=words(self.difficulty, names),
        )


class ResistedCheck(Row):
    label: ClassVar = Message("The target checks to resist")
    sentence: ClassVar = Message("They check {theirs} at {difficulty} to resist, needing {needed}")

    type: Literal["resisted_check"] = "resisted_check"
    theirs: Annotated[Key, Ask(Message("Their skill"), options="tests")]
    difficulty: Difficulty = 4
    needed: Needed = 1

    def describe(self, names: Names) -> Text:
        check = Message(
            "They check {theirs} at {difficulty} to resist",
            theirs=names.label(self.theirs),
            difficulty=words(self.difficulty, names),
        )
        return _needing(check, self.needed, names)


TESTS = (Test, Against, Opposed, Resisted)
CHECKS = (Check, CheckAgainst, OpposedCheck, ResistedCheck)
Roll = Annotated[
    Test | Against | Opposed | Resisted | Check | CheckAgainst | OpposedCheck | ResistedCheck,
    Field(discriminator="type"),
]


# Outcomes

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


# The whole

TAKES = {
    "turn": Message("the turn"),
    "attack": Message("one of the turn's attacks"),
    "nothing": Message("no time"),
}
Aim = Literal["self", "one", "several", "allies", "foes"]
AIMS = {
    "self": Message("its user"),
    "one": Message("one target"),
    "several": Message("several targets"),
    "allies": Message("all allies"),
    "foes": Message("all foes"),
}


class Action(Row):
    """Used at will or, with a `trigger`, set off. A trigger's one target is the other party."""

    label: ClassVar = Message("An action")
    sentence: ClassVar = Message("Takes {takes} and costs {costs}. Aim at {aim}. {roll} {outcomes}")

    name: Annotated[Name, Ask(Message("Name"), Message("Empty means the entry's name."))] = ""
    trigger: Annotated[Trigger | None, Ask(Message("Set off"), blank=Message("by its user"))] = None
    takes: Annotated[Literal["turn", "attack", "nothing"], Ask(Message("Takes"), options=TAKES)] = (
        "turn"
    )
    time: Annotated[Time | None, Ask(Message("Outside a fight, it goes on"))] = None
    costs: Costs = ()
    aim: Annotated[Aim, Ask(Message("Aims at"), options=AIMS)] = "self"
    roll: Annotated[Roll | None, Ask(Message("Rolls"), amount=AIMED, blank=Message("No roll"))] = (
        None
    )
    only_if: Annotated[Comparison | None, Ask(Message("Only if"), amount=AIMED)] = None
    outcomes: Annotated[
        tuple[Outcome, ...], Field(min_length=1, max_length=10), Ask(Message("Does"), amount=AIMED)
    ]

    def describe(self, names: Names) -> Text:
        parts: list[Text] = []
        if self.trigger is None and self.takes != "turn":
            parts.append(Message("Takes {takes}", takes=TAKES[self.takes]))
        if self.trigger is None and self.time:
            parts.append(Message("Outside a fight, takes {time}", time=self.time.length(names)))
        if self.only_if:
            parts.append(Message("Only if {comparison}", comparison=self.only_if.describe(names)))
        if self.costs:
            parts.append(Message("Costs {costs}", costs=costing(self.costs, names)))
        if self.aim == "one" and self.trigger:
            parts.append(Message("Aims at the other party"))
        elif self.aim != "self":
            parts.append(Message("Aims at {aim}", aim=AIMS[self.aim]))
        if self.roll:
            parts.append(self.roll.describe(names))
        text = sentences([*parts, *self._results(names)])
        certain = all(each.on in ("success", "always") for each in self.outcomes)
        if self.trigger and certain and not parts:
            does = self._does("success", "always", names=names)
            text = Message("{when}, it {does}", when=self.trigger.describe(names), does=does)
        elif self.trigger:
            text = Message("{name}: {rule}", name=self.trigger.describe(names), rule=text)
        return Message("{name}: {rule}", name=Message(self.name), rule=text) if self.name else text

    def _does(self, *results: str, names: Names) -> Text:
        return listed(each.describe(names) for each in self.outcomes if each.on in results)

    def _results(self, names: Names) -> list[Text]:
        found: list[Text] = []
        for result, when in RESULTS.items():
            if does := self._does(result, names=names):
                certain = result == "always" or (result == "success" and not self.roll)
                found.append(
                    Message("It {does}", does=does)
                    if certain
                    else Message("{when}, it {does}", when=when, does=does)
                )
        return found
