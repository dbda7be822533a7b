"""What an action can roll: a test with two dice, or a check with a pool.

Success is always the actor's, even when it is the target who rolls.
"""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.amounts import Amount, words
from rules.messages import Message, Plural, Text
from rules.records import Ask, Key, Names, Row, Scope

Skill = Annotated[Key, Ask(Message("Skill"), options="tests")]
Tested = Annotated[Amount, Ask(Message("Added to the dice"), amount=Scope.STANDING)]
Difficulty = Annotated[Amount, Ask(Message("Difficulty"), amount=Scope.STANDING)]
Needed = Annotated[Amount, Ask(Message("Successes needed"), amount=Scope.STANDING)]
TargetValue = Annotated[Key, Ask(Message("The target's value"), options="values")]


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
