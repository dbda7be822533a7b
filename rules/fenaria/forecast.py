"""How an encounter is likely to go, from playing it many times at a table like the real one.

Effects, triggers and conditions all count. The tactics are simple on purpose: everyone picks a
standing foe at random, and does whatever they can pay for that deals the most damage on average.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from rules.actions import Action
from rules.bearers import Usable
from rules.fenaria.fighters import Arm, Fighter
from rules.fenaria.table import Table
from rules.fenaria.table_attacks import FenariaChoices
from rules.messages import Message, Text, listed
from rules.outcomes import Damage
from rules.table.actors import rolls_again

FIGHTS = 1000
LONGEST = 30  # rounds, after which a fight counts as undecided
# A move costs more in a larger fight, and more for each outcome that it has or sets off.
MOST_WORK = 600_000
MOVE_WORK, OUTCOME_WORK, PREVIEW_WORK = 2, 8, 200  # and 1 a move for each fighter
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
    left_out: list[Text] = field(default_factory=list)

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
    party: Sequence[Fighter], foes: Sequence[Fighter], random: Random, share: float = 1
) -> Forecast:
    """The party's companions fight too, and so do any among `foes` who are on its side.

    It plays this `share` of a whole forecast's fights, and at least one.
    """
    everyone, tactics = [*party, *foes], _Tactics(random)
    result = Forecast(left_out=list(_left_out(everyone)))
    while result.fights < FIGHTS * share and tactics.work < MOST_WORK * share:
        table = _table_of(everyone, random)
        tactics.play(table)
        fight = table.under_way()
        standing = {each.side for each in fight.fighters.values() if each.up}
        result.fights += 1
        result.wins += standing == {"ally"}
        result.undecided += len(standing) == 2
        result.rounds[min(fight.round, LONGEST)] += 1
        for fighter in party:
            end = table.actors[fighter.id].wounds.standing
            result.died[fighter.id] += end == "dying"
            result.fainted[fighter.id] += end in ("fainted", "helpless")
    return result


def _table_of(fighters: Sequence[Fighter], random: Random) -> Table:
    def throw(number: int, sides: int) -> list[int]:
        return [int(random.random() * sides) + 1 for _ in range(number)]

    first = fighters[0].bearer
    table = Table(first.library, first.house_rules, throw)
    table.quiet = True
    table.start_fight()
    for twin in map(Fighter.twin, fighters):
        for each in (twin, *twin.companions):
            each.hidden, table.actors[each.id] = False, each
        table.join(twin)
    return table


def _is_damaging(action: Action) -> bool:
    """Whether it can be turned on a foe in a fight, and then hurts them."""
    aimed = action.aim in ("one", "several", "foes") and not (action.time or rolls_again(action))
    return aimed and any(isinstance(e, Damage) and e.to == "target" for e in action.outcomes)


def _left_out(fighters: Sequence[Fighter]) -> Iterator[Text]:
    """Reading every profile here also lets each fight start with them worked out."""
    everyone = [each for fighter in fighters for each in (fighter, *fighter.companions)]
    yield Message("Nobody grabs, readies a counter, runs or changes gear.")
    at_will = (e for each in everyone for e in each.profile.actions if not e.action.trigger)
    unused = (e.action.name or e.held.title for e in at_will if not _is_damaging(e.action))
    if names := listed(dict.fromkeys(unused)):
        yield Message("Nobody uses what deals no damage itself: {names}.", names=names)
    switches = (e.title for each in everyone for e in each.bearer.index.switches.values())
    if names := listed(dict.fromkeys(switches)):
        yield Message("These switches stay off: {names}.", names=names)
    if any(not each.takes_turns for each in everyone):
        yield Message("Nobody attacks a mount, though what hits everyone hits it too.")


class _Tactics:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.work = 0
        self._means: dict[object, tuple[float, float]] = {}
        self._aims: dict[tuple[str, str], FenariaChoices] = {}

    def play(self, table: Table) -> None:
        """Play one fight until one side is down.

        A fight that outlasts all the work allowed is undecided.
        """
        fight, most = table.under_way(), self.work + MOST_WORK
        fighters, free_for = list(fight.fighters.values()), None
        against = {side: [e for e in fighters if e.side != side] for side in ("ally", "foe")}
        while self.work < most:
            self.work += MOVE_WORK + len(fighters) + OUTCOME_WORK * table.work
            table.settle()
            self.work += OUTCOME_WORK * table.work
            actor, table.work = fight.acting, 0
            if waiting := fight.waiting:
                _roll(table, waiting[0])
                continue
            foes = [each for each in against[actor.side] if each.up] if actor else []
            if actor is None or not foes or fight.round > LONGEST:
                return
            # What takes nothing is done once a turn, before anything else.
            free, free_for = free_for != (fight.round, actor), (fight.round, actor)
            self._move(table, actor, self.random.choice(foes), foes, free=free)

    def _move(
        self, table: Table, actor: Fighter, target: Fighter, foes: list[Fighter], *, free: bool
    ) -> None:
        if not actor.can_act:
            return table.end_turn()
        arm = next(each for each in actor.numbers.arms if not table.attack_refusal(actor, each))
        options = [
            (self._worth(table, actor, usable, targets), usable, targets)
            for usable in actor.profile.actions
            if not usable.action.trigger and _is_damaging(usable.action)
            if free or usable.action.takes != "nothing"
            if (
                targets := table.reached(
                    actor, usable, [target] if usable.action.aim == "one" else foes
                )
            )
        ]
        if options:
            gratis = [each for each in options if each[1].action.takes == "nothing" and each[0]]
            worth, usable, targets = max(gratis or options, key=lambda each: each[0])
            if gratis or worth > self._attack_worth(table, actor, arm, target):
                return table.use(
                    actor, usable.key, FenariaChoices(targets=tuple(e.id for e in targets))
                )
        if (aim := (target.id, arm.key)) not in self._aims:
            self._aims[aim] = FenariaChoices(targets=(target.id,), weapon=arm.key)
        return table.attack(actor, self._aims[aim])

    def _worth(
        self, table: Table, actor: Fighter, usable: Usable, targets: Sequence[Fighter]
    ) -> float:
        """The mean damage of the rest of the turn. It is worked out once for like situations."""
        total = hit = 0.0
        for target in targets:
            key = _situation(actor, usable.key, target)
            if key not in self._means:
                self.work += PREVIEW_WORK
                choices = FenariaChoices(targets=(target.id,))
                chance = table.preview(actor, usable.key, choices).chances[target.id]
                self._means[key] = float(chance.success or 1), float(chance.damage or 0)
            hit, total = self._means[key][0], total + self._means[key][1]
        return total * _attempts(table, actor, hit) if usable.action.takes == "attack" else total

    def _attack_worth(self, table: Table, actor: Fighter, arm: Arm, target: Fighter) -> float:
        key = _situation(actor, arm.key, target)
        if key not in self._means:
            self.work += PREVIEW_WORK
            choices = FenariaChoices(targets=(target.id,), weapon=arm.key)
            chance = table.preview_attack(actor, choices).chances[target.id]
            self._means[key] = float(chance.success or 0), float(chance.damage or 0)
        hit, mean = self._means[key]
        return mean * _attempts(table, actor, hit)


def _situation(actor: Fighter, key: str, target: Fighter) -> object:
    """A key for this use of an action on this target. NPCs of one stat block share it."""
    return key, *((id(e.npc) if e.npc else e.id, e.wounds.conditions) for e in (actor, target))


def _attempts(table: Table, actor: Fighter, hit: float) -> float:
    """How many of the turn's attacks are still made on average, since a miss ends it."""
    left = actor.attacks_per_turn - table.under_way().attacks
    return left if hit == 1 else (1 - hit**left) / (1 - hit)


def _roll(table: Table, fighter: Fighter) -> None:
    """Nobody is there to decide a tie, so it goes to whoever is trying to stay up."""
    if fighter.wounds.vitality_tied:
        table.decide_vitality(fighter, "success")
    elif fighter.wounds.vitality_tests:
        table.roll_vitality(fighter)
    else:
        table.roll_ending(fighter)
