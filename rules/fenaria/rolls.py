"""Reading two dice: as a test against a difficulty, or as a blow against a Defense."""

import re
from itertools import product
from typing import Literal, NamedTuple

from rules.dice import throw
from rules.messages import Message, Refusal

Dice = tuple[int, int]
Outcome = Literal["success", "tie", "failure"]
Ties = Literal["referee", "fail", "succeed"]

ALL_DICE: tuple[Dice, ...] = tuple(product(range(1, 7), range(1, 7)))
DOUBLE_ONE, DOUBLE_SIX = (1, 1), (6, 6)
TIED: dict[Ties, Outcome] = {"referee": "tie", "fail": "failure", "succeed": "success"}
GRAB_DIVISOR = 5
TYPED_DICE = re.compile(r"([1-6])[ ,.;/+]{0,3}([1-6])")


def two_dice() -> Dice:
    first, second = throw(2, 6)
    return first, second


def typed_dice(text: str) -> Dice:
    """Real dice as people type them: "25", "2 5" or "2, 5"."""
    faces = TYPED_DICE.fullmatch(text.strip())
    if faces is None:
        raise Refusal(Message("Enter two dice from 1 to 6, such as 2 5."))
    return int(faces[1]), int(faces[2])


def reading(dice: Dice, inverted: bool = False) -> int:
    """The book's R: the lower die is the tens, unless the test is inverted."""
    low, high = sorted(dice)
    return high * 10 + low if inverted else low * 10 + high


def judge(
    dice: Dice, value: int, difficulty: int, inverted: bool = False, ties: Ties = "referee"
) -> Outcome:
    if dice in (DOUBLE_ONE, DOUBLE_SIX):
        return "success" if dice == DOUBLE_SIX else "failure"
    total = reading(dice, inverted) + value
    if total == difficulty:
        return TIED[ties]
    return "success" if total > difficulty else "failure"


def opposed_rank(dice: Dice, value: int, inverted: bool = False) -> tuple[int, int]:
    """An automatic result beats any total, and ties with its like."""
    if dice in (DOUBLE_ONE, DOUBLE_SIX):
        return (1 if dice == DOUBLE_SIX else -1), 0
    return 0, reading(dice, inverted) + value


class Blow(NamedTuple):
    r: int
    total: int
    hit: bool
    damage: int


def blow(dice: Dice, attack: int, defense: int, inverted: bool = False, grab: bool = False) -> Blow:
    r = reading(dice, inverted)
    total = r + attack
    margin = total if dice == DOUBLE_SIX else total - defense
    hit = dice == DOUBLE_SIX or (margin > 0 and dice != DOUBLE_ONE)
    damage = max(0, margin) if hit else 0
    return Blow(r, total, hit, damage // GRAB_DIVISOR if grab else damage)
