"""Characters, NPCs and companions as a fight sees them: the same numbers, whichever they are."""

from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from rules.effects import CounterOnHit
from rules.fenaria.entries import Weapon
from rules.fenaria.figures import Figures
from rules.fenaria.npcs import NpcFigures
from rules.fenaria.state import Wounds
from rules.fenaria.talents import Edge, held_edges
from rules.indexes import Hand
from rules.kinds import BaseCondition
from rules.messages import Message
from rules.records import Key, Record
from rules.table.actors import Actor, Profile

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
    weapon: Weapon | None
    hand: Hand
    edges: tuple[Edge, ...]  # bonuses on the roll, and so never on a counter


class Numbers(Profile):
    """A fighter's values before any grab or pin."""

    bearer: Figures

    def survives(self, field: str, old: Any, new: Any) -> bool:
        """Falling changes Defense alone, which `Fighter.defense` sees to."""
        if field == "standing":
            return self.bearer.vitals.up and "defense" not in self.reads
        return super().survives(field, old, new)

    @cached_property
    def movement(self) -> int:
        return self.bearer["movement"]

    @cached_property
    def arms(self) -> list[Arm]:
        """The ways in which they can attack, the wielded weapon first."""
        bearer, arms = self.bearer, []
        for strike in bearer.strikes:
            weapon, hand = strike.weapon, bearer.hand(strike.weapon)
            if weapon is None or not bearer.cannot_use(weapon):
                found = held_edges(bearer, "attack", hand)
                edges = tuple(edge.replace(inverts=False) for edge in found if edge.bonus)
                key = weapon.key if weapon else UNARMED
                arms.append(Arm(key, strike.attack.total, strike.inverted, weapon, hand, edges))
        if isinstance(bearer, NpcFigures) and len(bearer.strikes) == 1 and not bearer.npc.unarmed:
            return [arms[0]._replace(key="")]
        return arms

    @cached_property
    def counters_hits(self) -> bool:
        outright = isinstance(self.bearer, NpcFigures) and self.bearer.npc.counters_hits
        return outright or bool(self.bearer.effects(CounterOnHit))

    @cached_property
    def vitality_bonus(self) -> int:
        return sum(e.bonus for e in held_edges(self.bearer, "vitality") if not e.situations)


class Stance(Record):
    """All that a fight has done to someone, beyond their wounds."""

    rank: int  # settles equal Movement
    ready: bool = False
    restraint: Restraint = "free"
    held_by: tuple[Key, ...] = ()


class Fighter(Actor):
    profile_type: ClassVar = Numbers
    stance = Stance(rank=0)

    @property
    def wounds(self) -> Wounds:
        wounds: Wounds = self._vitals
        return wounds

    @wounds.setter
    def wounds(self, wounds: Wounds) -> None:
        self.vitals = wounds

    @property
    def numbers(self) -> Numbers:
        return self._profile or self.profile  # type: ignore[return-value]  # it is of `profile_type`

    @property
    def dead(self) -> bool:
        return bool(self._vitals.standing == "dead")

    @property
    def ending_test(self) -> BaseCondition | None:
        """The ending test that is owed, once no Vitality test is."""
        return None if self.wounds.vitality_tests else super().ending_test

    @property
    def waits(self) -> bool:
        wounds = self._vitals
        return bool(wounds.vitality_tests or (wounds.ending_tests and self.ending_test))

    @property
    def cycle(self) -> int:
        return self.profile.bearer["damage_cycle"]

    @property
    def vitality(self) -> int:
        """What its Vitality tests add, in any situation."""
        return self.profile.bearer["vitality"] + self.numbers.vitality_bonus

    @property
    def defense(self) -> int:
        return self._restrained(self.profile.bearer["defense"]) if self.up else 0

    @property
    def movement(self) -> int:
        return self._restrained(self.numbers.movement)

    @property
    def attacks_per_turn(self) -> int:
        free = self.numbers.bearer
        if self.stance.restraint == "free":
            return max(1, free["attacks_per_turn"])
        lost = free.attacks_at(free["movement"]) - free.attacks_at(self.movement)
        return max(1, free["attacks_per_turn"] - lost)

    def arm(self, key: str) -> Arm | None:
        """The way to attack with this key or, given none, the wielded weapon."""
        return next((arm for arm in self.numbers.arms if key in ("", arm.key)), None)

    def _restrained(self, value: int) -> int:
        restraint = self.stance.restraint
        return value if restraint == "free" else value // 2 if restraint == "grabbed" else 0
