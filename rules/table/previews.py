"""An action before it is used: whether it can be, its switches, its odds and its mean."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.actions import Action
from rules.amounts import DEALT, MARGIN, Amount, dice_in, names_in, words, work_out
from rules.bearers import Bearer
from rules.distributions import distribution
from rules.holdings import Holding
from rules.kinds import BaseCondition
from rules.messages import Message, Refusal, Text, listed, percent
from rules.outcomes import Damage, Heal
from rules.rolls import Check, Test
from rules.table.actors import Actor, rolls_again
from rules.table.changes import AnyChanges
from rules.table.resolver import NO_ROLL, amounts_of, amounts_thrown, has_dice, reads_target
from rules.table.uses import Contest, Switch, Thrown, Use, Verdict, switch_key

MOST_RESULTS = 20_000  # that a mean is counted over
SAMPLES = (1, 12, 1000)  # amounts of damage, on which any change to damage shows


class Offer(NamedTuple):
    """An action that an actor has, with its price and whether it can be used now."""

    key: str
    title: Text
    held: Holding
    action: Action
    price: list[Text]
    refusal: Text  # empty if it can be used now
    hostile: bool | None  # whether a chosen target is likely a foe; None if there is no telling

    @property
    def hidden(self) -> bool:
        return self.held.entry.hidden

    @property
    def rolls_again(self) -> bool:
        return rolls_again(self.action)


class Chance(NamedTuple):
    """The odds of one use. Means include failures, and ignore how much there is to heal."""

    success: Fraction | None  # None without a roll
    damage: Fraction | None
    healing: Fraction | None
    about: tuple[str, ...] = ()  # the actors whose numbers it gives away
    secret: bool = False  # it gives away what a condition remembers of an NPC

    @property
    def typical(self) -> int:
        """The mean damage of a success."""
        return round((self.damage or 0) / (self.success or 1))

    def describe(self) -> Text:
        parts: list[Text] = [] if self.success is None else [percent(self.success)]
        if self.damage:
            parts.append(Message("mean damage {n}", n=round(self.damage)))
        if self.healing:
            parts.append(Message("mean healing {n}", n=round(self.healing)))
        return listed(parts)


class Preview(NamedTuple):
    roll: Text
    switches: list[Switch]
    dice: list[Thrown]
    chances: dict[str, Chance]


class Owed(NamedTuple):
    """The test that ends a condition."""

    condition: BaseCondition
    roll: Text
    chance: Chance
    switches: list[Switch]
    dice: list[Thrown]


def switches_for(
    actor: Actor, targets: Sequence[Actor], measure: Callable[[Actor], object]
) -> list[Switch]:
    """The actor's and the targets' switches that change what `measure` finds for a target."""

    def of(owner: Actor, against: Sequence[Actor]) -> Iterator[Switch]:
        def under(bearer: Bearer) -> object:
            owner.switch_on(bearer.switched_on)
            return [measure(each) for each in against]

        offered = owner.bearer.switches_for(under)
        owner.switch_on(())
        for each in offered:
            key = switch_key(each.key, None if owner is actor else owner)
            yield Switch(key, each.title, each.hidden, owner.id)

    theirs = (each for other in targets if other is not actor for each in of(other, [other]))
    return [*of(actor, targets), *theirs]


def measure_use(table: AnyChanges, use: Use, target: Actor) -> object:
    """The figures of a use that a switch could change, to tell which switches matter."""
    contest = table.contest(use)
    found = [contest and contest.terms(target)]
    read = use.reader(target, SAMPLES[1], SAMPLES[1])
    for outcome in use.action.outcomes:
        found.append(use.holds(outcome.only_if, read))
        found += [work_out(amount, read).total for amount in amounts_of(outcome)]
        if isinstance(outcome, Damage):
            found += [_harm(table, use, contest, outcome, target, n, True) for n in SAMPLES]
    return found


def dice_of(table: AnyChanges, use: Use) -> list[Thrown]:
    """Every die that a use could throw, in order, for entering real ones."""
    contest = table.contest(use)
    amounts = (amount for _, amount in amounts_thrown(use.action))
    return [
        *(contest.dice(use.targets) if contest else ()),
        *(Thrown(words(each, table.library), *dice) for each in amounts for dice in dice_in(each)),
    ]


def chances_of(table: AnyChanges, use: Use) -> dict[str, Chance]:
    """The odds against each target. Targets that are alike are worked out once."""
    contest, action = table.contest(use), use.action
    damages = any(isinstance(each, Damage) and each.to == "target" for each in action.outcomes)
    personal = reads_target(action)
    theirs = damages or personal or not isinstance(action.roll, Test | Check | None)
    alike: dict[object, Chance] = {}
    chances = {}
    for target in use.targets:
        apart = personal or target is use.actor or target.profile.changes_damage
        key = (contest and contest.terms(target), apart and target.id)
        if key not in alike:
            alike[key] = _chance(table, use, contest, target)
        about = (use.actor.id, target.id) if theirs else (use.actor.id,)
        chances[target.id] = alike[key]._replace(about=about, secret=use.reads_npc_numbers(action))
    return chances


def _chance(table: AnyChanges, use: Use, contest: Contest | None, target: Actor) -> Chance:
    action = use.action
    odds = contest.odds(target) if contest else {NO_ROLL: Fraction(1)}
    success = sum((p for verdict, p in odds.items() if verdict.success), Fraction(0))
    aimed = [each for each in action.outcomes if each.to == "target" or target is use.actor]
    damage = [each for each in aimed if isinstance(each, Damage)]
    healing = [each for each in aimed if isinstance(each, Heal)]
    return Chance(
        success if contest else None,
        _mean(table, use, contest, damage, target, odds),
        _mean(table, use, contest, healing, target, odds),
    )


def _mean(
    table: AnyChanges,
    use: Use,
    contest: Contest | None,
    outcomes: Sequence[Damage | Heal],
    target: Actor,
    odds: Mapping[Verdict, Fraction],
) -> Fraction | None:
    """The mean of these outcomes, or None if it depends on another or is too much work."""
    mean, results = Fraction(0), 0
    for outcome in outcomes:
        sides = [outcome.only_if.left, outcome.only_if.right] if outcome.only_if else []
        named = {name.key for each in (outcome.amount, *sides) for name in names_in(each)}
        if (DEALT in named and use.dealt is None) or (
            outcome.only_if and has_dice(outcome.only_if)
        ):
            return None
        alike: dict[tuple[bool, int], Fraction] = defaultdict(Fraction)
        for verdict, chance in odds.items():
            if verdict.is_a(outcome.on):
                alike[verdict.success, verdict.margin * (MARGIN in named)] += chance

        @cache
        def result(amount: int, success: bool, outcome: Damage | Heal = outcome) -> int:
            if isinstance(outcome, Heal):
                return max(0, amount)
            return _harm(table, use, contest, outcome, target, amount, success)

        for (success, margin), chance in alike.items():
            read = use.reader(target, margin if contest else None)
            if not use.holds(outcome.only_if, read):
                continue
            if not dice_in(outcome.amount):
                mean += chance * result(work_out(outcome.amount, read).total * use.stacks, success)
                continue
            try:
                spread = distribution(outcome.amount, read).odds
            except Refusal:
                return None
            if (results := results + len(spread) * _weight(outcome.amount)) > MOST_RESULTS:
                return None
            mean += chance * sum(p * result(n * use.stacks, success) for n, p in spread.items())
    return mean if outcomes else None


def _weight(amount: Amount) -> int:
    """The work of counting an amount's odds grows with its dice."""
    return 1 + sum(dice.number for dice in dice_in(amount)) // 5


def _harm(
    table: AnyChanges,
    use: Use,
    contest: Contest | None,
    outcome: Damage,
    target: Actor,
    amount: int,
    success: bool,
) -> int:
    aimed = outcome.to == "target"
    hit = aimed and success and contest is not None and contest.is_attack
    dealer = None if use.by in ("tick", "ending") else use.actor
    receiver = target if aimed else use.actor
    return table.work_out_damage(
        receiver, amount, outcome.kind, dealer, hit=hit, hand=use.hand, divisor=use.divisor
    ).total
