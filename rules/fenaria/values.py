"""The numbers on a sheet, and the book's formulas for them."""

from rules.amounts import Amount
from rules.indexes import Book
from rules.messages import Message
from rules.records import BOOK_KEYS

XP_PER_LEVEL = 10
POINTS_PER_LEVEL = 4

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
    "damage": Message("Damage"),
}
BOOK_KEYS.update(LABELS)

PURPOSES = {
    "fight": Message("Skill in attack and defence"),
    "body": Message("Health, strength and effort"),
    "ego": Message("Mind, will, senses and magic"),
    "luck": Message("Everything else"),
}

FORMULAS = {
    "attack": "{fight} * 5",
    "defense": "{fight} * 10",
    "damage_cycle": "{body} * 10",
    "lifting_capacity": "{body} * 20",
    "movement": "{body} * 4",
    "extension_limit": "max(1, {ego} / 4)",
    "vitality": "{body} + {ego}",
    "attacks_per_turn": "max(1, min(4, {movement} / 10))",
}
DERIVED = tuple(FORMULAS)
# Two of them read better in words, for as long as no house rule replaces them.
WORDINGS: dict[tuple[str, Amount], Message] = {
    ("extension_limit", FORMULAS["extension_limit"]): Message("Ego ÷ 4, at least 1"),
    ("attacks_per_turn", FORMULAS["attacks_per_turn"]): Message("Movement ÷ 10, from 1 to 4"),
}

BOOK = Book(
    values=(*ATTRIBUTES, *DERIVED),
    formulas=FORMULAS,
    tests=TESTED,
    facts=("level", "damage"),
    needs={"movement": ("lifting_capacity",)},  # too heavy a load stops it
)


def level_at(xp: int) -> int:
    return 1 + max(0, xp) // XP_PER_LEVEL
