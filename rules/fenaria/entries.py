"""The kinds of entry in a Fenária library, with the fields of the book's own forms."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules import effects, kinds, requirements
from rules.costs import Costs, costing
from rules.effects import DamageKind
from rules.fenaria.values import LABELS
from rules.gear import BaseArmour, BaseConsumable, Equipment
from rules.library import Entry, Everyone
from rules.messages import Message, Text, any_of
from rules.records import Ask, Name, Names, Prose, Score, unwritten
from rules.terms import WEAPON_KINDS, spoken, term
from rules.triggers import On
from rules.whens import Wielding

IN_PLAY = (
    effects.Modify,
    effects.Invert,
    effects.Bonus,
    effects.IgnorePenalty,
    effects.ChangeDamage,
    effects.Cannot,
    effects.CannotUse,
    effects.Immune,
    effects.InvertAttacks,
    effects.CounterOnHit,
)
TALENTS = (*IN_PLAY, effects.QuickTest)
NEEDS = (requirements.AtLeast, requirements.Has, requirements.Confirmed)

WORN_KINDS = frozenset({
    "shield", "shields", "buckler", "armour", "armor", "helm", "helmet",
    "escudo", "escudos", "broquel", "armadura", "armaduras", "elmo", "capacete",
})  # fmt: skip

SUBJECTS = {
    "none": Message("Once"),
    "open": Message("Once per subject, in the player's words"),
    "listed": Message("Once per subject, from my list only"),
}


class Species(Entry):
    kind: ClassVar = "species"
    kind_name: ClassVar = Message("Species")
    kind_plural: ClassVar = Message("Playable species")
    effect_types: ClassVar = (
        *TALENTS,
        effects.Grant,
        effects.Waive,
        effects.Forbid,
        effects.Restrict,
    )

    advantages: Annotated[Prose, Ask(Message("Advantages"))] = ""
    flaws: Annotated[Prose, Ask(Message("Flaws"))] = ""


class Extension(Entry):
    kind: ClassVar = "extension"
    kind_name: ClassVar = Message("Extension")
    kind_plural: ClassVar = Message("Extensions")
    role: ClassVar = "picked"
    requirement_types: ClassVar = (
        requirements.AtLeast,
        requirements.Has,
        requirements.FirstPick,
        requirements.Confirmed,
    )
    effect_types: ClassVar = (*TALENTS, effects.Grant, effects.Forbid)

    rulings: Annotated[Prose, Ask(Message("Rulings"), Message("As the rules see it."))] = ""
    subjects: Annotated[
        Literal["none", "open", "listed"], Ask(Message("Can be taken"), options=SUBJECTS)
    ] = "none"
    subject_list: Annotated[
        tuple[Name, ...],
        Field(max_length=50),
        Ask(Message("Subjects"), Message("With commas between them.")),
    ] = ()
    everyone: Everyone = unwritten(False)

    def subject_fault(self, subject: str) -> Message | None:
        if self.subjects == "none":
            return Message("It takes no subject") if subject else None
        if self.subjects == "listed" and self.subject_list:
            if term(subject) in map(term, self.subject_list):
                return None
            options = any_of([spoken(option) for option in self.subject_list])
            return Message("Choose {options}", options=options)
        return None if subject else Message("Name a subject")

    def facts(self) -> list[Text]:
        return [] if self.subjects == "none" else [Message("Once per subject")]


class Spell(Entry):
    """It takes no Extension slot. The house rules say how it is learned."""

    kind: ClassVar = "spell"
    kind_name: ClassVar = Message("Spell")
    kind_plural: ClassVar = Message("Spells")
    role: ClassVar = "picked"
    requirement_types: ClassVar = NEEDS

    everyone: Everyone = False


class Weapon(Equipment):
    kind: ClassVar = "weapon"
    kind_name: ClassVar = Message("Weapon")
    kind_plural: ClassVar = Message("Weapons")
    effect_types: ClassVar = (*IN_PLAY, effects.Inflict)
    neutral: ClassVar = {**Equipment.neutral, "costs": (), "damage_kind": ""}

    # Of its ordinary attack.
    costs: Costs = unwritten(())
    damage_kind: DamageKind = unwritten("")

    def own_rules(self, names: Names) -> list[Text]:
        rules: list[Text] = []
        if self.costs:
            rules.append(Message("Each attack costs {costs}", costs=costing(self.costs, names)))
        if self.damage_kind:
            rules.append(Message("Deals {kind} damage", kind=spoken(self.damage_kind)))
        return rules

    @cached_property
    def worn(self) -> bool:
        """Whether its Kind says that it is a shield or armour."""
        return not WORN_KINDS.isdisjoint(term(self.weapon_kind).split())

    @cached_property
    def strikes(self) -> bool:
        """Whether attacks are made with it. A plain shield is only carried into them."""
        kind = term(self.weapon_kind)
        attack, defense = self._adds_to("attack"), self._adds_to("defense")
        inflicts = any(effect.on == "target" for effect in self.effects_of(effects.Inflict))
        on_hits = any(action.trigger == On(event="hit") for action in self.actions)
        described = self.costs or self.damage_kind
        if sum(attack) > 0 or inflicts or on_hits or described or kind in WEAPON_KINDS:
            return True
        if self.worn or any(amount > 0 for amount in defense):
            return False
        deals = any(each.side == "dealt" for each in self.effects_of(effects.ChangeDamage))
        return bool(attack) or deals or (bool(kind) and not self.effects)

    def _adds_to(self, value: str) -> list[int]:
        """A bonus "while wielding a bow" helps another weapon, unless this is the bow."""
        kind = term(self.weapon_kind)
        return [
            each.amount if isinstance(each.amount, int) else 1
            for each in self.effects_of(effects.Modify)
            if each.value == value
            and all(
                term(when.kind) == kind or value != "attack"
                for when in each.when
                if isinstance(when, Wielding)
            )
        ]

    @property
    def main_hand(self) -> bool:
        return self.strikes and not self.worn


class Armour(BaseArmour):
    effect_types: ClassVar = (*IN_PLAY, effects.Inflict)


class Consumable(BaseConsumable):
    effect_types: ClassVar = IN_PLAY


class Condition(kinds.BaseCondition):
    effect_types: ClassVar = IN_PLAY


class CustomValue(kinds.BaseValue):
    effect_types: ClassVar = IN_PLAY

    tested: Annotated[bool, Ask(Message("It can be tested"))] = False

    @property
    def is_tested(self) -> bool:
        return self.tested

    def facts(self) -> list[Text]:
        return [Message("It can be tested")] if self.tested else []


class Resource(kinds.BaseResource):
    effect_types: ClassVar = IN_PLAY


class Companion(kinds.BaseCompanion):
    effect_types: ClassVar = IN_PLAY

    attack: Annotated[Score, Ask(LABELS["attack"])] = 5
    defense: Annotated[Score, Ask(LABELS["defense"])] = 10
    damage_cycle: Annotated[Score, Ask(LABELS["damage_cycle"])] = 10
    movement: Annotated[Score, Ask(LABELS["movement"])] = 8
    vitality: Annotated[Score, Ask(LABELS["vitality"])] = 2
    body: Annotated[Score, Ask(LABELS["body"])] = 1
    ego: Annotated[Score, Ask(LABELS["ego"])] = 1
    luck: Annotated[Score, Ask(LABELS["luck"])] = 1

    def facts(self) -> list[Text]:
        keys = ("attack", "defense", "damage_cycle", "movement", "vitality")
        numbers = (Message("{value} {amount}", value=LABELS[k], amount=vars(self)[k]) for k in keys)
        return [*super().facts(), *numbers]


class Temperament(Entry):
    kind: ClassVar = "temperament"
    kind_name: ClassVar = Message("Temperament")
    kind_plural: ClassVar = Message("Temperaments")
