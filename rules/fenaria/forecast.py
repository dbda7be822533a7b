"""How an encounter is likely to go, from playing it many times through the combat rules.

The tactics are simple on purpose. Everyone attacks a standing foe, chosen at random, with the
weapon in hand, for as long as their turn lasts. Nobody grabs, counters, heals or runs.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from rules.fenaria import harm
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import ALL_DICE, Ties

FIGHTS = 1000
LONGEST = 30  # rounds, after which a fight counts as undecided
# An attack costs more in a larger fight, so work is counted as attacks times fighters.
MOST_WORK = 600_000
Z = 1.96  # 95% confidence


class Estimate(NamedTuple):
    chance: float
    margin: float

    @property
    def points(self) -> int:
        """The margin in whole percentage points, never understated."""
        return ceil(self.margin * 100)


@dataclass
class Forecast:
    fights: int = 0
    wins: int = 0
    undecided: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    fainted: Counter[str] = field(default_factory=Counter)
    died: Counter[str] = field(default_factory=Counter)

    def estimate(self, times: int) -> Estimate:
        """The share of fights, and how far from it Wilson's interval reaches."""
        n, share = self.fights, times / self.fights
        centre = (times + Z**2 / 2) / (n + Z**2)
        reach = Z * sqrt(n * share * (1 - share) + Z**2 / 4) / (n + Z**2)
        return Estimate(share, abs(centre - share) + reach)

    def rounds_at(self, share: float) -> int:
        """The length that this share of the fights did not exceed."""
        return sorted(self.rounds.elements())[int(share * (self.fights - 1))]


def forecast(
    party: Sequence[Fighter], foes: Sequence[Fighter], ties: Ties, random: Random
) -> Forecast:
    opening = Fight((), Turn())
    for fighter in (*party, *foes):
        opening.join(replace(fighter))
    result, work = Forecast(), 0
    while result.fights < FIGHTS and work < MOST_WORK:
        fight = Fight(map(replace, opening.fighters.values()), Turn())
        size = len(fight.fighters)
        # Nobody is there to decide a tie, so it goes to whoever is trying to stay up.
        work += size * _play(fight, "succeed" if ties == "referee" else ties, random)
        standing = {each.is_npc for each in fight.fighters.values() if each.up}
        result.fights += 1
        result.wins += standing == {False}
        result.undecided += len(standing) == 2
        result.rounds[min(fight.round, LONGEST)] += 1
        for fighter in party:
            end = fight.fighters[fighter.id].wounds.standing
            result.died[fighter.id] += end == "dying"
            result.fainted[fighter.id] += end in ("fainted", "helpless")
    return result


def _play(fight: Fight, ties: Ties, random: Random) -> int:
    """Fight until one side is down, and return the number of attacks made."""
    attacks = 0
    sides = {
        is_npc: [each for each in fight.fighters.values() if each.is_npc == is_npc and each.up]
        for is_npc in (False, True)
    }
    tested = fight.waiting
    while True:
        for fighter in tested:
            while fighter.wounds.vitality_tests:
                dice = random.choice(ALL_DICE)
                fighter.wounds = harm.roll_vitality(fighter.wounds, dice, fighter.vitality, ties)
            if not fighter.up:
                sides[fighter.is_npc].remove(fighter)
        if not all(sides.values()):
            return attacks
        fight.settle()
        if fight.acting is None or fight.round > LONGEST:
            return attacks
        target = random.choice(sides[not fight.acting.is_npc])
        fight.attack(target, fight.acting.numbers.arms[0], random.choice(ALL_DICE))
        attacks += 1
        tested = [target]
