"""Exact odds, counted over the 36 throws by the same functions that judge a real one."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.fenaria.rolls import ALL_DICE, Ties, blow, judge, opposed_rank
from rules.table.opposed import Spread

ONE_THROW = Fraction(1, len(ALL_DICE))


class Odds(NamedTuple):
    success: Fraction
    tie: Fraction
    failure: Fraction


class AttackOdds(NamedTuple):
    hit: Fraction
    damage: Fraction  # the mean of one attempt, misses included


class VitalityOdds(NamedTuple):
    stays_up: Fraction
    tie: Fraction
    faints: Fraction
    dies: Fraction


@lru_cache(maxsize=512)
def odds(value: int, difficulty: int, inverted: bool = False, ties: Ties = "referee") -> Odds:
    throws = Counter(judge(dice, value, difficulty, inverted, ties) for dice in ALL_DICE)
    return Odds(
        throws["success"] * ONE_THROW, throws["tie"] * ONE_THROW, throws["failure"] * ONE_THROW
    )


@lru_cache(maxsize=512)
def attack_odds(attack: int, defense: int, inverted: bool = False) -> AttackOdds:
    blows = [blow(dice, attack, defense, inverted) for dice in ALL_DICE]
    hits, damage = sum(each.hit for each in blows), sum(each.damage for each in blows)
    return AttackOdds(hits * ONE_THROW, damage * ONE_THROW)


@lru_cache(maxsize=512)
def opposed_spread(value: int, inverted: bool = False) -> Spread:
    throws = Counter(opposed_rank(dice, value, inverted) for dice in ALL_DICE)
    return {rank: n * ONE_THROW for rank, n in throws.items()}


def vitality_odds(test: Odds) -> VitalityOdds:
    """Splits the failures of a Vitality test: a double 1 kills, and the rest faint."""
    return VitalityOdds(test.success, test.tie, test.failure - ONE_THROW, ONE_THROW)
