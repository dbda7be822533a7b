"""Characters and NPCs as a fight sees them: the same numbers, whichever they are."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.effects import CounterOnHit, Inflict, Modify
from rules.fenaria.entries import Condition, Weapon
from rules.fenaria.sheet import Sheet, evaluate
from rules.fenaria.state import Wounds
from rules.fenaria.talents import constant_bonus
from rules.fenaria.values import FORMULAS, LABELS, attacks_at
from rules.field_specs import Difference
from rules.library import Library
from rules.messages import Message
from rules.npcs import BaseNpc
from rules.records import Key, Prose, Record, Score
from rules.sheets import Holding

UNARMED = "unarmed"

Restraint = Literal["free", "grabbed", "pinned"]
RESTRAINTS: dict[Restraint, Message] = {
    "free": Message("free"),
    "grabbed": Message("grabbed"),
    "pinned": Message("pinned"),
}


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
    notes: Prose = ""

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

    def uses(self) -> set[str]:
        return {self.weapon} - {""}

    def differences(self, other: BaseNpc) -> list[Difference]:
        labels = LABELS | {"name": Message("Name"), "notes": Message("Notes")}
        return [
            (labels[key], str(mine or ""), str(getattr(other, key) or ""))
            for key, mine in self
            if key in labels
        ]


class Arm(NamedTuple):
    """One way to attack. `key` is a weapon's, UNARMED, or empty for an NPC's unnamed weapon."""

    key: str
    attack: int
    inverted: bool
    inflicts: tuple[str, ...]


class Numbers(NamedTuple):
    """Someone's values while they are on their feet and free."""

    values: Mapping[str, int]
    arms: list[Arm]  # the wielded one first
    sources: list[Holding]
    counters_hits: bool
    attack_bonus: int  # on the roll, and so never on a counter
    vitality_bonus: int


class Stance(Record):
    """All that a fight has done to someone, beyond their wounds."""

    rank: int  # settles equal Movement
    ready: bool = False
    restraint: Restraint = "free"
    held_by: tuple[Key, ...] = ()


@dataclass(slots=True, eq=False)
class Fighter:
    id: str
    is_npc: bool
    wounds: Wounds
    numbers_under: Callable[[tuple[str, ...]], Numbers]  # these conditions
    stance: Stance = Stance(rank=0)  # noqa: RUF009 (a record is frozen)

    @property
    def numbers(self) -> Numbers:
        return self.numbers_under(self.wounds.conditions)

    @property
    def up(self) -> bool:
        return self.wounds.standing == "up"

    @property
    def cycle(self) -> int:
        return self.numbers.values["damage_cycle"]

    @property
    def vitality(self) -> int:
        return self.numbers.values["vitality"] + self.numbers.vitality_bonus

    @property
    def defense(self) -> int:
        return self._restrained("defense") if self.up else 0

    @property
    def movement(self) -> int:
        return self._restrained("movement")

    @property
    def attacks_per_turn(self) -> int:
        free = self.numbers.values
        lost = attacks_at(free["movement"]) - attacks_at(self.movement)
        return max(1, free["attacks_per_turn"] - lost)

    def arm(self, key: str) -> Arm | None:
        """With no key, the wielded one."""
        return next((arm for arm in self.numbers.arms if key in ("", arm.key)), None)

    def _restrained(self, key: str) -> int:
        value, restraint = self.numbers.values[key], self.stance.restraint
        return value if restraint == "free" else value // 2 if restraint == "grabbed" else 0


def character_fighter(character_id: str, sheet: Sheet) -> Fighter:
    state = sheet.state

    @cache
    def numbers_under(conditions: tuple[str, ...]) -> Numbers:
        now = sheet
        if (conditions, "up") != (state.conditions, state.standing):
            standing = state.replace(conditions=conditions, standing="up")
            now = evaluate(sheet.build, standing, sheet.xp, sheet.library, sheet.house_rules)
        arms = [_arm(each.weapon, each.attack.total, each.inverted) for each in now.strikes]
        reflex = any(held.entry.effects_of(CounterOnHit) for held in now.sources)
        return _numbers({key: now[key] for key in now.values}, arms, now.sources, reflex)

    wounds = Wounds(**{name: getattr(state, name) for name in Wounds.model_fields})
    return Fighter(character_id, False, wounds, numbers_under)


def npc_fighter(npc_id: str, npc: Npc, wounds: Wounds, library: Library) -> Fighter:
    @cache
    def numbers_under(conditions: tuple[str, ...]) -> Numbers:
        suffered = [entry for key in conditions if (entry := library.find(key, Condition))]
        values = _npc_values(npc, suffered)
        weapon = library.find(npc.weapon, Weapon)
        arms = [_arm(weapon, values["attack"], npc.inverted)]
        if weapon:
            edge = sum(e.amount for e in weapon.effects_of(Modify) if e.value == "attack")
            arms.append(_arm(None, max(0, values["attack"] - edge), False))
        elif not npc.unarmed:
            arms = [arms[0]._replace(key="")]
        return _numbers(values, arms, list(map(Holding, suffered)), npc.counters_hits)

    return Fighter(npc_id, True, wounds, numbers_under)


def _npc_values(npc: Npc, conditions: list[Condition]) -> dict[str, int]:
    """A condition that changes an attribute moves each value as far as its formula would."""
    change: Counter[str] = Counter()
    for condition in conditions:
        for effect in condition.effects_of(Modify):
            change[effect.value] += 0 if effect.wielding else effect.amount
    values = {key: getattr(npc, key) + change[key] for key in ("body", "ego", "luck")}
    for key in ("attack", "defense", "damage_cycle", "movement", "vitality"):
        values[key] = max(0, getattr(npc, key) + FORMULAS[key].of(change) + change[key])
    attacks = npc.attacks_per_turn or attacks_at(values["movement"])
    return values | {"attacks_per_turn": attacks + change["attacks_per_turn"]}


def _arm(weapon: Weapon | None, attack: int, inverted: bool) -> Arm:
    if weapon is None:
        return Arm(UNARMED, attack, inverted, ())
    inflicts = tuple(each.entry for each in weapon.effects_of(Inflict) if each.on == "target")
    return Arm(weapon.key, attack, inverted, inflicts)


def _numbers(
    values: Mapping[str, int], arms: list[Arm], sources: list[Holding], counters_hits: bool
) -> Numbers:
    bonuses = constant_bonus(sources, "attack"), constant_bonus(sources, "vitality")
    return Numbers(values, arms, sources, counters_hits, *bonuses)
