"""The order of a fight's turns, and where it has got to. The table says what is done in them."""

from collections.abc import Container, Iterable
from itertools import pairwise

from rules.fenaria.fighters import Fighter, Restraint, Stance
from rules.messages import Message, Refusal
from rules.records import Key, Record, unwritten
from rules.table.tables import WAITING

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
    counters: tuple[tuple[Key, Key], ...] = unwritten(())  # any more: by whom, and against whom
    started: tuple[Key, ...] = unwritten(())  # whose turns have begun in this round
    opened: tuple[Key, ...] = unwritten(())  # for whom the fight's start must not come again


class Fight:
    def __init__(self, fighters: Iterable[Fighter], turn: Turn) -> None:
        self.fighters = {fighter.id: fighter for fighter in fighters}
        self.newcomers: list[Fighter] = []  # since it was loaded
        self.go_to(turn)

    def go_to(self, turn: Turn) -> None:
        self.begun = turn.begun
        self.round = turn.round
        self.acted = list(turn.acted)
        self.acting = self.fighters.get(turn.acting)
        self.attacks = turn.attacks
        self.over = turn.over
        first = [(turn.counter_by, turn.acting)] if turn.counter_by else []
        self.counters = [*first, *turn.counters]
        self.started = list(turn.started)
        self.opened = list(turn.opened)
        self._given = False  # the turn has just gone to whoever is acting

    @property
    def turn(self) -> Turn:
        acting, counter_by, counters = self.acting.id if self.acting else "", "", self.counters
        if counters and counters[0][1] == acting:
            counter_by, counters = counters[0][0], counters[1:]
        return Turn(
            begun=self.begun,
            round=self.round,
            acted=tuple(self.acted),
            acting=acting,
            attacks=self.attacks,
            over=self.over,
            counter_by=counter_by,
            counters=tuple(counters),
            started=tuple(self.started),
            opened=tuple(self.opened),
        )

    @property
    def waiting(self) -> list[Fighter]:
        """The fighters who owe a test. Nothing else happens until it is settled."""
        waiting = []
        for fighter in self.fighters.values():
            if fighter.may_wait and fighter.waits:
                waiting.append(fighter)
            for each in fighter.companions:
                if each.may_wait and each.waits and not each.takes_turns:
                    waiting.append(each)
        return waiting

    def yet_to_act(self) -> list[Fighter]:
        gone = {*self.acted, self.acting and self.acting.id}
        others = [each for key, each in self.fighters.items() if key not in gone]
        return sorted(others, key=_precedence)

    def order(self) -> list[Fighter]:
        """This round, from first to last. Only those yet to act ever change places."""
        acted = [self.fighters[each] for each in self.acted if each in self.fighters]
        return [*acted, *([self.acting] if self.acting else []), *self.yet_to_act()]

    def without(self, absent: Container[str]) -> "Fight":
        """How the fight would stand if these were not in it. It changes no fighter."""
        fight = Fight((each for each in self.fighters.values() if each.id not in absent), self.turn)
        fight._look_ahead()
        return fight

    def is_ready(self, fighter: Fighter) -> bool:
        """A counter lasts until its fighter's next turn, and holds again if that is postponed."""
        return fighter.stance.ready and fighter is not self.acting

    def join(self, fighter: Fighter) -> None:
        ranks = [each.stance.rank % NPCS_RANK_FROM for each in self.fighters.values()]
        fighter.stance = Stance(rank=max(ranks, default=0) + 1 + NPCS_RANK_FROM * fighter.is_npc)
        self.fighters[fighter.id] = fighter
        self.newcomers.append(fighter)
        self._reopen()

    def leave(self, fighter: Fighter) -> None:
        del self.fighters[fighter.id]
        self.counters = [pair for pair in self.counters if fighter.id not in pair]
        self.newcomers = [each for each in self.newcomers if each is not fighter]
        if fighter is self.acting and self.begun:
            self.close_turn()
        elif fighter is self.acting:
            self.acting = None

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
        self._give_turn(fighter)

    def restrain(self, fighter: Fighter, restraint: Restraint) -> None:
        held_by = () if restraint == "free" else fighter.stance.held_by
        fighter.stance = fighter.stance.replace(restraint=restraint, held_by=held_by)

    def hold(self, target: Fighter, grabber: Fighter) -> None:
        stance = target.stance
        target.stance = stance.replace(
            restraint="pinned" if stance.restraint == "pinned" else "grabbed",
            held_by=tuple(dict.fromkeys((*stance.held_by, grabber.id))),
        )

    # What the acting fighter does with the turn

    def count_attack(self, *, missed: bool) -> None:
        attacker = self._commit_to_turn()
        self.attacks += 1
        self.over = missed or self.attacks >= attacker.attacks_per_turn

    def ready(self) -> None:
        fighter = self.take_other_action()
        fighter.stance = fighter.stance.replace(ready=True)

    def take_other_action(self) -> Fighter:
        fighter = self._actor()
        if not fighter.can_act:
            raise Refusal(Message("They cannot act. End the turn."))
        if self.attacks:
            raise Refusal(Message("A turn is attacks or one other action, never both."))
        self.finish_turn()
        return fighter

    def end_turn(self) -> None:
        self._actor()
        self.finish_turn()

    def finish_turn(self) -> None:
        """Mark the turn as over. It passes as soon as no test is waiting."""
        self._commit_to_turn()
        self.over = True

    @property
    def holdup(self) -> Message:
        """What to tell somebody who tries to move while the fight is waiting."""
        if any(each.ending_test for each in self.waiting):
            return WAITING
        return Message("The fight is waiting for a Vitality test or for the referee.")

    def _actor(self) -> Fighter:
        if self.acting is None or self.waiting:
            raise Refusal(self.holdup)
        return self.acting

    def _commit_to_turn(self) -> Fighter:
        """Note a turn's first move. Until then it can go to someone else at no cost."""
        assert self.acting
        self.begun = True
        if self.acting.stance.ready:
            self.acting.stance = self.acting.stance.replace(ready=False)
        return self.acting

    # Passing the turn, in steps between which the table does what is due

    def let_go(self) -> None:
        """End the grabs of the fallen and the departed, and the counters of the fallen."""
        for fighter in self.fighters.values():
            stance = fighter.stance
            if stance.ready and not fighter.up:
                fighter.stance = stance.replace(ready=False)
            if stance.held_by:
                holders = (self.fighters.get(each) for each in stance.held_by)
                held_by = tuple(holder.id for holder in holders if holder and holder.up)
                restraint = stance.restraint if held_by else "free"
                fighter.stance = fighter.stance.replace(held_by=held_by, restraint=restraint)

    def close_turn(self) -> None:
        if self.acting:
            self.acted.append(self.acting.id)
        self.acting = None

    def next_place(self) -> bool:
        """Give the turn to whoever is next, even if fallen. False if nobody is up."""
        if not any(each.up for each in self.fighters.values()):
            return False
        if not (others := self.yet_to_act()):
            self.round, self.acted, self.started = self.round + 1, [], []
            others = self.yet_to_act()
        self._give_turn(others[0])
        return True

    def is_put_off(self, fighter: Fighter) -> bool:
        waiting = fighter is not self.acting or self._given
        return waiting and fighter.id in self.started and fighter.id not in self.acted

    def takes_up(self) -> bool:
        """True once each time that the turn goes to somebody."""
        given, self._given = self._given, False
        return given

    def begins(self) -> bool:
        """True once for each turn, however often it is put off and taken up again."""
        if self.acting is None or self.acting.id in self.started:
            return False
        self.started.append(self.acting.id)
        return True

    def _give_turn(self, fighter: Fighter) -> None:
        self.acting, self.attacks, self.over, self._given = fighter, 0, False, True

    def _look_ahead(self) -> None:
        """Skip to the next fighter who is up, without running anything on the way."""
        while not self.waiting and (self.acting is None or self.over or not self.acting.up):
            self.close_turn()
            if not self.next_place():
                return

    def _reopen(self) -> None:
        """Until the first move is made, the first turn goes to whoever is now fastest."""
        if not self.begun:
            self.acting, self.acted = None, []


def _precedence(fighter: Fighter) -> tuple[int, int]:
    return -fighter.movement, fighter.stance.rank
