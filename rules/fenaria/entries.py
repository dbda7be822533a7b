"""The kinds of entry in a Fenária library, with the fields of the book's own forms."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules import effects, requirements
from rules.gear import Equipment
from rules.library import Entry
from rules.messages import Message, Text, any_of
from rules.records import Ask, Name, Prose
from rules.terms import WEAPON_KINDS, spoken, term

IN_PLAY = (effects.Modify, effects.Invert, effects.Bonus, effects.IgnorePenalty)
TALENTS = (*IN_PLAY, effects.InvertAttacks, effects.Action, effects.CounterOnHit)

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


class Weapon(Equipment):
    kind: ClassVar = "weapon"
    kind_name: ClassVar = Message("Weapon")
    kind_plural: ClassVar = Message("Weapons")
    effect_types: ClassVar = (*IN_PLAY, effects.Inflict)

    @cached_property
    def worn(self) -> bool:
        """Whether its Kind says that it is a shield or armour."""
        return not WORN_KINDS.isdisjoint(term(self.weapon_kind).split())

    @cached_property
    def strikes(self) -> bool:
        """Whether attacks are made with it. A plain shield is only carried into them."""
        kind, modifiers = term(self.weapon_kind), self.effects_of(effects.Modify)
        # A bonus "while wielding a bow" helps another weapon, unless this is the bow.
        attack = [
            each.amount
            for each in modifiers
            if each.value == "attack" and term(each.wielding) in ("", kind)
        ]
        inflicts = any(effect.on == "target" for effect in self.effects_of(effects.Inflict))
        if sum(attack) > 0 or inflicts or kind in WEAPON_KINDS:
            return True
        if self.worn or any(each.value == "defense" and each.amount > 0 for each in modifiers):
            return False
        return bool(attack) or (bool(kind) and not self.effects)

    @property
    def main_hand(self) -> bool:
        return self.strikes and not self.worn


class Condition(Entry):
    kind: ClassVar = "condition"
    kind_name: ClassVar = Message("Condition")
    kind_plural: ClassVar = Message("Conditions")
    role: ClassVar = "condition"
    effect_types: ClassVar = IN_PLAY


class Temperament(Entry):
    kind: ClassVar = "temperament"
    kind_name: ClassVar = Message("Temperament")
    kind_plural: ClassVar = Message("Temperaments")
