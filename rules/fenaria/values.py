"""The numbers on a sheet, and the book's formulas for them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.messages import Message

XP_PER_LEVEL = 10
POINTS_PER_LEVEL = 4
MOVEMENT_PER_ATTACK = 10
MOST_ATTACKS = 4
EGO_PER_SLOT = 4

ATTRIBUTES = ("fight", "body", "ego", "luck")
TESTED = ("body", "ego", "luck", "attack", "vitality")

LABELS = {
    "fight": Message("Fight"),
    "body": Message("Body"),
    "ego": Message("Ego"),
    "luck": Message("Luck"),
    "attack": Message("Attack"),
    "defense": Message("Defense"),
    "damage_cycle": Message("Damage Cycle"),
    "lifting_capacity": Message("Lifting Capacity"),
    "movement": Message("Movement"),
    "extension_limit": Message("Extension Limit"),
    "vitality": Message("Vitality"),
    "attacks_per_turn": Message("Attacks per turn"),
    "level": Message("Level"),
}

PURPOSES = {
    "fight": Message("Skill in attack and defence"),
    "body": Message("Health, strength and effort"),
    "ego": Message("Mind, will, senses and magic"),
    "luck": Message("Everything else"),
}


class Formula(NamedTuple):
    wording: Message
    of: Callable[[Mapping[str, int]], int]


FORMULAS = {
    "attack": Formula(Message("Fight × 5"), lambda has: has["fight"] * 5),
    "defense": Formula(Message("Fight × 10"), lambda has: has["fight"] * 10),
    "damage_cycle": Formula(Message("Body × 10"), lambda has: has["body"] * 10),
    "lifting_capacity": Formula(Message("Body × 20"), lambda has: has["body"] * 20),
    "movement": Formula(Message("Body × 4"), lambda has: has["body"] * 4),
    "extension_limit": Formula(
        Message("Ego ÷ 4, at least 1"), lambda has: max(1, has["ego"] // EGO_PER_SLOT)
    ),
    "vitality": Formula(Message("Body + Ego"), lambda has: has["body"] + has["ego"]),
}
DERIVED = (*FORMULAS, "attacks_per_turn")


def attacks_at(movement: int) -> int:
    return max(1, min(MOST_ATTACKS, movement // MOVEMENT_PER_ATTACK))


def level_at(xp: int) -> int:
    return 1 + max(0, xp) // XP_PER_LEVEL
