"""The first layer of Fenária's table: the Damage Meter, Vitality tests and other tests."""

from collections.abc import Sequence

from rules.fenaria import harm, workings
from rules.fenaria.attempts import Attempt, Terms, attempt
from rules.fenaria.contests import Side
from rules.fenaria.fighters import Fighter
from rules.fenaria.rolls import (
    DOUBLE_ONE,
    Dice,
    Outcome,
    judge,
)
from rules.fenaria.state import Standing, Wounds
from rules.messages import Message, Refusal, Text
from rules.table import tables
from rules.table.happenings import Note, add_term
from rules.table.moves import SETTLED
from rules.table.resolver import run_pending
from rules.table.uses import Choices


class MeterAndTests(tables.Table[Fighter]):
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
            raise Refusal(SETTLED)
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
            raise Refusal(SETTLED)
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


def _meter_change(actor: Fighter, before: Wounds, after: Wounds) -> Note:
    return Note(Message("Damage {old} → {new}", old=before.damage, new=after.damage), (actor.id,))
