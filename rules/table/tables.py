"""The table that both games share, with its changes by hand, its game time and its fights.

A table is worked in memory. Its caller loads one, makes a move, calls `settle`, reads what
`happened` and stores what changed. After a Refusal it may be half changed, and is dropped.

It is built in layers, each a subclass of the one before and in a module of its name:
`Changes`, `Roster`, `Offering`, `Moves`, and `Table` here.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from rules.amounts import Amount, names_in
from rules.costs import Uses
from rules.durations import SECONDS, Duration, Unit
from rules.kinds import BaseCondition
from rules.library import Entry
from rules.messages import Message, Refusal, Text
from rules.table import clock
from rules.table.bills import renew_uses
from rules.table.changes import A
from rules.table.happenings import Note, amount_note
from rules.table.moves import Moves
from rules.table.previews import Preview
from rules.table.resolver import (
    run_pending,
)

NO_FIGHT = Message("There is no fight under way.")
NOT_YOUR_TURN = Message("It is not your turn.")
WAITING = Message("The fight is waiting for a test or for the referee.")


class Table(Moves[A]):
    """A game's subclass adds its dice, its damage and its turn order."""

    # What each game fills in

    @property
    @abstractmethod
    def acting(self) -> A | None: ...

    @abstractmethod
    def start_fight(self) -> None:
        """Begin a fight with nobody in it."""

    @abstractmethod
    def seat(self, actor: A) -> None:
        """Give it a place in the order."""

    @abstractmethod
    def unseat(self, actor: A) -> None: ...

    @abstractmethod
    def drop_fight(self) -> None: ...

    @abstractmethod
    def play_on(self) -> None:
        """Move the fight on, until somebody has a choice to make or a test to roll."""

    @abstractmethod
    def end_turn(self, actor: A | None = None) -> None: ...

    def try_attack(self, actor: A, target: A, weapon: str) -> tuple[list[Text], Preview] | None:
        """Make the book's own attack outside any fight, if it has one. Gives its price and odds."""
        return None

    def try_check(self, actor: A, entry: Entry) -> tuple[Text, Preview] | None:
        """Make a check that the entry changes, if the game has such. Gives its name and odds."""
        return None

    # Changes by hand

    def hurt(
        self, actor: A, amount: Amount, kind: str = "", dice: str = "", cause: Text = ""
    ) -> None:
        with self.move("", actor, "", self.choices(), dice):
            total, notes = self._by_hand(actor, amount)
            harm = self.work_out_damage(actor, total, kind)
            self.wound(actor, harm._replace(notes=(Note(cause), *notes, *harm.notes)))

    def heal(self, actor: A, amount: Amount, dice: str = "") -> None:
        with self.move("", actor, "", self.choices(), dice):
            total, notes = self._by_hand(actor, amount)
            if why_not := self.apply_healing(actor, total, *notes):
                raise Refusal(why_not)

    def _by_hand(self, actor: A, amount: Amount) -> tuple[int, list[Note]]:
        worked = actor.bearer.work_out(amount, throw=self.throw)
        about = (actor.id,) if names_in(amount) else ()
        return worked.total, [amount_note(worked, self.library, *about)]

    def put_on(self, actor: A, condition: str, lasts: Sequence[Duration] = ()) -> None:
        entry = self.library.find(condition, BaseCondition)
        if entry is None or not entry.approved:
            raise Refusal(Message("Choose a condition from the library."), "condition")
        if why_not := self.afflict(actor, entry, lasts=lasts):
            raise Refusal(why_not, "condition")
        run_pending(self)

    def take_off(self, actor: A, condition: str) -> None:
        self.end_condition(actor, condition)
        run_pending(self)

    def adjust(self, actor: A, resource: str, by: int) -> None:
        """Raise or lower a resource, stopping at 0 and at its maximum."""
        if resource not in actor.bearer.index.resources:
            raise Refusal(Message("They have no such resource."), "resource")
        self.update_resources(actor, actor.bearer.moved(resource, by))
        run_pending(self)

    # Time

    def pass_time(self, n: int, unit: Unit) -> None:
        """Let game time pass for everyone who is here."""
        if not 0 < n * SECONDS[unit] <= clock.LONGEST:
            days = clock.LONGEST // SECONDS["days"]
            raise Refusal(Message("From one round to {n} days can pass at once.", n=days), "amount")
        if any(map(self.in_fight, self.actors.values())):
            raise Refusal(Message("A fight counts its own time. End it first."))
        self._pass_time((e for e in self.actors.values() if not e.is_away), n * SECONDS[unit])

    def rest(self, actors: Iterable[A]) -> None:
        """Rest these actors and their companions for eight hours."""
        resting = list(dict.fromkeys(e for actor in actors for e in (actor, *actor.companions)))
        if any(map(self.in_fight, resting)):
            raise Refusal(Message("Nobody can rest in the middle of a fight."))
        self._pass_time(resting, clock.REST, resting=True)

    def end_session(self) -> None:
        for actor in self.actors.values():
            clock.end_period(self, actor, "session")

    # Fights

    def join(self, actor: A) -> None:
        for each in (actor.turn_taker, *actor.companions):
            if each.takes_turns and not self.in_fight(each) and not (each.owner and each.dead):
                self.seat(each)

    def leave(self, actor: A) -> None:
        for each in (actor, *actor.companions):
            if each.takes_turns and self.in_fight(each):
                self.unseat(each)
        if actor.is_npc:
            self.actors.pop(actor.id, None)

    def open_fight_for(self, newcomer: A) -> bool:
        """Renew a newcomer's uses, and set off their triggers for the start of a fight.

        Returns whether they have any, and so must not get them again by leaving and coming back.
        """
        matters = False
        for actor in newcomer.with_mounts:
            costs = (cost for each in actor.profile.actions for cost in each.action.costs)
            matters |= any(isinstance(cost, Uses) and cost.per == "fight" for cost in costs)
            matters |= "fight" in actor.profile.triggers
            renew_uses(self, actor, "fight")
            self.set_off(actor, "fight")
        run_pending(self)
        return matters

    def begin_turn_of(self, taker: A) -> None:
        for actor in taker.with_mounts:
            clock.begin_turn(self, actor)

    def resume_turn_of(self, taker: A) -> None:
        for actor in taker.with_mounts:
            clock.resume_turn(self, actor)

    def end_turn_of(self, taker: A) -> None:
        for actor in taker.with_mounts:
            clock.end_turn(self, actor)

    def end_fight(self) -> None:
        """End the fight, and take its NPCs off the table."""
        self.drop_fight()
        self.actors = {key: each for key, each in self.actors.items() if not each.is_npc}
        for actor in self.actors.values():
            clock.end_period(self, actor, "fight")

    def settle(self) -> None:
        """Play on after any change, until somebody has a choice to make or a test to roll."""
        self.work = 0
        for actor in () if self.quiet else list(self.actors.values()):
            if actor.vitals.ending_tests and not actor.waits:
                self.update(actor, actor.vitals.replace(ending_tests=()))
            vitals = actor.vitals
            if vitals.is_paused and not actor.waits and not self.in_fight(actor):
                clock.pass_time(self, actor, vitals.paused, resting=vitals.resting)
        self.play_on()


AnyTable = Table[Any]
