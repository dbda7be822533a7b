"""The moves that roll dice: using an action, ending a condition, and making a roll again."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rules import dice
from rules.actions import Action
from rules.amounts import Throw
from rules.bearers import Usable
from rules.durations import SECONDS, span
from rules.holdings import Holding
from rules.kinds import BaseCondition
from rules.library import Library
from rules.messages import Message, Refusal
from rules.outcomes import TakeOff
from rules.records import Record
from rules.table import clock
from rules.table.actors import Actor, rolls_again
from rules.table.bills import Bill
from rules.table.changes import A
from rules.table.happenings import Note
from rules.table.offering import Offering
from rules.table.previews import Owed
from rules.table.replays import Move, Replay
from rules.table.resolver import (
    Resolution,
    run_pending,
)
from rules.table.uses import Choices, TypedDice, Use, switch_key

SETTLED = Message("That test has been rolled already.")


class Moves(Offering[A]):
    def __init__(self, library: Library, house_rules: Any, throw: Throw = dice.throw) -> None:
        super().__init__(library, house_rules, throw)
        self._moves: list[Move] = []
        self._touched: set[str] = set()

    # What each game fills in

    @abstractmethod
    def spend_turn(self, resolution: Resolution) -> None:
        """Count an action that was just used against its user's turn."""

    @abstractmethod
    def fight_parts(self) -> dict[str, Record]:
        """The parts of the fight that a roll can change, by name, so it can be rolled again."""

    @abstractmethod
    def set_fight_part(self, name: str, part: Any) -> None: ...

    # Using an action

    @contextmanager
    def move(self, kind: str, actor: A, key: str, terms: Record, typed: str = "") -> Iterator[None]:
        """Wraps any move that rolls, and records what `repeat` needs to make it again."""
        self.work, self.faces = 0, {}
        self.amounts, self.kept_amounts = self.kept_amounts, {}
        if typed:
            self.typed = TypedDice(typed)
        before = {} if self.quiet else self._parts()
        yield
        if self.typed.left:
            raise Refusal(Message("That is more dice than this needs."), "dice")
        if not self.quiet:
            self._moves.append(
                Move(kind, actor.id, key, terms, before, dict(self.faces), self.amounts)
            )
        self.end_rolled_under()
        run_pending(self)

    def is_final(self, actor: A) -> bool:
        """Whether a player may not undo the move: it rolled dice, or touched somebody else."""
        head = actor.owner or actor
        others = (each for each in self.actors.values() if (each.owner or each) is not head)
        return self.rolled or any(e.id in self._touched or e.vitals != e.loaded for e in others)

    def use(
        self, actor: A, key: str, choices: Choices | None = None, replay: Replay | None = None
    ) -> None:
        choices = choices or self.choices()
        if rolls_again(self._use(actor, key, choices).action):
            self._roll_again(actor, key, choices, replay)
        else:
            with self.move("use", actor, key, choices, choices.dice):
                self._carry_out(replace(self._use(actor, key, choices), faces=self.amounts))

    def _carry_out(self, use: Use) -> Resolution:
        actor: Any = use.actor
        bill = self.bill(use)
        if refusal := self._refusal(use, bill):
            raise Refusal(refusal)
        use.targets = self._aim(use)
        self._touched.update(each.id for each in use.targets)
        self._announce(use, bill)
        if use.action.time:
            seconds = use.total(use.action.time.amount) * SECONDS[use.action.time.unit]
            with self.app_dice():
                self._pass_time([actor], max(0, min(seconds, clock.LONGEST)))
        with self.switched(actor, use.targets, use.choices):
            resolution = Resolution(self, replace(use), bill)
            resolution.run()
        if self.in_fight(actor) and not rolls_again(use.action):
            self.spend_turn(resolution)
        return resolution

    def _announce(self, use: Use, bill: Bill) -> None:
        if self.quiet:
            return
        actor, (first, *others) = use.actor, use.targets
        target = None if others or first is actor else first
        notes = [*([use.cause._replace(otherwise=None)] if use.is_secret else []), *bill.price()]
        if use.action.time:
            length = span(max(0, use.total(use.action.time.amount)), use.action.time.unit)
            notes.append(Note(Message("It takes {time}", time=length)))
        notes += self.switch_notes(actor, use.targets, use.choices)
        if use.usable.held.entry.kind != "spell":
            self.tell(
                "play.used_on" if target else "play.used", actor, target, *notes, entry=use.title
            )
        else:
            kind = "play.cast_on" if target else "roll.cast" if use.action.roll else "play.cast"
            self.tell(kind, actor, target, *notes, spell=use.title)

    def switch_notes(self, actor: Actor, targets: Sequence[Actor], choices: Choices) -> list[Note]:
        return [
            Note(Message("Switched on: {name}", name=each.title), (owner.id,), secret=each.hidden)
            for owner in (dict.fromkeys((actor, *targets)) if choices.switches else ())
            for name, each in owner.bearer.index.switches.items()
            if switch_key(name, None if owner is actor else owner) in choices.switches
        ]

    def _pass_time(self, actors: Iterable[A], seconds: int, *, resting: bool = False) -> None:
        actors = list(actors)
        if any(each.vitals.is_paused for each in actors):
            raise Refusal(Message("Time is waiting for a test. Roll it first."))
        for actor in actors:
            self.work = 0
            clock.pass_time(self, actor, seconds, resting=resting)

    # Tests that end a condition

    def owed(self, actor: A, choices: Choices | None = None) -> Owed | None:
        """The ending test that the actor must roll next, with its odds."""
        if (condition := actor.ending_test) is None:
            return None
        roll, switches, thrown, chances = self.preview_use(self._to_end(actor, condition, choices))
        return Owed(condition, roll, chances[actor.id], switches, thrown)

    def roll_ending(self, actor: A, condition: str = "", choices: Choices | None = None) -> None:
        """Roll the ending test that is due. `condition` is the one that the roller saw."""
        due = actor.ending_test
        if due is None or condition not in ("", due.key):
            raise Refusal(SETTLED)
        use = self._to_end(actor, due, choices)
        with self.move("ending", actor, due.key, use.choices, use.choices.dice):
            owed = [key for key in actor.vitals.ending_tests if key != due.key]
            self.update(actor, actor.vitals.replace(ending_tests=owed))
            with self.switched(actor, (), use.choices):
                Resolution(self, use, Bill(use, ())).run()

    def _to_end(self, actor: A, condition: BaseCondition, choices: Choices | None) -> Use:
        action = Action(roll=condition.ends_on, outcomes=(TakeOff(entry=condition.key),))
        usable = Usable(Holding(condition), 0, action)
        return Use(actor, usable, "ending_test", choices or self.choices(), [actor])

    # Rolling again

    def _parts(self) -> dict[str, Record]:
        return {each.id: each.vitals for each in self.actors.values()} | self.fight_parts()

    def _set_parts(self, parts: Iterable[tuple[str, Any]]) -> None:
        for name, part in parts:
            if name in self.actors:
                self.actors[name].vitals = part
            else:
                self.set_fight_part(name, part)

    def replays(self) -> dict[str, Replay]:
        """By roller, how to make their latest roll again, if anyone could have them do so."""
        if not any(move.faces for move in self._moves):
            return {}
        afters = [*(move.before for move in self._moves[1:]), self._parts()]
        return {
            roller: move.replay(roller, after)
            for move, after in zip(self._moves, afters, strict=True)
            for roller in move.faces
            if roller in self.actors and self._can_be_helped(self.actors[roller])
        }

    def _can_be_helped(self, roller: A) -> bool:
        return roller.profile.rolls_again or any(
            each.side == roller.side and each.profile.has_others_roll_again
            for each in self.actors.values()
        )

    def may_repeat(self, replay: Replay | None) -> bool:
        return (
            replay is not None and replay.actor in self.actors and replay.stands_in(self._parts())
        )

    def _roll_again(self, actor: A, key: str, choices: Choices, replay: Replay | None) -> None:
        """Put the last roll back, pay for this action, and make that roll again.

        It takes no turn, and its cost is paid from what the first roll had not yet spent.
        """
        reached = self._aim(self._use(actor, key, choices))
        if replay is None or self.actors.get(replay.roller) not in reached:
            raise Refusal(Message("There is no roll to make again."))
        if not self.may_repeat(replay):
            raise Refusal(Message("Too much has changed since that roll."))
        now, lines = self._parts(), len(self.happened)
        self._set_parts((name, replay.undone(name, self._parts()[name])) for name in replay.changes)
        if inability := self.inability(actor):
            raise Refusal(inability)
        self.faces = {}
        if self._carry_out(self._use(actor, key, choices)).rolls_again:
            self.end_rolled_under()
            run_pending(self)
            self.tell("roll.again", self.actors[replay.roller])
            self.kept = dict(replay.kept)
            self.kept_amounts = {key: [*thrown] for key, thrown in replay.amounts.items()}
            self.repeat(replay, choices.dice)
            self.kept = {}
            return
        # Its own roll failed. The first result stands, and the same dice fall on top of it.
        self.pending.clear()
        del self.happened[lines:]
        self._set_parts(now.items())
        self.kept = dict(self.faces)
        with self.move("use", actor, key, choices):
            self._carry_out(self._use(actor, key, choices))
            self.faces = {}

    def repeat(self, replay: Replay, typed: str) -> None:
        actor, choices = self.actors[replay.actor], self.replayed_choices(replay, typed)
        if replay.move == "ending":
            self.roll_ending(actor, replay.key, choices)
        else:
            self.use(actor, replay.key, choices)

    def replayed_choices(self, replay: Replay, typed: str) -> Any:
        return self.choices.model_validate(replay.terms | {"dice": typed})
