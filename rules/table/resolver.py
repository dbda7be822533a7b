"""Carrying out an action: its aim, its roll and its outcomes, and then all that they set off."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from rules.actions import Action
from rules.amounts import MARGIN, Amount, Name, Read, Throw, bounded, dice_in, work_out
from rules.costs import Suffer
from rules.kinds import BaseCondition
from rules.messages import Message, Text
from rules.outcomes import Damage, Drain, Heal, Outcome, PutOn, Restore, RollAgain, Say, TakeOff
from rules.records import Record, answers_in
from rules.table.actors import Actor
from rules.table.bills import Bill
from rules.table.changes import AnyChanges
from rules.table.happenings import Note
from rules.table.uses import Use, Verdict, names_any
from rules.vitals import Timer

MOST_WORK = 5000  # outcomes and triggers in one move, however the rules set each other off
NO_ROLL = Verdict(success=True)


def within_reach(table: AnyChanges, actor: Actor) -> list[Actor]:
    """Whom the actor could aim at. Nobody outside a fight reaches anyone in it."""
    fighting = table.in_fight(actor)
    return [
        each
        for each in table.actors.values()
        if not each.dead and (fighting or not table.in_fight(each))
    ]


def aimed_at(table: AnyChanges, use: Use) -> list[Actor]:
    """The targets of an action that leaves none to choose."""
    actor, aim = use.actor, use.action.aim
    if aim == "self":
        return [actor]
    if aim in ("one", "several"):
        return [use.other] if use.other and not use.other.dead else []
    fighting = table.in_fight(actor)
    near = [
        each
        for each in within_reach(table, actor)
        if table.in_fight(each) == fighting and (fighting or each.is_away == actor.is_away)
    ]
    if aim == "foes":
        return [each for each in near if each.side != actor.side and not each.hidden]
    allies = (each for each in near if each.side == actor.side)
    return [each for each in allies if actor.is_npc or not each.hidden]


def eligible(use: Use, targets: Sequence[Actor]) -> list[Actor]:
    """The targets for whom the action's "only if" holds."""
    only_if = use.action.only_if
    return [each for each in targets if not only_if or use.holds(only_if, use.reader(each))]


@lru_cache(maxsize=4096)
def reads_target(row: Record) -> bool:
    return names_any(row, lambda name: name.whose == "target")


def has_dice(record: Record) -> bool:
    return any(dice_in(answer) for ask, answer in answers_in(record) if ask.amount is not None)


def amounts_of(outcome: Outcome) -> list[Amount]:
    rows = (outcome, *getattr(outcome, "lasts", ()))
    return [row.amount for row in rows if hasattr(row, "amount")]


def _outcomes(action: Action, *, damage: bool) -> list[tuple[int, Outcome]]:
    return [row for row in enumerate(action.outcomes) if isinstance(row[1], Damage) == damage]


def amounts_thrown(action: Action) -> Iterator[tuple[str, Amount]]:
    """All that could throw dice after the roll, with its purpose, as real dice are asked for."""
    for position, outcome in (*_outcomes(action, damage=True), *_outcomes(action, damage=False)):
        if outcome.only_if:
            yield f"if {position}", outcome.only_if.left
            yield f"if {position}", outcome.only_if.right
        yield from ((f"do {position}", amount) for amount in amounts_of(outcome))
    yield from (("cost", each.amount) for each in action.costs if isinstance(each, Suffer))


class Resolution:
    """One use, whose targets are settled and whose bill can be paid."""

    def __init__(self, table: AnyChanges, use: Use, bill: Bill) -> None:
        self.table, self.use, self.bill = table, use, bill
        self.contest = table.contest(use)
        self.dealt = dict.fromkeys(use.targets, 0)
        self.verdicts: Mapping[Actor, Verdict] = dict.fromkeys(use.targets, NO_ROLL)
        self.rolls_again = False

    @property
    def is_attack(self) -> bool:
        return self.contest is not None and self.contest.is_attack

    def run(self) -> None:
        """Roll, pay and apply the outcomes.

        Damage comes first, a cost's included, so that later outcomes can read it and no new
        condition is ended by it.
        """
        table, use = self.table, self.use
        if self.contest:
            self.verdicts = self.contest.roll()
        if table.typed.left:
            self._share_out_real_dice()
        blows = {
            target: table.attack_triggers(
                use.actor, target, verdict.margin, use.hand, hit=verdict.success
            )
            for target, verdict in self.verdicts.items()
            if self.is_attack
        }
        self.bill.pay(table)
        for position, outcome in _outcomes(use.action, damage=True):
            self._apply(position, outcome)
        self.bill.suffer(table)
        for position, outcome in _outcomes(use.action, damage=False):
            self._apply(position, outcome)
        for target, triggers in blows.items():
            table.set_off_all(triggers, self.dealt[target])
        self.bill.finish(table)

    def _share_out_real_dice(self) -> None:
        """Each amount gets the faces that were entered for it, whether or not it comes up."""
        table, throws = self.table, dict[str, Throw]()
        for purpose, amount in amounts_thrown(self.use.action):
            throw = throws.setdefault(purpose, self.use.once(purpose, table.throw))
            for dice in dice_in(amount):
                if table.typed.left:
                    throw(*dice)

    def _apply(self, position: int, outcome: Outcome) -> None:
        """Apply one outcome to each target, or to the user once, with the best margin."""
        table, use = self.table, self.use
        fitting = [each for each in use.targets if self.verdicts[each].is_a(outcome.on)]
        if outcome.to == "self":
            fitting.sort(key=lambda each: -self.verdicts[each].margin)
        for target in fitting:
            table.work += 1
            margin = self.verdicts[target].margin if self.contest else None
            dealt = sum(self.dealt.values()) if outcome.to == "self" else self.dealt[target]
            read = use.reader(target, margin, bounded(dealt))
            if use.holds(outcome.only_if, read, use.once(f"if {position}", table.throw)):
                self._do(outcome, target, read, use.once(f"do {position}", table.throw), margin)
                if outcome.to == "self":
                    break

    def _do(
        self, outcome: Outcome, target: Actor, read: Read, throw: Throw, margin: int | None
    ) -> None:
        table, use = self.table, self.use
        receiver = use.actor if outcome.to == "self" else target
        match outcome:
            case Damage() | Heal() | Restore() | Drain():
                worked = work_out(outcome.amount, read, throw)
                about = [
                    use.actor,
                    *([target] if not table.quiet and reads_target(outcome) else []),
                ]
                notes = () if table.quiet else (use.cause, use.note(outcome, worked, *about))
                self._move(outcome, target, receiver, bounded(worked.total * use.stacks), notes)
            case PutOn():
                self._put_on(outcome, receiver, read, throw, margin)
            case TakeOff():
                cause = () if use.by == "ending_test" else (use.cause,)
                table.end_condition(receiver, outcome.entry, *cause)
            case Say():
                text = use.usable.held.entry.wording(outcome.text)
                table.tell("play.said", receiver, None, use.cause, secret=use.is_secret, text=text)
            case RollAgain():
                self.rolls_again = True

    def _move(
        self,
        outcome: Damage | Heal | Restore | Drain,
        target: Actor,
        receiver: Actor,
        amount: int,
        notes: Sequence[Note],
    ) -> None:
        table, use = self.table, self.use
        if isinstance(outcome, Damage):
            aimed = outcome.to == "target"
            hit = aimed and self.is_attack and self.verdicts[target].success
            dealer = None if use.by in ("tick", "ending") else use.actor
            harm = table.work_out_damage(
                receiver, amount, outcome.kind, dealer, hit=hit, hand=use.hand, secret=use.is_secret
            )
            self.dealt[target] += harm.total * aimed
            if harm.total or use.by == "will":
                table.wound(receiver, harm._replace(notes=(*notes, *harm.notes)))
        elif isinstance(outcome, Heal):
            if why_not := table.apply_healing(receiver, amount, *notes):
                self._tell_no_effect(receiver, why_not, *notes[1:])
        else:
            by = max(0, amount) * (1 if isinstance(outcome, Restore) else -1)
            vitals = receiver.bearer.moved(outcome.resource, by)
            if not table.update_resources(receiver, vitals, *notes, other=use.actor):
                name = table.library.label(outcome.resource)
                self._tell_no_effect(
                    receiver, Message("{name} stays as it is.", name=name), *notes[1:]
                )

    def _put_on(
        self, outcome: PutOn, receiver: Actor, read: Read, throw: Throw, margin: int | None
    ) -> None:
        table, use = self.table, self.use
        condition = table.library.find(outcome.entry, BaseCondition)
        if condition is None or not condition.approved:
            return
        if not names_any(condition, lambda name: name.key == MARGIN):
            margin = 0
        elif margin is None:
            margin = read(Name(MARGIN)) or 0
        memory = Timer(margin=bounded(margin), caster=use.bearer.remembered(condition))
        if memory.caster or memory.margin:
            memory = memory.replace(by_npc=use.actor.is_npc or use.reads_npc_numbers(use.action))
        why_not = table.afflict(
            receiver,
            condition,
            use.cause,
            lasts=outcome.lasts,
            length=lambda amount: work_out(amount, read, throw).total,
            throw=throw,
            memory=memory,
            caster=use.actor,
        )
        if why_not:
            self._tell_no_effect(receiver, why_not, secret=condition.hidden)

    def _tell_no_effect(
        self, receiver: Actor, why: Text, *notes: Note, secret: bool = False
    ) -> None:
        """Log why nothing happened, but only for a chosen action and not for a tick."""
        if self.use.by == "will":
            notes, entry = (*notes, Note(why, (receiver.id,))), self.use.title
            self.table.tell("play.unaffected", receiver, None, *notes, secret=secret, entry=entry)


def run_triggered(table: AnyChanges, use: Use) -> None:
    """Run a trigger, a tick or an ending, unless it cannot be paid for."""
    if use.actor.dead:
        return
    use.targets = eligible(use, aimed_at(table, use))
    bill = Bill(use, use.action.costs)
    if not use.targets or bill.refusal():
        return
    outer, table.in_trigger = table.in_trigger, use.in_trigger
    if bill.items or bill.uses:
        notes = (use.cause, *bill.price()) if use.is_secret else bill.price()
        table.tell("play.set_off", use.actor, None, *notes, secret=use.is_secret, entry=use.title)
    Resolution(table, use, bill).run()
    table.end_rolled_under()
    table.in_trigger = outer


def run_pending(table: AnyChanges) -> None:
    """Run all that is queued. Endings can cause each other, so each runs only once."""
    ended = set()
    while table.pending:
        use = table.pending.popleft()
        table.work += 1
        if table.work > MOST_WORK:
            table.pending.clear()
            table.tell("play.cut_short", use.actor)
        elif use.by != "ending":
            run_triggered(table, use)
        elif (ending := (use.actor, use.usable.key)) not in ended:
            ended.add(ending)
            run_triggered(table, use)
