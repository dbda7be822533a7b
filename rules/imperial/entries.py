"""The kinds of entry in an Imperial library."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from rules.effects import Forbid, Grant, Modify, PoolMultiplier, Restrict, Waive
from rules.imperial.checks import Count, Difficulty
from rules.imperial.values import LABELS, POOLS, SKILLS
from rules.library import Entry
from rules.messages import Message, Plural, Refusal, Text
from rules.records import Ask, Key, Name
from rules.requirements import AtLeast, Confirmed, Has

MOST_ENERGY = 999

CHANGES = (Modify, PoolMultiplier, Grant, Forbid)
NEEDS = (AtLeast, Has, Confirmed)

Points = Annotated[int, Field(ge=0, le=100)]
Energy = Annotated[int, Field(ge=0, le=MOST_ENERGY)]


class Race(Entry):
    kind: ClassVar = "race"
    neutral: ClassVar = {"has_parent_spirit": False}
    kind_name: ClassVar = Message("Race")
    kind_plural: ClassVar = Message("Races")
    effect_types: ClassVar = (*CHANGES, Waive, Restrict)

    has_parent_spirit: Annotated[bool, Ask(Message("Takes the traits of a parent spirit"))] = False

    def facts(self) -> list[Text]:
        return [Message("Has a parent spirit")] if self.has_parent_spirit else []


class ParentSpirit(Entry):
    kind: ClassVar = "parent_spirit"
    kind_name: ClassVar = Message("Parent spirit")
    kind_plural: ClassVar = Message("Parent spirits")
    effect_types: ClassVar = (*CHANGES, Waive)


class Nationality(Entry):
    kind: ClassVar = "nationality"
    kind_name: ClassVar = Message("Nationality")
    kind_plural: ClassVar = Message("Nationalities")
    effect_types: ClassVar = (Modify, Grant)

    @model_validator(mode="after")
    def changes_only_skills(self) -> Self:
        if any(effect.value not in SKILLS for effect in self.effects_of(Modify)):
            raise Refusal(Message("A nationality changes skills, never attributes or pools."))
        return self


class Profession(Entry):
    """Written as it counts when primary. The house rules say how much it counts when secondary."""

    kind: ClassVar = "profession"
    kind_name: ClassVar = Message("Profession")
    kind_plural: ClassVar = Message("Professions")
    effect_types: ClassVar = (Modify, Grant, Waive)


class Hobby(Entry):
    kind: ClassVar = "hobby"
    kind_name: ClassVar = Message("Hobby")
    kind_plural: ClassVar = Message("Hobbies")
    effect_types: ClassVar = (Modify, Grant)


class Language(Entry):
    kind: ClassVar = "language"
    kind_name: ClassVar = Message("Language")
    kind_plural: ClassVar = Message("Languages")
    role: ClassVar = "picked"
    requirement_types: ClassVar = NEEDS


class Blessing(Entry):
    kind: ClassVar = "blessing"
    kind_name: ClassVar = Message("Blessing")
    kind_plural: ClassVar = Message("Blessings")
    role: ClassVar = "picked"
    requirement_types: ClassVar = NEEDS
    effect_types: ClassVar = CHANGES

    cost: Annotated[Points, Ask(Message("Cost in points"))] = 1

    def facts(self) -> list[Text]:
        return [Plural("Costs {n} point", "Costs {n} points", self.cost)]


class Bane(Entry):
    kind: ClassVar = "bane"
    kind_name: ClassVar = Message("Bane")
    kind_plural: ClassVar = Message("Banes")
    role: ClassVar = "picked"
    requirement_types: ClassVar = NEEDS
    effect_types: ClassVar = CHANGES

    points: Annotated[Points, Ask(Message("Points that it gives"))] = 1

    def facts(self) -> list[Text]:
        return [Plural("Gives {n} point", "Gives {n} points", self.points)]


class Spell(Entry):
    kind: ClassVar = "spell"
    kind_name: ClassVar = Message("Spell")
    kind_plural: ClassVar = Message("Spells")
    role: ClassVar = "picked"
    requirement_types: ClassVar = NEEDS

    pool: Annotated[Key, Field(min_length=1), Ask(Message("Cast from"), options="pools")] = "arcane"
    cost: Annotated[Energy, Ask(Message("Energy that it costs"))] = 1
    skill: Annotated[Key, Ask(Message("Check, if any"), options="tests")] = ""
    difficulty: Annotated[Difficulty, Ask(Message("The check's difficulty"))] = 4
    needed: Annotated[Count, Ask(Message("Successes needed"))] = 1
    drain: Annotated[Key, Ask(Message("Drain, if any"), options="scores")] = ""
    drain_amount: Annotated[Count, Ask(Message("Drains it by"))] = 1
    drain_lasts: Annotated[
        Name, Ask(Message("The drain lasts"), Message("Such as “until dawn”. The referee ends it."))
    ] = ""

    def facts(self) -> list[Text]:
        facts: list[Text] = [
            Message("{n} from the {pool}", n=self.cost, pool=POOLS[self.pool].name)
        ]
        if self.skill:
            check = Plural(
                "{skill} check at {difficulty}, {n} success",
                "{skill} check at {difficulty}, {n} successes",
                self.needed,
                skill=LABELS[self.skill],
                difficulty=self.difficulty,
            )
            facts.append(check)
        if self.drain:
            facts.append(
                Message("Drains {score} by {n}", score=LABELS[self.drain], n=self.drain_amount)
            )
        return facts
