"""Fenária's table: the Damage Meter, tests, attacks, and the fight's turns."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar

from rules.actions import Action
from rules.amounts import reads
from rules.bearers import Bearer, Usable
from rules.fenaria import harm, workings
from rules.fenaria.attempts import Attempt, Terms, attempt
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.contests import Side, TwoDice, chosen
from rules.fenaria.entries import Weapon
from rules.fenaria.fighters import UNARMED, Arm, Fighter
from rules.fenaria.npcs import Npc
from rules.fenaria.rolls import (
    DOUBLE_ONE,
    DOUBLE_SIX,
    GRAB_DIVISOR,
    Dice,
    Outcome,
    blow,
    judge,
    reading,
)
from rules.fenaria.sheet import evaluate
from rules.fenaria.state import Standing, Wounds
from rules.fenaria.values import LABELS
from rules.holdings import Holding
from rules.indexes import Hand
from rules.messages import Message, Refusal, Text
from rules.outcomes import Damage
from rules.records import Record
from rules.rolls import Against, Opposed, Resisted, Test
from rules.table import tables
from rules.table.actors import Actor
from rules.table.bills import ATTACK, ArmedBill, Bill
from rules.table.changes import Harm
from rules.table.happenings import Note, add_term
from rules.table.previews import Preview
from rules.table.replays import TURN, Replay
from rules.table.resolver import Resolution, run_pending
from rules.table.uses import Choices, Contest, Use

DOUBLES = {DOUBLE_SIX: Message("Double 6 ignores Defense"), DOUBLE_ONE: Message("Double 1 misses")}
BARE_HANDS = Weapon(key=UNARMED, name="Unarmed", source="book")


class FenariaChoices(Choices):
    weapon: str = ""  # an equipped weapon's key, or UNARMED; empty means the wielded one
    grab: bool = False


class Table(tables.Table[Fighter]):
    actor_type = Fighter
    choices: ClassVar = FenariaChoices
    npc_type: ClassVar = Npc
    unhurt: ClassVar = Wounds()

    fight: Fight | None = None

    def revised(self, sheet: Any, state: Any) -> Bearer:
        return evaluate(sheet.build, state, sheet.xp, sheet.library, sheet.house_rules).bearer

    # Actions

    def _arm_for(self, actor: Any, usable: Usable) -> Arm | None:
        """The weapon that an action is made with: its own, or the wielded one for Attack."""
        entry = usable.held.entry
        if isinstance(entry, Weapon) and (entry.strikes or usable.position == ATTACK):
            return next((e for e in actor.numbers.arms if (e.key or UNARMED) == entry.key), None)
        rolled = getattr(usable.action.roll, "value", 0)
        return actor.numbers.arms[0] if "attack" in reads(rolled) else None

    def hand_for(self, actor: Fighter, usable: Usable) -> Hand | None:
        arm = self._arm_for(actor, usable)
        return arm.hand if arm else None

    def bill(self, use: Use) -> Bill:
        """An attack with a weapon costs what that weapon's does, whichever action makes it."""
        actor: Any = use.actor
        row, usable = use.action.roll, use.usable
        attacks = isinstance(row, Against) and "attack" in reads(row.value)
        arm = self._arm_for(actor, usable) if attacks and usable.position != ATTACK else None
        attack = self.attack_bill(actor, arm) if arm else None
        return ArmedBill(use, attack) if attack else super().bill(use)

    def contest(self, use: Use) -> Contest | None:
        row = use.action.roll
        if not isinstance(row, Test | Against | Opposed | Resisted):
            return None
        with_weapon = isinstance(row, Against) and "attack" in reads(row.value)
        return TwoDice(
            self, use, row, self._arm_for(use.actor, use.usable) if with_weapon else None
        )

    def repeat(self, replay: Replay, typed: str) -> None:
        actor = self.actors[replay.actor]
        if replay.move == "test":
            first = Attempt.model_validate(replay.terms)
            keys = [edge.key for edge in first.edges]
            again = attempt(first.terms, actor.bearer, keys).replace(stake=first.stake)
            self.test(actor, again, typed=typed)
        elif replay.move == "attack":
            self.attack(actor, self.replayed_choices(replay, typed))
        elif replay.move == "vitality":
            self.roll_vitality(actor, self.replayed_choices(replay, typed))
        else:
            super().repeat(replay, typed)

    # The meter

    def fill_meter(self, actor: Fighter, total: int, unabsorbed: int) -> tuple[bool, Text]:
        """Add to the meter, against the Damage Cycle that they had before the wound."""
        cycle = actor.cycle
        if unabsorbed:
            tested = "faint" not in actor.profile.bars
            self.update(actor, harm.hurt(actor.wounds, unabsorbed, cycle, tested=tested))
        return unabsorbed > 0, Message(
            "Damage now {n}; may faint above {cycle}", n=actor.wounds.damage, cycle=cycle
        )

    def lower_meter(self, actor: Fighter, amount: int, notes: Sequence[Note]) -> tuple[bool, bool]:
        """The log says how far the meter fell, which may be less than `amount`."""
        before = actor.wounds
        after = harm.heal(before, amount)
        if healed := before.damage - after.damage:
            kind = "play.healed" if after.standing == before.standing else "play.healed_and_woke"
            self.tell(kind, actor, None, *notes, _meter_change(actor, before, after), n=healed)
            self.update(actor, after)
        return healed > 0, not after.damage

    def rest_meter(self, actor: Fighter) -> bool:
        before = after = actor.wounds
        if "be_healed" not in actor.profile.bars:
            after = harm.rest(before, actor.bearer["body"], self.house_rules)
        kind = "play.rested" if after.standing == before.standing else "play.rested_and_woke"
        self.tell(kind, actor, None, _meter_change(actor, before, after))
        self.update(actor, after)
        return before.damage > after.damage == 0

    def vitality_test(self, actor: Fighter, choices: Choices | None = None) -> Attempt:
        """The first Vitality test that is owed, not yet rolled. Only a switch inverts it."""
        choices = choices or self.choices()
        if not actor.wounds.vitality_tests:
            raise Refusal(tables.SETTLED)
        difficulty = actor.wounds.vitality_tests[0]
        terms = Terms(value="vitality", difficulty=difficulty, modifier=choices.modifier)
        test = attempt(terms, actor.profile.bearer, choices.switches)
        edges = (e if e.situations else e.replace(inverts=False) for e in test.edges)
        return (
            test.replace(edges=[e for e in edges if e.bonus or e.inverts]) if test.edges else test
        )

    def roll_vitality(self, actor: Fighter, choices: Choices | None = None) -> None:
        choices = choices or self.choices()
        if actor.wounds.vitality_tied or not actor.wounds.vitality_tests:
            raise Refusal(tables.SETTLED)
        test = None if self.quiet else self.vitality_test(actor, choices)
        added, inverted = (test.added, test.inverted) if test else (actor.vitality, False)
        with self.move("vitality", actor, "", choices, choices.dice):
            dice, difficulty = self._two_dice(actor), actor.wounds.vitality_tests[0]
            outcome = judge(dice, added, difficulty, inverted, self.house_rules.ties)
            after = self._after_vitality(actor, outcome, dying=dice == DOUBLE_ONE)
            if test:
                self._tell_vitality(actor, test.replace(dice=dice, real_dice=self.real_dice), after)
            self._stand(actor, after)

    def _after_vitality(self, actor: Fighter, outcome: Outcome, *, dying: bool = False) -> Wounds:
        if "faint" in actor.profile.bars:
            return harm.settle_vitality(actor.wounds, "success")
        return (
            harm.stand(actor.wounds, "dying")
            if dying
            else harm.settle_vitality(actor.wounds, outcome)
        )

    def _tell_vitality(self, actor: Fighter, test: Attempt, after: Wounds) -> None:
        assert test.dice
        kind = "roll.vitality_tied" if after.vitality_tied else "roll.stayed_up"
        if not after.up:
            kind = "roll.dying" if after.standing == "dying" else "roll.fainted"
        parts: Text = Message("{r} + Vitality {n}", r=test.r, n=test.score)
        side = Side("", 0, test.edges)
        parts = workings.with_edges(parts, test.edges, self.library)
        parts = add_term(parts, test.modifier, workings.modifier_name(test.modifier))
        text = Message(
            "{test} against {difficulty}", test=parts, difficulty=test.terms.difficulty or 0
        )
        remarks = side.remarks(test.dice, test.real_dice, actor, self.library)
        self.tell(kind, actor, None, Note(text, (actor.id,)), *remarks, outcome=test.outcome or "")

    def decide_vitality(self, actor: Fighter, outcome: Outcome) -> None:
        if not actor.wounds.vitality_tied:
            raise Refusal(Message("That test has been settled already."))
        after = self._after_vitality(actor, outcome)
        decided = Note(Message("The referee decided the tie"))
        self.tell("play.ruled_up" if after.up else "play.ruled_fainted", actor, None, decided)
        self._stand(actor, after)
        run_pending(self)

    def set_standing(self, actor: Fighter, standing: Standing) -> None:
        after = harm.stand(actor.wounds, standing)
        if after == actor.wounds:
            return
        if standing == "fainted":
            self.tell("play.ruled_fainted", actor)
        else:
            self.tell("play.standing_set", actor, standing=harm.STANDINGS[standing])
        self._stand(actor, after)
        run_pending(self)

    def _stand(self, actor: Fighter, after: Wounds) -> None:
        if actor.up and after.standing in ("fainted", "helpless", "dying"):
            self.set_off(actor, "faint")
        self.update(actor, after)

    # Tests

    def _two_dice(self, roller: Fighter) -> Dice:
        first, second = self.roll(roller, 2, 6)
        return first, second

    def test(
        self, actor: Fighter, test: Attempt, *, reread: bool = False, typed: str = ""
    ) -> Attempt:
        """Make a test, throwing unless it has dice. `reread` is for a later edge or ruling."""
        own = not (test.stake and test.stake.by_another)
        with self.move("test", actor, "", test, typed):
            if test.dice is None:
                first, second = self.throw(2, 6)
                test = test.replace(dice=(first, second), real_dice=self.real_dice)
            assert test.dice
            if own and reread:
                self.faces[actor.id] = test.dice
            elif own:
                self.count_roll(actor, test.dice)
            faces = tuple((face, 6) for face in test.faces)
            self.tell(
                "roll.tested",
                actor,
                None,
                Note(workings.working(test, self.library), (actor.id,), dice=faces),
                roll=test,
                outcome=test.outcome or "",
                value=self.library.label(test.terms.value),
                verdict=workings.verdict(test),
            )
            if test.damage:
                self.wound(actor, self.work_out_damage(actor, test.damage))
            if test.stake and test.healing and (patient := self.actors.get(test.stake.patient)):
                if patient.dead:
                    raise Refusal(Message("The dead do not heal."))
                self.apply_healing(patient, test.healing)
        return test

    # Attacks

    def _attack_use(self, actor: Fighter, arm: Arm, choices: FenariaChoices) -> Use:
        """The book's attack is an action like any other, for its cost, switches and odds."""
        weapon = arm.weapon or BARE_HANDS
        usable = Usable(Holding(weapon), ATTACK, _attack_with(weapon.costs, weapon.damage_kind))
        divisor = GRAB_DIVISOR if choices.grab else 1
        return Use(actor, usable, choices=choices, hand=arm.hand, divisor=divisor)

    def _arm(self, actor: Fighter, key: str) -> Arm:
        if arm := actor.arm(key):
            return arm
        raise Refusal(Message("That weapon is no longer in hand."), "weapon")

    def attack_bill(self, actor: Fighter, arm: Arm) -> Bill | None:
        if arm.weapon is None or not arm.weapon.costs:
            return None
        return self.bill(self._attack_use(actor, arm, FenariaChoices()))

    def attack_refusal(self, actor: Fighter, arm: Arm) -> Text:
        bill = self.attack_bill(actor, arm)
        return self.inability(actor) or (bill.refusal() if bill else "")

    def preview_attack(self, actor: Fighter, choices: FenariaChoices | None = None) -> Preview:
        choices = choices or FenariaChoices()
        use = self._attack_use(actor, actor.arm(choices.weapon) or actor.numbers.arms[0], choices)
        others = (each for each in self.candidates(actor, use.usable) if each is not actor)
        use.targets = [*map(self.find, choices.targets)] or [*filter(self.in_fight, others)]
        return self.preview_use(use)

    def attack(self, actor: Fighter, choices: FenariaChoices) -> None:
        fight, arm = self.under_way(), self._arm(actor, choices.weapon)
        if refusal := self.turn_refusal(actor, "attack") or self.attack_refusal(actor, arm):
            raise Refusal(refusal)
        if len(choices.targets) != 1:
            raise Refusal(Message("Choose one target."), "target")
        target = self.find(choices.targets[0])
        if not self.in_fight(target):
            raise Refusal(tables.GONE, "target")
        if target is actor or target.dead:
            raise Refusal(Message("Choose another target."), "target")
        with self.move("attack", actor, "", choices, choices.dice):
            bill, is_ready = self.attack_bill(actor, arm), self._is_ready(target)
            with self.switched(actor, [target], choices):
                hit = self._blow(actor, target, actor.arm(arm.key) or arm, choices, bill)
            if is_ready and (not hit or (arm.key == UNARMED and target.numbers.counters_hits)):
                fight.counters.append((target.id, actor.id))
            fight.count_attack(missed=not hit)

    def _is_ready(self, target: Fighter) -> bool:
        return self.fight is not None and self.fight.is_ready(target) and target.can_act

    def _blow(
        self, actor: Fighter, target: Fighter, arm: Arm, choices: FenariaChoices, bill: Bill | None
    ) -> bool:
        edges = chosen(arm.edges, choices.switches)
        side = Side(LABELS["attack"], arm.attack, edges, choices.modifier, arm.inverted)
        dice, defense = self._two_dice(actor), target.defense
        struck, notes = blow(dice, side.added, defense, side.inverted), []
        if not self.quiet:
            notes = self._working(actor, target, side, dice, defense)
            if choices.grab and struck.hit:
                notes.insert(-1, Note(Message("A grab deals a fifth"), (actor.id,)))
            notes[-1:-1] = [
                *self.switch_notes(actor, [target], choices),
                *(bill.price() if bill else ()),
            ]
        if not struck.hit:
            self.tell("roll.missed", actor, target, *notes, outcome="failure")
            self.set_off_all(self.attack_triggers(actor, target, 0, arm.hand, hit=False), 0)
        else:
            kind = "roll.grabbed" if choices.grab else "roll.hit"
            divisor = GRAB_DIVISOR if choices.grab else 1
            self._strike(kind, actor, target, arm, struck.damage, notes, divisor)
            if choices.grab and target.takes_turns:
                self.under_way().hold(target, actor)
        if bill:
            bill.pay_all(self)
        return struck.hit

    def _working(
        self, actor: Fighter, target: Fighter, side: Side, dice: Dice, defense: int
    ) -> list[Note]:
        """The notes that explain an attack, each side's for its own readers. Dice come last."""
        mine = side.sum_from(str(reading(dice, side.inverted)), self.library)
        theirs = Note(Message("Against Defense {n}", n=defense), (target.id,))
        whole = Message("{sum} against Defense {n}", sum=mine, n=defense)
        return [
            Note(whole, (actor.id, target.id), Note(mine, (actor.id,), theirs)),
            Note(DOUBLES.get(dice, ""), (actor.id,)),
            *side.remarks(dice, self.real_dice, actor, self.library),
        ]

    def _strike(
        self,
        kind: str,
        actor: Fighter,
        target: Fighter,
        arm: Arm,
        margin: int,
        notes: Sequence[Note] = (),
        divisor: int = 1,
    ) -> None:
        weapon = arm.weapon or BARE_HANDS
        dealt: Harm = self.work_out_damage(
            target,
            margin,
            weapon.damage_kind,
            actor,
            hit=True,
            hand=arm.hand,
            divisor=divisor,
            secret=weapon.hidden,
        )

        def tell(meter: Note) -> None:
            every = (*notes[:-1], *dealt.notes, meter, *notes[-1:])
            self.tell(
                kind,
                actor,
                target,
                *every,
                outcome="" if kind == "play.countered" else "success",
                damage=dealt.total,
            )

        self.set_off_all(self.attack_triggers(actor, target, margin, arm.hand), dealt.total)
        self.wound(target, dealt, tell)

    def _counter(self, by: str, against: str) -> None:
        """Make a counter, with the first weapon that can be paid for."""
        actor, target = self.actors.get(by), self.actors.get(against)
        if not (actor and target and actor.can_act and self.in_fight(target)) or target.dead:
            return
        arm = next(each for each in actor.numbers.arms if not self.attack_refusal(actor, each))
        bill = self.attack_bill(actor, arm)
        self._strike("play.countered", actor, target, arm, arm.attack, bill.price() if bill else ())
        if bill:
            bill.pay_all(self)
        run_pending(self)

    def try_attack(
        self, actor: Fighter, target: Fighter, weapon: str
    ) -> tuple[list[Text], Preview]:
        self.fight = Fight([actor, target.turn_taker], Turn(acting=actor.id))
        choices = FenariaChoices(targets=(target.id,), weapon=weapon)
        bill = self.attack_bill(actor, self._arm(actor, weapon))
        price = [note.text for note in bill.price()] if bill else []
        switches = self.preview_attack(actor, choices).switches
        choices = choices.replace(switches=[each.key for each in switches if not each.hidden])
        preview = self.preview_attack(actor, choices)
        self.attack(actor, choices)
        return price, preview

    # The fight

    def under_way(self) -> Fight:
        if self.fight is None:
            raise Refusal(tables.NO_FIGHT)
        return self.fight

    @property
    def acting(self) -> Fighter | None:
        return self.fight.acting if self.fight else None

    def in_fight(self, actor: Fighter) -> bool:
        return self.fight is not None and actor.turn_taker.id in self.fight.fighters

    def is_put_off(self, actor: Fighter, by: Actor | None = None) -> bool:
        return self.fight is not None and self.fight.is_put_off(actor.turn_taker)

    def start_fight(self) -> None:
        self.fight = Fight((), Turn())

    def seat(self, actor: Fighter) -> None:
        self.under_way().join(actor)

    def unseat(self, actor: Fighter) -> None:
        fight = self.under_way()
        if actor is fight.acting and fight.begun:
            self.end_turn_of(actor)
        fight.leave(actor)

    def drop_fight(self) -> None:
        """Forget the fight, with its grabs and stances."""
        self.fight = None
        for actor in self.actors.values():
            actor.stance = Fighter.stance

    def end_turn(self, actor: Fighter | None = None) -> None:
        self.under_way().end_turn()

    def turn_refusal(self, actor: Fighter, takes: str) -> Text:
        fight = self.under_way()
        if fight.acting is None or fight.waiting:
            return fight.holdup
        if actor.turn_taker is not fight.acting or fight.over:
            return tables.NOT_YOUR_TURN
        if takes == "turn" and fight.attacks:
            return Message("A turn is attacks or one other action, never both.")
        return ""

    def spend_turn(self, resolution: Resolution) -> None:
        """A roll against Defense that misses ends the turn, and earns a ready target's counter."""
        fight, use, contest = self.under_way(), resolution.use, resolution.contest
        at_defense = isinstance(contest, TwoDice) and contest.at_defense
        missed = [
            e for e, verdict in resolution.verdicts.items() if at_defense and not verdict.success
        ]
        for target in missed:
            if isinstance(target, Fighter) and target is not use.actor and self._is_ready(target):
                fight.counters.append((target.id, use.actor.id))
        if use.action.takes == "attack":
            fight.count_attack(missed=len(missed) == len(use.targets))
        elif use.action.takes == "turn":
            fight.finish_turn()

    def play_on(self) -> None:
        if (fight := self.fight) is None:
            return
        while fight.newcomers:
            newcomer = fight.newcomers.pop(0)
            if newcomer.id not in fight.opened and self.open_fight_for(newcomer):
                fight.opened.append(newcomer.id)
        skips = len(fight.fighters)  # so that it stops, even if nobody ever gets to act
        fight.let_go()
        checked = None  # only an update can call for a test
        while True:
            acting = fight.acting
            if acting and fight.takes_up():
                if fight.begins():
                    self.begin_turn_of(acting)
                else:
                    self.resume_turn_of(acting)
            elif checked != self.updates:
                if fight.waiting:
                    return
                checked = self.updates
            elif fight.counters:
                self._counter(*fight.counters.pop(0))
            elif acting is None:
                if not fight.next_place():
                    return
            elif fight.over or not acting.up:
                self.end_turn_of(acting)
                fight.close_turn()
            elif not acting.can_act and skips and any(e.can_act for e in fight.fighters.values()):
                self.tell("play.cannot_act", acting)
                fight.finish_turn()
                skips -= 1
            else:
                return

    def fight_parts(self) -> dict[str, Record]:
        if self.fight is None:
            return {}
        stances = {f"stance:{key}": each.stance for key, each in self.fight.fighters.items()}
        return {TURN: self.fight.turn, **stances}

    def set_fight_part(self, name: str, part: Any) -> None:
        if name == TURN:
            self.under_way().go_to(part)
        else:
            self.actors[name.removeprefix("stance:")].stance = part


@lru_cache(maxsize=256)
def _attack_with(costs: Any, kind: str) -> Action:
    return Action(
        takes="attack",
        costs=costs,
        aim="one",
        roll=Against(value="{attack}", theirs="defense"),
        outcomes=(Damage(amount="{margin}", kind=kind),),
    )


def _meter_change(actor: Fighter, before: Wounds, after: Wounds) -> Note:
    return Note(Message("Damage {old} → {new}", old=before.damage, new=after.damage), (actor.id,))
