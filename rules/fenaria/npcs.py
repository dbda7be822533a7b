"""The referee's characters, whose numbers are set outright."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.effects import AnyEffect, Bonus, Inflict, Modify
from rules.fenaria.entries import Weapon
from rules.fenaria.figures import Figures
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.state import Wounds
from rules.fenaria.values import BOOK, LABELS
from rules.gear import Equipment
from rules.indexes import Hand
from rules.library import Library
from rules.messages import Message, Text
from rules.npcs import BaseNpc
from rules.picks import held_outright
from rules.records import Key, Names, Score
from rules.sums import Value
from rules.whens import Wielding


class Npc(BaseNpc):
    """The referee's character. It follows no budget: every number is set outright."""

    attack: Score  # with its weapon's bonus
    defense: Score
    damage_cycle: Score
    movement: Score
    vitality: Score
    body: Score = 0
    ego: Score = 0
    luck: Score = 0
    attacks_per_turn: Annotated[int, Field(ge=1, le=20)] | None = None  # else by Movement
    weapon: Key = ""
    unarmed: bool = False
    inverted: bool = False
    counters_hits: bool = False

    def bearer(self, vitals: Wounds, library: Library, house_rules: HouseRules) -> "NpcFigures":
        weapon = library.find(self.weapon, Equipment)  # it may since have become armour or an item
        entries = [library[key] for key in self.holds if key in library and key != self.weapon]
        stated = {key: n for key, n in self if key in BOOK.keys and n is not None}
        return NpcFigures(
            library=library,
            house_rules=house_rules,
            held=held_outright([_uncounted(weapon), *entries] if weapon else entries, library),
            vitals=vitals,
            outright={"fight": 0, **stated, **self.scores},
            npc=self,
            weapon=weapon if isinstance(weapon, Weapon) else None,
        )

    def summary(self) -> Message:
        return Message(
            "Attack {attack} · Defense {defense} · Cycle {cycle} · Movement {movement}"
            " · Vitality {vitality}",
            attack=self.attack,
            defense=self.defense,
            cycle=self.damage_cycle,
            movement=self.movement,
            vitality=self.vitality,
        )

    @property
    def entries(self) -> tuple[str, ...]:
        return tuple(filter(None, dict.fromkeys((self.weapon, *self.holds))))

    def described(self, names: Names) -> dict[Text, Text]:
        numbers: dict[Text, Text] = {LABELS[key]: str(n or "") for key, n in self if key in LABELS}
        numbers[Message("Weapon")] = self.weapon and names.name(self.weapon)
        return super().described(names) | numbers


@dataclass(kw_only=True, eq=False)
class NpcFigures(Figures):
    """An NPC's values. Its stated Attack already counts its own weapon, which it wields."""

    npc: Npc
    weapon: Weapon | None

    @property
    def weapons(self) -> list[Equipment]:
        others = [each for each in super().weapons if each.key != self.npc.weapon]
        return [self.weapon, *others] if self.weapon else others

    def rank(self, weapon: Weapon | None) -> int:
        return -1 if weapon and weapon is self.weapon else super().rank(weapon)

    def inverts(self, weapon: Weapon | None) -> bool:
        return (self.npc.inverted and weapon is self.weapon) or super().inverts(weapon)

    def start_outright(self, key: str, hand: Hand | None) -> Value:
        value = super().start_outright(key, hand)
        if self.weapon and hand and self.weapon.key in hand.put_away:
            rows = filter(_is_counted, self.weapon.effects_of(Modify))
            edge = sum(e.amount for e in rows if e.value == key and isinstance(e.amount, int))
            value.add(-edge, Message("without its weapon"))
        return value


def _is_counted(effect: AnyEffect) -> bool:
    """Whether outright numbers already count this effect of their weapon's."""
    if isinstance(effect, Bonus) or (isinstance(effect, Modify) and effect.how == "add"):
        return all(isinstance(when, Wielding) for when in effect.when)
    return isinstance(effect, Inflict) and effect.on == "user"


@lru_cache(maxsize=256)
def _uncounted(weapon: Equipment) -> Equipment:
    return weapon.replace(effects=[each for each in weapon.effects if not _is_counted(each)])
