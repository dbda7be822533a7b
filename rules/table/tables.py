"""Everyone at the table, and the moves that both games have.

A table is worked in memory. Its caller loads one, makes a move, calls `settle`, reads what
`happened` and stores what changed. After a Refusal it may be half changed, and is dropped.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, ClassVar

from rules import dice
from rules.actions import Action
from rules.amounts import Amount, Throw, names_in
from rules.bearers import Bearer, Usable
from rules.costs import Uses
from rules.durations import SECONDS, Duration, Unit, span
from rules.gear import Equipment
from rules.holdings import Holding
from rules.indexes import Hand
from rules.kinds import BaseCompanion, BaseCondition
from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text
from rules.npcs import BaseNpc
from rules.outcomes import TakeOff
from rules.records import Record
from rules.sheets import BaseSheet
from rules.table import clock, previews
from rules.table.actors import Actor, companion_id, rolls_again
from rules.table.bills import Bill, renew_uses
from rules.table.changes import A, Changes
from rules.table.happenings import Note, amount_note
from rules.table.intents import is_hostile
from rules.table.previews import Offer, Owed, Preview
from rules.table.replays import Move, Replay
from rules.table.resolver import (
    Resolution,
    aimed_at,
    eligible,
    reads_target,
    run_pending,
    within_reach,
)
from rules.table.uses import Choices, TypedDice, Use, switch_key
from rules.vitals import Vitals

GONE = Message("They are no longer in play.")
NO_FIGHT = Message("There is no fight under way.")
NOT_YOUR_TURN = Message("It is not your turn.")
WAITING = Message("The fight is waiting for a test or for the referee.")
SETTLED = Message("That test has been rolled already.")


@lru_cache(maxsize=256)
def _bearer_kept(library: Library, *inputs: str) -> list[Bearer]:
    """A place for an NPC's, which every page of a fight would otherwise work out again."""
    return []


class Table(Changes[A]):
    """The moves of play. A game's subclass adds its dice, its damage and its turn order."""

    actor_type: type[A]
    choices: ClassVar[type[Choices]] = Choices
    npc_type: ClassVar[type[BaseNpc]]
    unhurt: ClassVar[Vitals]  # an NPC's, to begin with

    def __init__(self, library: Library, house_rules: Any, throw: Throw = dice.throw) -> None:
        super().__init__(library, house_rules, throw)
        self._moves: list[Move] = []
        self._touched: set[str] = set()

    # What each game fills in

    @abstractmethod
    def revised(self, sheet: Any, state: Any) -> Bearer:
        """A character's bearer in another state."""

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
    def turn_refusal(self, actor: A, takes: str) -> Text:
        """Why someone in the fight cannot spend the turn, or one of its attacks."""

    @abstractmethod
    def spend_turn(self, resolution: Resolution) -> None:
        """Count an action that was just used against its user's turn."""

    @abstractmethod
    def fight_parts(self) -> dict[str, Record]:
        """All of the fight that a roll can change."""

    @abstractmethod
    def set_fight_part(self, name: str, part: Any) -> None: ...

    @abstractmethod
    def end_turn(self, actor: A | None = None) -> None: ...

    def try_attack(self, actor: A, target: A, weapon: str) -> tuple[list[Text], Preview] | None:
        """Make the book's own attack outside any fight, if it has one. Gives its price and odds."""
        return None

    def try_check(self, actor: A, entry: Entry) -> tuple[Text, Preview] | None:
        """Make a check that the entry changes, if the game has such. Gives its name and odds."""
        return None

    def hand_for(self, actor: A, usable: Usable) -> Hand | None:
        entry = usable.held.entry
        return actor.bearer.hand(entry) if isinstance(entry, Equipment) and entry.strikes else None

    def bill(self, use: Use) -> Bill:
        return Bill(use, use.action.costs)

    # Who is here

    def add_character(
        self, character_id: str, sheet: BaseSheet[Any, Any, Any], *, away: bool = False
    ) -> A:
        def bear(state: Any) -> Bearer:
            return sheet.bearer if state is sheet.state else self.revised(sheet, state)

        owner = self.actors[character_id] = self.actor_type(character_id, sheet.state, bear)
        owner.away = away
        for owned in sheet.state.companions:
            if entry := self.library.find(owned.entry, BaseCompanion):
                npc = self.npc_type.from_companion(entry, owned.name)
                key, bearing = companion_id(owner.id, owned.id), partial(self._bear, npc)
                companion = self.actor_type(key, owned.vitals, bearing, npc=npc, owner=owner)
                companion.entry = entry
                owner.companions.append(companion)
                self.actors[key] = companion
        return owner

    def add_npc(self, npc_id: str, npc: Any, vitals: Any = None, *, hidden: bool = False) -> A:
        actor = self.actors[npc_id] = self.new_npc(npc_id, npc, vitals, hidden=hidden)
        return actor

    def new_npc(self, npc_id: str, npc: Any, vitals: Any = None, *, hidden: bool = False) -> A:
        """An actor for an NPC, without adding it to the table."""
        bear = partial(self._bear, npc)
        return self.actor_type(npc_id, vitals or self.unhurt, bear, npc=npc, hidden=hidden)

    def change_npc(self, actor: A, npc: Any) -> None:
        actor.npc = npc
        actor.rebuild(partial(self._bear, npc))

    def _bear(self, npc: BaseNpc, vitals: Any) -> Bearer:
        inputs = (each.model_dump_json() for each in (npc, vitals, self.house_rules))
        if not (kept := _bearer_kept(self.library, *inputs)):
            kept.append(npc.bearer(vitals, self.library, self.house_rules))
        return kept[0]

    def find(self, actor_id: str) -> A:
        if actor_id not in self.actors:
            raise Refusal(GONE, "targets")
        return self.actors[actor_id]

    def changed_states(self) -> Iterator[tuple[str, Any]]:
        """Each character whom play has changed, by id, with its new state."""
        for actor in self.actors.values():
            if (
                actor.npc is None
                and actor.vitals is not actor.loaded
                and actor.vitals != actor.loaded
            ):
                yield actor.id, actor.vitals

    def is_final(self, actor: A) -> bool:
        """Whether a player may not undo the move: it rolled dice, or touched somebody else."""
        head = actor.owner or actor
        others = (each for each in self.actors.values() if (each.owner or each) is not head)
        return self.rolled or any(e.id in self._touched or e.vitals != e.loaded for e in others)

    # Before an action

    def offers(self, actor: A) -> list[Offer]:
        offers = []
        for usable in actor.profile.actions:
            if usable.action.trigger is None:
                use = Use(actor, usable, choices=self.choices())
                bill = self.bill(use)
                price = [note.text for note in bill.price()]
                refusal = self._refusal(use, bill)
                hostile = is_hostile(usable.action, self.library)
                offers.append(
                    Offer(
                        usable.key, use.title, usable.held, usable.action, price, refusal, hostile
                    )
                )
        return offers

    def candidates(self, actor: A, offer: Offer | Usable) -> list[A]:
        """Whom an action reaches or, if targets are chosen, could reach: likeliest first."""
        action = offer.action
        if action.aim not in ("one", "several"):
            return aimed_at(self, Use(actor, Usable(offer.held, 0, action)))  # type: ignore[return-value]
        hostile = is_hostile(action, self.library) is not False

        def unlikely(each: Actor) -> tuple[bool, bool, bool]:
            wrong_side = (each.side == actor.side) == hostile
            return wrong_side, hostile and not each.up, (each is actor) == hostile

        return sorted(within_reach(self, actor), key=unlikely)  # type: ignore[arg-type]

    def reached(self, actor: A, usable: Usable, targets: Sequence[A]) -> list[A]:
        """Those of these on whom the action could be used now."""
        use = Use(actor, usable, choices=self.choices())
        if self._refusal(use, self.bill(use)):
            return []
        return [each for each in targets if eligible(use, [each])]

    def preview(self, actor: A, key: str, choices: Choices | None = None) -> Preview:
        use = self._use(actor, key, choices or self.choices())
        chosen = self._chosen(use) if use.action.aim in ("one", "several") else []
        use.targets = chosen or self.candidates(actor, use.usable)
        preview = self.preview_use(use)
        if chosen or use.action.aim not in ("one", "several"):
            return preview
        return preview._replace(dice=previews.dice_of(self, replace(use, targets=use.targets[:1])))

    def preview_use(self, use: Use) -> Preview:
        actor, targets = use.actor, use.targets
        switches = previews.switches_for(
            actor, targets, lambda each: previews.measure_use(self, replace(use), each)
        )
        with self.switched(actor, targets, use.choices):
            use = replace(use)
            contest = self.contest(use)
            return Preview(
                contest.describe(targets[0] if targets else actor) if contest else "",
                [*(contest.switches() if contest else ()), *switches],
                previews.dice_of(self, use),
                previews.chances_of(self, use),
            )

    def _use(self, actor: A, key: str, choices: Choices) -> Use:
        for usable in actor.profile.actions:
            if usable.key == key and usable.action.trigger is None:
                return Use(actor, usable, choices=choices, hand=self.hand_for(actor, usable))
        raise Refusal(Message("That action is no longer at hand."))

    def _refusal(self, use: Use, bill: Bill) -> Text:
        """Why an action cannot be used now, or nothing if it can.

        Rolling again is open to someone who has fainted, since it may be for that Vitality test.
        """
        actor: Any = use.actor
        action, entry, again = use.action, use.usable.held.entry, rolls_again(use.action)
        if not entry.approved:
            return Message("{name} awaits the referee's approval", name=use.title)
        if not again and (inability := self.inability(actor)):
            return inability
        if isinstance(entry, Equipment) and (bar := actor.profile.bearer.cannot_use(entry)):
            return Message("{name} keeps you from using it.", name=bar.held.shown)
        if not again and self.in_fight(actor):
            if action.time:
                return Message("It takes too long for a fight.")
            if action.takes != "nothing" and (refusal := self.turn_refusal(actor, action.takes)):
                return refusal
        if action.only_if and not reads_target(action.only_if) and not eligible(use, [actor]):
            return self._only_if(use)
        return bill.refusal()

    def inability(self, actor: A) -> Text:
        if not actor.up:
            return Message("The fallen cannot act.")
        if held := actor.profile.bars.get("act"):
            return Message("{name} keeps you from acting.", name=held.shown)
        return ""

    def _only_if(self, use: Use) -> Text:
        if use.action.only_if is None or use.is_secret:
            return Message("It cannot be used now.")
        return Message("Only if {comparison}", comparison=use.action.only_if.describe(self.library))

    def _chosen(self, use: Use) -> list[A]:
        return [self.find(each) for each in dict.fromkeys(use.choices.targets)]

    def _aim(self, use: Use) -> list[Actor]:
        aim, targets = use.action.aim, aimed_at(self, use)
        if aim in ("one", "several"):
            targets = [*self._chosen(use)]
            if not targets or (aim == "one" and len(targets) > 1):
                wanted = (
                    Message("Choose one target.") if aim == "one" else Message("Choose a target.")
                )
                raise Refusal(wanted, "targets")
            if any(each.dead for each in targets):
                raise Refusal(Message("Choose another target."), "targets")
            if not set(within_reach(self, use.actor)).issuperset(targets):
                raise Refusal(Message("Join the fight first."), "targets")
        if not targets:
            raise Refusal(Message("There is nobody for it to reach."), "targets")
        if not (targets := eligible(use, targets)):
            raise Refusal(self._only_if(use), "targets")
        return targets

    # Moves that roll

    @contextmanager
    def switched(self, actor: Actor, targets: Sequence[Actor], choices: Choices) -> Iterator[None]:
        """Within this, the chosen switches are on for the actor and the targets."""
        owners = dict.fromkeys((actor, *targets)) if choices.switches else {}
        for owner in owners:
            names, other = owner.bearer.index.switches, None if owner is actor else owner
            owner.switch_on(each for each in names if switch_key(each, other) in choices.switches)
        try:
            yield
        finally:
            for owner in owners:
                owner.switch_on(())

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

    def _pass_time(self, actors: Iterable[A], seconds: int, *, resting: bool = False) -> None:
        actors = list(actors)
        if any(each.vitals.is_paused for each in actors):
            raise Refusal(Message("Time is waiting for a test. Roll it first."))
        for actor in actors:
            self.work = 0
            clock.pass_time(self, actor, seconds, resting=resting)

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
