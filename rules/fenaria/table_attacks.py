"""The second layer of Fenária's table: attacks, counters, and actions made with a weapon."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules.actions import Action
from rules.amounts import reads
from rules.bearers import Usable
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.contests import Side, TwoDice, chosen
from rules.fenaria.entries import Weapon
from rules.fenaria.fighters import UNARMED, Arm, Fighter
from rules.fenaria.rolls import (
    DOUBLE_ONE,
    DOUBLE_SIX,
    GRAB_DIVISOR,
    Dice,
    blow,
    reading,
)
from rules.fenaria.table_meter import MeterAndTests
from rules.fenaria.values import LABELS
from rules.holdings import Holding
from rules.indexes import Hand
from rules.messages import Message, Refusal, Text
from rules.outcomes import Damage
from rules.rolls import Against, Opposed, Resisted, Test
from rules.table import tables
from rules.table.bills import ATTACK, ArmedBill, Bill
from rules.table.changes import Harm
from rules.table.happenings import Note
from rules.table.previews import Preview
from rules.table.resolver import run_pending
from rules.table.roster import GONE
from rules.table.uses import Choices, Contest, Use

DOUBLES = {DOUBLE_SIX: Message("Double 6 ignores Defense"), DOUBLE_ONE: Message("Double 1 misses")}
BARE_HANDS = Weapon(key=UNARMED, name="Unarmed", source="book")


class FenariaChoices(Choices):
    weapon: str = ""  # an equipped weapon's key, or UNARMED; empty means the wielded one
    grab: bool = False


class Attacks(MeterAndTests):
    fight: Fight | None = None

    def under_way(self) -> Fight:
        if self.fight is None:
            raise Refusal(tables.NO_FIGHT)
        return self.fight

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
            raise Refusal(GONE, "target")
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


@lru_cache(maxsize=256)
def _attack_with(costs: Any, kind: str) -> Action:
    return Action(
        takes="attack",
        costs=costs,
        aim="one",
        roll=Against(value="{attack}", theirs="defense"),
        outcomes=(Damage(amount="{margin}", kind=kind),),
    )
