"""Characters and NPCs as a fight sees them: the same numbers, whichever they are."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from rules.effects import CounterOnHit, Inflict
from rules.fenaria.entries import Weapon
from rules.fenaria.figures import Figures
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.npcs import Npc
from rules.fenaria.sheet import Sheet
from rules.fenaria.state import Wounds
from rules.fenaria.talents import constant_bonus
from rules.holdings import Holding
from rules.library import Library
from rules.messages import Message
from rules.records import Key, Record

UNARMED = "unarmed"

Restraint = Literal["free", "grabbed", "pinned"]
RESTRAINTS: dict[Restraint, Message] = {
    "free": Message("free"),
    "grabbed": Message("grabbed"),
    "pinned": Message("pinned"),
}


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
    bearer: Figures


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
        attacks_at = self.numbers.bearer.attacks_at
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
        return _numbers(
            sheet.bearer.with_vitals(state.replace(conditions=conditions, standing="up"))
        )

    wounds = Wounds(**{name: getattr(state, name) for name in Wounds.model_fields})
    return Fighter(character_id, False, wounds, numbers_under)


def npc_fighter(npc_id: str, npc: Npc, wounds: Wounds, library: Library) -> Fighter:
    @cache
    def numbers_under(conditions: tuple[str, ...]) -> Numbers:
        standing = wounds.replace(conditions=conditions, standing="up")
        numbers = _numbers(npc.bearer(standing, library, HouseRules()), npc.counters_hits)
        if numbers.arms[0].key == UNARMED and not npc.unarmed:
            return numbers._replace(arms=[numbers.arms[0]._replace(key="")])
        return numbers

    return Fighter(npc_id, True, wounds, numbers_under)


def _arm(weapon: Weapon | None, attack: int, inverted: bool) -> Arm:
    if weapon is None:
        return Arm(UNARMED, attack, inverted, ())
    inflicts = tuple(each.entry for each in weapon.effects_of(Inflict) if each.on == "target")
    return Arm(weapon.key, attack, inverted, inflicts)


def _numbers(bearer: Figures, counters_hits: bool = False) -> Numbers:
    values, sources = {key: value.total for key, value in bearer.values.items()}, bearer.sources
    arms = [_arm(each.weapon, each.attack.total, each.inverted) for each in bearer.strikes]
    counters_hits = counters_hits or bool(bearer.effects(CounterOnHit))
    bonuses = constant_bonus(sources, "attack"), constant_bonus(sources, "vitality")
    return Numbers(values, arms, sources, counters_hits, *bonuses, bearer)
