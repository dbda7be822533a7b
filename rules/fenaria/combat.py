"""A fight: the order of turns, and all that may be done in one.

A `Fight` is worked in memory and touches nothing else. The table loads one, makes a move and stores
the result; the forecast plays a thousand. Dice are passed in.
"""

from collections.abc import Container, Iterable
from itertools import pairwise
from typing import NamedTuple

from rules.fenaria import harm
from rules.fenaria.fighters import UNARMED, Arm, Fighter, Restraint, Stance
from rules.fenaria.odds import AttackOdds, attack_odds
from rules.fenaria.rolls import Blow, Dice, blow
from rules.messages import Message, Refusal
from rules.records import Key, Record

NPCS_RANK_FROM = 1_000_000  # on equal Movement, players go first


class Turn(Record):
    """Where a fight has got to."""

    begun: bool = False
    round: int = 1
    acted: tuple[Key, ...] = ()  # in order, with the fallen whose place went by
    acting: Key = ""
    attacks: int = 0  # made so far in this turn
    over: bool = False  # it ends as soon as nothing is waiting
    counter_by: Key = ""  # owed against whoever is acting


class Attack(NamedTuple):
    attacker: Fighter
    target: Fighter
    arm: Arm
    bonus: int
    defense: int
    grab: bool
    blow: Blow


class Counterattack(NamedTuple):
    attacker: Fighter
    target: Fighter
    arm: Arm


class Fight:
    def __init__(self, fighters: Iterable[Fighter], turn: Turn) -> None:
        self.fighters = {fighter.id: fighter for fighter in fighters}
        self.begun = turn.begun
        self.round = turn.round
        self.acted = list(turn.acted)
        self.acting = self.fighters.get(turn.acting)
        self.attacks = turn.attacks
        self.over = turn.over
        self.counter_by = self.fighters.get(turn.counter_by)

    @property
    def turn(self) -> Turn:
        return Turn(
            begun=self.begun,
            round=self.round,
            acted=tuple(self.acted),
            acting=self.acting.id if self.acting else "",
            attacks=self.attacks,
            over=self.over,
            counter_by=self.counter_by.id if self.counter_by else "",
        )

    @property
    def waiting(self) -> list[Fighter]:
        """Those who owe a Vitality test. Nothing else happens until it is settled."""
        return [each for each in self.fighters.values() if each.wounds.vitality_tests]

    def yet_to_act(self) -> list[Fighter]:
        others = (
            each
            for each in self.fighters.values()
            if each.id not in self.acted and each is not self.acting
        )
        return sorted(others, key=_precedence)

    def order(self) -> list[Fighter]:
        """This round, from first to last. Only those yet to act ever change places."""
        acted = [self.fighters[each] for each in self.acted if each in self.fighters]
        return [*acted, *([self.acting] if self.acting else []), *self.yet_to_act()]

    def without(self, absent: Container[str]) -> "Fight":
        """How the fight would stand if these were not in it. It changes no fighter."""
        fight = Fight((each for each in self.fighters.values() if each.id not in absent), self.turn)
        fight._pass_turn()
        return fight

    def is_ready(self, fighter: Fighter) -> bool:
        """A counter lasts until its fighter's next turn, and holds again if that is postponed."""
        return fighter.stance.ready and fighter is not self.acting

    def join(self, fighter: Fighter) -> None:
        ranks = [each.stance.rank % NPCS_RANK_FROM for each in self.fighters.values()]
        fighter.stance = Stance(rank=max(ranks, default=0) + 1 + NPCS_RANK_FROM * fighter.is_npc)
        self.fighters[fighter.id] = fighter
        self._reopen()

    def leave(self, fighter: Fighter) -> None:
        del self.fighters[fighter.id]
        if fighter is self.counter_by:
            self.counter_by = None
        if fighter is self.acting:
            self._end_turn()

    def tied_above(self) -> dict[Fighter, Fighter]:
        """For each fighter who has one: whoever has the same Movement and goes just before."""
        pairs = pairwise(sorted(self.fighters.values(), key=_precedence))
        return {lower: upper for upper, lower in pairs if upper.movement == lower.movement}

    def move_up(self, fighter: Fighter) -> None:
        other = self.tied_above().get(fighter)
        if other is None:
            raise Refusal(Message("Nobody with the same Movement goes earlier."))
        mine, theirs = fighter.stance, other.stance
        fighter.stance, other.stance = (
            mine.replace(rank=theirs.rank),
            theirs.replace(rank=mine.rank),
        )
        self._reopen()

    def may_cut_in(self, fighter: Fighter) -> bool:
        mid_turn = self.acting is not None and (self.attacks > 0 or self.over)
        to_come = fighter is not self.acting and fighter.id not in self.acted
        return fighter.up and to_come and not mid_turn

    def cut_in(self, fighter: Fighter) -> None:
        """The referee gives the turn to someone else. Whoever had it acts later in the round."""
        if not self.may_cut_in(fighter):
            raise Refusal(Message("Only someone yet to act can cut in, and only between turns."))
        self._begin_turn(fighter)

    def restrain(self, fighter: Fighter, restraint: Restraint) -> None:
        held_by = () if restraint == "free" else fighter.stance.held_by
        fighter.stance = fighter.stance.replace(restraint=restraint, held_by=held_by)

    def odds(self, target: Fighter, arm: Arm, modifier: int = 0) -> AttackOdds:
        bonus = modifier + self._actor().numbers.attack_bonus
        return attack_odds(arm.attack + bonus, target.defense, arm.inverted)

    def attack(
        self, target: Fighter, arm: Arm, dice: Dice, *, grab: bool = False, modifier: int = 0
    ) -> Attack:
        attacker = self._actor()
        if target is attacker or target.wounds.standing == "dead":
            raise Refusal(Message("Choose another target."), "target")
        bonus, defense = modifier + attacker.numbers.attack_bonus, target.defense
        struck = blow(dice, arm.attack + bonus, defense, arm.inverted, grab)
        if struck.hit:
            _strike(target, arm, struck.damage)
            if grab:
                _hold(target, attacker)
        reflex = arm.key == UNARMED and target.numbers.counters_hits
        if target.stance.ready and (reflex or not struck.hit):
            self.counter_by = target
        self._commit_to_turn(attacker)
        self.attacks += 1
        self.over = not struck.hit or self.attacks >= attacker.attacks_per_turn
        return Attack(attacker, target, arm, bonus, defense, grab, struck)

    def ready(self) -> None:
        fighter = self.take_other_action()
        fighter.stance = fighter.stance.replace(ready=True)

    def take_other_action(self) -> Fighter:
        fighter = self._actor()
        if self.attacks:
            raise Refusal(Message("A turn is attacks or one other action, never both."))
        self.end_turn()
        return fighter

    def end_turn(self) -> None:
        self._commit_to_turn(self._actor())
        self.over = True

    def settle(self) -> Counterattack | None:
        """Play on, after any change, until somebody has a choice to make or a test to roll."""
        self._let_go()
        counter = None
        if self.counter_by and not self.waiting:
            if self.counter_by.up and self.acting:
                counter = Counterattack(
                    self.counter_by, self.acting, self.counter_by.numbers.arms[0]
                )
                _strike(counter.target, counter.arm, counter.arm.attack)
            self.counter_by = None
        self._pass_turn()
        return counter

    def _pass_turn(self) -> None:
        if self.waiting:
            return
        if self.acting and (self.over or not self.acting.up):
            self._end_turn()
        if self.acting is None and any(each.up for each in self.fighters.values()):
            self._next_turn()

    def _actor(self) -> Fighter:
        if self.acting is None or self.waiting:
            raise Refusal(Message("The fight is waiting for a Vitality test or for the referee."))
        return self.acting

    def _let_go(self) -> None:
        """The fallen and the departed hold nobody, and the fallen counter nothing."""
        for fighter in self.fighters.values():
            stance = fighter.stance
            if stance.ready and not fighter.up:
                fighter.stance = stance.replace(ready=False)
            if stance.held_by:
                holders = (self.fighters.get(each) for each in stance.held_by)
                held_by = tuple(holder.id for holder in holders if holder and holder.up)
                restraint = stance.restraint if held_by else "free"
                fighter.stance = fighter.stance.replace(held_by=held_by, restraint=restraint)

    def _end_turn(self) -> None:
        if self.acting and self.begun:
            self.acted.append(self.acting.id)
        self.acting, self.counter_by = None, None

    def _next_turn(self) -> None:
        while True:
            for fighter in self.yet_to_act():
                if fighter.up:
                    return self._begin_turn(fighter)
                self.acted.append(fighter.id)
            self.round, self.acted = self.round + 1, []

    def _begin_turn(self, fighter: Fighter) -> None:
        self.acting, self.attacks, self.over = fighter, 0, False

    def _commit_to_turn(self, fighter: Fighter) -> None:
        """Until its first move, a turn can still go to someone else, and so has cost nothing."""
        self.begun = True
        if fighter.stance.ready:
            fighter.stance = fighter.stance.replace(ready=False)

    def _reopen(self) -> None:
        """Until the first move is made, the first turn goes to whoever is now fastest."""
        if not self.begun:
            self.acting, self.acted = None, []


def _precedence(fighter: Fighter) -> tuple[int, int]:
    return -fighter.movement, fighter.stance.rank


def _strike(target: Fighter, arm: Arm, damage: int) -> None:
    target.wounds = harm.afflict(harm.hurt(target.wounds, damage, target.cycle), *arm.inflicts)


def _hold(target: Fighter, grabber: Fighter) -> None:
    stance = target.stance
    target.stance = stance.replace(
        restraint="pinned" if stance.restraint == "pinned" else "grabbed",
        held_by=tuple(dict.fromkeys((*stance.held_by, grabber.id))),
    )
