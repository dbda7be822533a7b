"""The changes that play is made of. Each logs what it did, and queues the triggers it sets off."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

from rules import dice
from rules.amounts import Amount, Throw, names_in
from rules.bearers import Usable
from rules.durations import SECONDS, Duration, Ending, Time, Turns, Until
from rules.holdings import Holding
from rules.indexes import Hand
from rules.kinds import BaseCondition
from rules.library import Library
from rules.messages import Detail, Message, Text
from rules.records import MAX_TOTAL
from rules.table.actors import Actor
from rules.table.happenings import Happening, Note, moved_from, worked_sum
from rules.table.timers import remaining
from rules.table.uses import Contest, Faces, TypedDice, Use
from rules.terms import spoken
from rules.triggers import OnEnding
from rules.vitals import MOST_CONDITIONS, NEW_TIMER, Timer

A = TypeVar("A", bound=Actor)

ABSORBED = Note(Message("Absorbed"))


class Harm(NamedTuple):
    """Damage after its dealer's and its target's effects, and before absorption."""

    total: int
    kind: str = ""
    source: Actor | None = None
    notes: Sequence[Note] = ()
    absorbable: bool = True


class Changes(ABC, Generic[A]):
    """The lowest layer of a table: dice, the log, damage, resources and conditions."""

    def __init__(self, library: Library, house_rules: Any, throw: Throw = dice.throw) -> None:
        self.library = library
        self.house_rules = house_rules
        self.actors: dict[str, A] = {}
        self.happened: list[Happening] = []
        self.quiet = False  # nobody will read what happened, or roll again
        self.in_secret = False  # its tests and checks are rolled so
        self.pending: deque[Use] = deque()
        self.in_trigger = False
        self.work = 0  # outcomes so far in this move
        self.updates = 0
        self.rolled = False
        self.typed = TypedDice()
        self.typed_for: Callable[[Any], bool] = lambda actor: True  # whose rolls may be real
        self.real_dice = False  # the latest were
        self.faces: dict[str, tuple[int, ...]] = {}  # each roller's, in this move
        self.kept: dict[str, tuple[int, ...]] = {}  # the others', when one rolls again
        self.amounts: Faces = {}  # what this move's action threw after its roll
        self.kept_amounts: Faces = {}  # the same, when one of its targets rolls again
        self.thrower = throw
        self._rolled_under: list[tuple[A, str]] = []  # conditions that last until the next roll

    # What each game fills in

    @abstractmethod
    def in_fight(self, actor: A) -> bool: ...

    @abstractmethod
    def contest(self, use: Use) -> Contest | None:
        """The roll that this use needs, or None if the action has none."""

    @abstractmethod
    def fill_meter(self, actor: A, total: int, unabsorbed: int) -> tuple[bool, Text]:
        """Apply damage. Returns whether it hurt, and the meter in words."""

    @abstractmethod
    def lower_meter(self, actor: A, amount: int, notes: Sequence[Note]) -> tuple[bool, bool]:
        """Apply healing. Returns whether any was healed, and whether all of it was."""

    @abstractmethod
    def is_put_off(self, actor: A, by: Actor | None = None) -> bool:
        """Whether its turn has begun, and now waits for somebody else's. `by` is who asks."""

    def rest_meter(self, actor: A) -> bool:
        """Apply and log a rest. Returns whether it healed the last of the damage."""
        self.tell("play.rested", actor)
        return False

    # Dice and words

    def throw(self, number: int, sides: int) -> tuple[int, ...]:
        """Throw dice, taking any real faces that were typed before using the app's."""
        self.rolled, self.real_dice = True, bool(self.typed.left)
        if self.real_dice:
            return self.typed.take(number, sides)
        return tuple(self.thrower(number, sides))

    @contextmanager
    def app_dice(self) -> Iterator[None]:
        """Within this the app throws, and real faces that were typed are kept for later."""
        typed, self.typed = self.typed, TypedDice()
        yield
        self.typed = typed

    def roll(self, roller: A, number: int, sides: int) -> tuple[int, ...]:
        """Throw a test's or a check's dice, or reuse the faces kept from a roll made again."""
        faces, self.real_dice = self.kept.pop(roller.id, ()), False
        if len(faces) != number or max(faces) > sides:
            with nullcontext() if self.typed_for(roller) else self.app_dice():
                faces = self.throw(number, sides)
        self.count_roll(roller, faces)
        return faces

    def count_roll(self, roller: A, faces: tuple[int, ...]) -> None:
        """Record a roll, and mark the conditions that last until the next one.

        A secret roll marks none on anyone whom players see, since they would notice.
        """
        self.rolled = True
        self.faces.setdefault(roller.id, faces)
        if roller.hidden or not self.in_secret:
            self._rolled_under += [(roller, key) for key in _lasting_until(roller, "roll")]

    def end_rolled_under(self) -> None:
        """End the conditions that `count_roll` marked, once the roll has done its damage."""
        while self._rolled_under:
            self.end_condition(*self._rolled_under.pop(0))

    def tell(
        self,
        kind: str,
        who: Actor,
        other: Actor | None = None,
        /,
        *notes: Note,
        secret: bool = False,
        roll: Any = None,
        outcome: str = "",
        **values: Detail,
    ) -> None:
        """Add a line to `happened`. `kind` is a key of `happenings.WORDINGS`."""
        if not self.quiet:
            written = tuple(note for note in notes if note.text)
            other_id = other.id if other else ""
            self.happened.append(
                Happening(kind, who.id, other_id, values, written, secret, roll, outcome)
            )

    def _told_since(self, start: int) -> list[Happening]:
        """Remove and return the latest lines, so that their cause can go before them."""
        lines, self.happened[start:] = self.happened[start:], []
        return lines

    def set_off(
        self,
        actor: A,
        event: str,
        other: Actor | None = None,
        *,
        margin: int | None = None,
        dealt: int | None = None,
    ) -> None:
        """Queue the actor's triggers for an event, unless a trigger caused it."""
        for usable in () if self.in_trigger else actor.profile.triggers.get(event, ()):
            use = Use(actor, usable, "trigger", other=other, margin=margin, dealt=dealt)
            use.in_trigger, use.timer = True, _timer_of(actor, usable)
            self.pending.append(use)

    def update(self, actor: A, vitals: Any) -> None:
        """Change an actor, and notice the conditions that come on or end by themselves."""
        self.updates += 1
        if not self.library.automatic:
            actor.vitals = vitals
            return
        before = _automatic(actor)
        actor.vitals = vitals
        after = _automatic(actor)
        for key, condition in (before | after).items():
            if key not in after and key not in vitals.conditions:
                self._ended(actor, condition, NEW_TIMER, ())
            elif key not in before:
                self._tell_of("play.afflicted", actor, condition, ())
                if self.is_put_off(actor):
                    timers = actor.vitals.timers | {key: Timer(late=True)}
                    actor.vitals = actor.vitals.replace(timers=timers)

    # Damage and healing

    def work_out_damage(
        self,
        target: A,
        amount: int,
        kind: str = "",
        dealer: A | None = None,
        *,
        hit: bool = False,
        hand: Hand | None = None,
        divisor: int = 1,
        secret: bool = False,  # the kind is a hidden entry's
    ) -> Harm:
        """Damage after the dealer's effects, a grab's fifth and the target's effects."""
        amount = max(0, amount)
        notes = [Note(Message("{kind} damage", kind=spoken(kind)), secret=secret)] if kind else []
        if not (amount or hit):
            return Harm(0, kind, dealer)
        if dealer and dealer is not target and dealer.profile.changes_damage:
            bearer = dealer.profile.bearer
            if hand:
                dealt = bearer.damage_dealt(amount, kind, hit=hit, hand=hand)
            else:
                dealt = bearer.damage_without_weapon(amount, kind, hit=hit)
            if dealt.total != amount:
                notes.append(Note(Message("Dealt: {sum}", sum=worked_sum(dealt)), (dealer.id,)))
            amount = dealt.total
        amount //= divisor
        if not target.profile.changes_damage:
            return Harm(min(amount, MAX_TOTAL), kind, dealer, notes)
        taken = target.profile.bearer.damage_taken(amount, kind, hit=hit)
        if taken.total != amount:
            notes.append(Note(Message("Taken: {sum}", sum=worked_sum(taken)), (target.id,)))
        return Harm(taken.total, kind, dealer, notes)

    def wound(self, target: A, harm: Harm, tell: Callable[[Note], None] | None = None) -> None:
        """Deal worked-out damage. `tell`, if given, logs it in place of the usual line."""
        unabsorbed, start = harm.total, len(self.happened)
        if harm.total and harm.absorbable and target.profile.absorbs:
            vitals, unabsorbed = target.bearer.absorbing(harm.total, harm.kind)
            self.update_resources(target, vitals, ABSORBED, other=harm.source)
        is_hurt, meter = self.fill_meter(target, harm.total, unabsorbed)
        followed = self._told_since(start)
        if tell:
            tell(Note(meter, (target.id,)))
        else:
            self.tell(
                "play.hurt", target, None, *harm.notes, Note(meter, (target.id,)), n=harm.total
            )
        self.happened += followed
        if is_hurt:
            self.set_off(target, "hurt", harm.source, dealt=harm.total)
            self.end_lasting(target, "hurt")

    def attack_triggers(
        self, attacker: A, target: A, margin: int, hand: Hand | None, *, hit: bool = True
    ) -> list[Use]:
        """The triggers of a hit or a miss, to pass to `set_off_all` with the damage dealt.

        Call it before the wound, which may end the conditions that hold them. Of weapons, only the
        one that was used is set off.
        """
        if self.in_trigger:
            return []
        mine = attacker.profile.triggers.get("hit" if hit else "miss", ())
        theirs = target.profile.triggers.get("was_hit", ()) if hit else ()
        if not (mine or theirs):
            return []
        put_away = (hand or attacker.profile.bearer.hand(None)).put_away if mine else ()
        found = [(attacker, each, target) for each in mine if each.held.entry.key not in put_away]
        found += [(target, each, attacker) for each in theirs]
        return [
            Use(
                actor,
                usable,
                "trigger",
                other=other,
                margin=margin,
                timer=_timer_of(actor, usable),
                in_trigger=True,
            )
            for actor, usable, other in found
        ]

    def set_off_all(self, triggers: Iterable[Use], dealt: int) -> None:
        for use in triggers:
            self.pending.append(replace(use, dealt=dealt))

    def apply_healing(self, actor: A, amount: int, *notes: Note) -> Text:
        """Heal an actor. Returns the reason if that did nothing."""
        if actor.dead:
            return Message("The dead do not heal.")
        if held := actor.profile.bars.get("be_healed"):
            return Message("{name} keeps them from being healed.", name=held.shown)
        if amount <= 0:
            return Message("It comes to nothing.")
        healed, whole = self.lower_meter(actor, amount, notes)
        cured = whole and self.end_lasting(actor, "healed")
        return "" if healed or cured else Message("There is no damage to heal.")

    # Resources

    def update_resources(
        self, actor: A, vitals: Any, *notes: Note, other: Actor | None = None, told: bool = False
    ) -> bool:
        """Give an actor new vitals, and log each resource that moved. True if any did.

        Players hear of an NPC's resources only when an `other` moves them on purpose.
        """
        before, old = actor.bearer, actor.vitals.spent
        if vitals is actor.vitals:
            return False
        resources = before.index.resources
        was = {key: before.left(key) for key in resources if old.get(key) != vitals.spent.get(key)}
        start = len(self.happened)
        self.update(actor, vitals)
        followed = self._told_since(start)
        moves = {key: by for key in was if (by := actor.bearer.left(key) - was[key])}
        for key, by in moves.items():
            entry = resources[key]
            if not (told or self.quiet):
                left = Note(moved_from(entry.title, was[key], was[key] + by), (actor.id,))
                kind = "play.gained" if by > 0 else "play.lost"
                secret = entry.hidden or (
                    actor.is_npc and (other in (None, actor) or ABSORBED in notes)
                )
                self.tell(
                    kind, actor, None, *notes, left, secret=secret, n=abs(by), resource=entry.title
                )
            self.set_off(actor, f"{key}:{'up' if by > 0 else 'down'}", other, margin=abs(by))
        self.happened += followed
        return bool(moves)

    # Conditions

    def afflict(
        self,
        actor: A,
        condition: BaseCondition,
        *notes: Note,
        lasts: Sequence[Duration] = (),
        length: Callable[[Amount], int] | None = None,  # works out the amounts in `lasts`
        throw: Throw | None = None,
        memory: Timer = NEW_TIMER,
        caster: Actor | None = None,
    ) -> Text:
        """Put a condition on, or renew it. Returns the reason if it does not come on."""
        key, vitals = condition.key, actor.vitals
        others = tuple(each for each in vitals.conditions if each != key)
        if immune := actor.profile.bearer.immune_to(key):
            return Message("{name} makes them immune.", name=immune.held.shown)
        if len(others) >= MOST_CONDITIONS:
            return Message("Nobody can bear more than {n} conditions.", n=MOST_CONDITIONS)

        def as_its_bearer_reads(amount: Amount) -> int:
            bearer = actor.bearer.with_vitals(vitals.replace(timers=vitals.timers | {key: memory}))
            return bearer.work_out(amount, Holding(condition), throw=throw or self.throw).total

        length = length if lasts and length else as_its_bearer_reads
        stacks = vitals.timers.get(key, NEW_TIMER).stacks + 1 if key in vitals.conditions else 1
        timer = _timed(memory, lasts or condition.lasts, length, min(stacks, condition.stacks))
        if 0 in (timer.turns, timer.seconds):
            return Message("It would last no time at all.")
        if (actor, key) in self._rolled_under:
            self._rolled_under.remove((actor, key))
        if key in vitals.conditions and timer == vitals.timers.get(key, NEW_TIMER) == NEW_TIMER:
            return ""
        if not self.quiet:
            amounts = (e.amount for e in lasts or condition.lasts if not isinstance(e, Until))
            names = [name for amount in amounts for name in names_in(amount)]
            reads_caster = names and (lasts or any(name.scope for name in names))
            about = (actor.id, caster.id) if caster and reads_caster else (actor.id,)
            left = (Note(each, about) for each in remaining(timer))
            self._tell_of("play.afflicted", actor, condition, (*notes, *left))
        if self.is_put_off(actor, caster):  # it counts in that turn, but never ticks twice
            has_ticked = vitals.timers.get(key, NEW_TIMER).counting
            timer = timer.replace(counting=has_ticked, late=not has_ticked)
        self.update(actor, _without(vitals, key, (*others, key), timer))
        return ""

    def end_condition(self, actor: A, key: str, *notes: Note) -> bool:
        """Take a condition off. Returns whether it was on."""
        vitals = actor.vitals
        if key not in vitals.conditions:
            return False
        if condition := self.library.find(key, BaseCondition):
            self._ended(actor, condition, vitals.timers.get(key, NEW_TIMER), notes)
        others = tuple(each for each in vitals.conditions if each != key)
        self.update(actor, _without(vitals, key, others))
        return True

    def end_lasting(self, actor: A, until: Ending) -> bool:
        """End the conditions that last until this happens. Returns whether there were any."""
        keys = _lasting_until(actor, until)
        for key in keys:
            self.end_condition(actor, key)
        return bool(keys)

    def _ended(self, actor: A, ended: BaseCondition, timer: Timer, notes: Iterable[Note]) -> None:
        self._tell_of("play.cured", actor, ended, notes)
        for position, action in enumerate(ended.actions):
            if isinstance(action.trigger, OnEnding):
                usable = Usable(Holding(ended), position, action)
                use = Use(actor, usable, "ending", timer=timer, in_trigger=self.in_trigger)
                self.pending.append(use)

    def _tell_of(self, kind: str, actor: A, entry: BaseCondition, notes: Iterable[Note]) -> None:
        self.tell(kind, actor, None, *notes, secret=entry.hidden, condition=entry.title)


def _automatic(actor: Actor) -> dict[str, BaseCondition]:
    passing = actor.profile.bearer.index.passing
    return {e.key: e for e in actor.profile.conditions if e.automatic and e.key in passing}


def _timer_of(actor: Actor, usable: Usable) -> Timer | None:
    """The timer of a trigger's condition, read now because the trigger's cause may end it."""
    timer: Timer | None = actor.vitals.timers.get(usable.held.entry.key)
    return timer


def _lasting_until(actor: Actor, ending: Ending) -> list[str]:
    timers = actor.vitals.timers
    return [key for key in actor.vitals.conditions if ending in timers.get(key, NEW_TIMER).until]


def _timed(
    memory: Timer, lasts: Sequence[Duration], length: Callable[[Amount], int], stacks: int
) -> Timer:
    def shortest(lengths: Iterable[int]) -> int | None:
        return min((max(0, min(each, MAX_TOTAL)) for each in lengths), default=None)

    spans = [(each, length(each.amount)) for each in lasts if not isinstance(each, Until)]
    return memory.replace(
        stacks=stacks,
        turns=shortest(n for each, n in spans if isinstance(each, Turns)),
        seconds=shortest(n * SECONDS[each.unit] for each, n in spans if isinstance(each, Time)),
        until=sorted({each.event for each in lasts if isinstance(each, Until)}),
    )


def _without(vitals: Any, key: str, conditions: tuple[str, ...], timer: Timer = NEW_TIMER) -> Any:
    """The vitals with these conditions, and with `key`'s timer and owed test replaced."""
    timers = {each: old for each, old in vitals.timers.items() if each != key}
    return vitals.replace(
        conditions=conditions,
        timers=timers if timer == NEW_TIMER else timers | {key: timer},
        ending_tests=tuple(each for each in vitals.ending_tests if each != key),
    )


AnyChanges = Changes[Any]
