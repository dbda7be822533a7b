"""The kinds of entry in an Imperial library."""

from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from rules import effects, kinds
from rules.actions import Action
from rules.costs import Spend
from rules.effects import Forbid, Grant, Modify, PoolMultiplier, Restrict, Waive
from rules.gear import BaseArmour, BaseConsumable, Equipment
from rules.imperial.checks import Count, Difficulty
from rules.imperial.values import ATTRIBUTES, LABELS, POOLS, ROLLED, SKILLS
from rules.indexes import Book
from rules.library import Entry, Everyone
from rules.messages import Message, Plural, Refusal, Text
from rules.records import Ask, Key, Name, unwritten
from rules.requirements import AtLeast, Confirmed, Has
from rules.rolls import Check

MOST_ENERGY = 999

IN_PLAY = (
    Modify,
    effects.ChangeCheck,
    effects.ChangeDamage,
    effects.Cannot,
    effects.CannotUse,
    effects.Immune,
)
CHANGES = (*IN_PLAY, PoolMultiplier, Grant, Forbid)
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
        if any(effect.value in (*ATTRIBUTES, *POOLS) for effect in self.effects_of(Modify)):
            raise Refusal(Message("A nationality changes skills, never attributes or pools."))
        return self


class Profession(Entry):
    """Written as it counts when primary. The house rules say how much it counts when secondary."""

    kind: ClassVar = "profession"
    kind_name: ClassVar = Message("Profession")
    kind_plural: ClassVar = Message("Professions")
    effect_types: ClassVar = (*IN_PLAY, Grant, Waive)


class Hobby(Entry):
    kind: ClassVar = "hobby"
    kind_name: ClassVar = Message("Hobby")
    kind_plural: ClassVar = Message("Hobbies")
    effect_types: ClassVar = (*IN_PLAY, Grant)


class Language(Entry):
    kind: ClassVar = "language"
    kind_name: ClassVar = Message("Language")
    kind_plural: ClassVar = Message("Languages")
    role: ClassVar = "picked"
    requirement_types: ClassVar = NEEDS

    everyone: Everyone = unwritten(False)


class Blessing(Entry):
    kind: ClassVar = "blessing"
    kind_name: ClassVar = Message("Blessing")
    kind_plural: ClassVar = Message("Blessings")
    role: ClassVar = "picked"
    requirement_types: ClassVar = NEEDS
    effect_types: ClassVar = CHANGES

    cost: Annotated[Points, Ask(Message("Cost in points"))] = 1
    everyone: Everyone = unwritten(False)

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
    everyone: Everyone = unwritten(False)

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
    skill: Annotated[Key, Ask(Message("Check, if any"), options="skills")] = ""
    difficulty: Annotated[Difficulty, Ask(Message("The check's difficulty"))] = 4
    needed: Annotated[Count, Ask(Message("Successes needed"))] = 1
    drain: Annotated[Key, Ask(Message("Drain, if any"), options="scores")] = ""
    drain_amount: Annotated[Count, Ask(Message("Drains it by"))] = 1
    drain_lasts: Annotated[
        Name, Ask(Message("The drain lasts"), Message("Such as “until dawn”. The referee ends it."))
    ] = ""
    everyone: Everyone = unwritten(False)

    @cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Casting pays the spell's cost, and rolls its check unless the action has a roll."""
        cost = Spend(resource=self.pool, amount=self.cost)
        check = Check(skill=self.skill, difficulty=self.difficulty, needed=self.needed)
        roll = check if self.skill else None
        actions = tuple(
            each
            if each.trigger
            else each.model_copy(update={"costs": (cost, *each.costs), "roll": each.roll or roll})
            for each in self.actions
        )
        if all(each.trigger for each in actions):  # so that its words alone say what it does
            bare = Action.model_construct(takes="nothing", costs=(cost,), roll=roll, outcomes=())
            return (*actions, bare)
        return actions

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


class Weapon(Equipment):
    """The source has no attack, so a weapon's attacks are its actions."""

    kind: ClassVar = "weapon"
    kind_name: ClassVar = Message("Weapon")
    kind_plural: ClassVar = Message("Weapons")
    effect_types: ClassVar = (*IN_PLAY, effects.Inflict)

    @property
    def strikes(self) -> bool:
        return True


class Armour(BaseArmour):
    effect_types: ClassVar = (*IN_PLAY, effects.Inflict)


class Consumable(BaseConsumable):
    effect_types: ClassVar = IN_PLAY


class Condition(kinds.BaseCondition):
    effect_types: ClassVar = IN_PLAY


class CustomValue(kinds.BaseValue):
    effect_types: ClassVar = IN_PLAY

    attribute: Annotated[
        Key,
        Ask(
            Message("Checked as a skill, with"),
            Message("The value is the rank, and this attribute the number of dice."),
            options="attributes",
            blank=Message("never checked"),
        ),
    ] = ""

    @property
    def is_tested(self) -> bool:
        return bool(self.attribute)

    def facts(self) -> list[Text]:
        attribute = ATTRIBUTES.get(self.attribute)
        return [Message("Checked with {attribute}", attribute=attribute)] if attribute else []


class Resource(kinds.BaseResource):
    effect_types: ClassVar = IN_PLAY


class Companion(kinds.BaseCompanion):
    effect_types: ClassVar = IN_PLAY


# The pools are resources that only the referee refills.
POOL_RESOURCES = {
    key: Resource(
        key=key,
        name=pool.name.text,
        source="book",
        maximum=pool.formula(pool.multiplier),
        returns=(),
    )
    for key, pool in POOLS.items()
}
BOOK = Book(
    values=(*ATTRIBUTES, *SKILLS, *POOLS),
    formulas={key: pool.maximum for key, pool in POOL_RESOURCES.items()},
    tests=ROLLED,
    resources=POOL_RESOURCES,
)
