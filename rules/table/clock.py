"""Turns and game time. Each bearer has a clock of its own, made of its conditions' timers."""

from collections.abc import Iterable

from rules.costs import Period
from rules.durations import SECONDS
from rules.kinds import BaseCondition
from rules.table.actors import Actor, ticks
from rules.table.bills import renew_uses
from rules.table.changes import AnyChanges
from rules.table.happenings import folded
from rules.table.resolver import MOST_WORK, has_dice, run_pending
from rules.table.uses import Use
from rules.vitals import NEW_TIMER, Timer

TURN = SECONDS["rounds"]
REST = 8 * SECONDS["hours"]
LONGEST = 366 * SECONDS["days"]  # at one go
PERIODS = {
    "turn": TURN,
    "minute": SECONDS["minutes"],
    "hour": SECONDS["hours"],
    "day": SECONDS["days"],
}
MOST_TURNS = 600  # that are played one by one when time passes; an hour's
MOST_LINES = 30  # for one bearer, beyond which repeats are folded


def _periods(condition: BaseCondition) -> set[int]:
    """The seconds between a condition's ticks. With only an ending test, that is a turn."""
    periods = {PERIODS[period] for period, _ in ticks(condition)}
    return periods or ({TURN} if condition.ends_on else set())


def _timed(actor: Actor) -> list[BaseCondition]:
    """The conditions that time does anything to, oldest first."""
    if actor.dead or not actor.profile.conditions:
        return []
    timers, put_on = actor.vitals.timers, actor.vitals.conditions
    found = [
        each
        for each in actor.profile.conditions
        if timers.get(each.key, NEW_TIMER).runs_out or _periods(each)
    ]
    return sorted(found, key=lambda each: put_on.index(each.key) if each.key in put_on else -1)


def _set_timers(table: AnyChanges, actor: Actor, changed: dict[str, Timer]) -> None:
    """Store changed timers, dropping those of conditions that are no longer on."""
    on = {*actor.vitals.conditions, *(each.key for each in actor.profile.conditions)}
    every = actor.vitals.timers | changed
    timers = {key: timer for key, timer in every.items() if key in on and timer != NEW_TIMER}
    if timers != actor.vitals.timers:
        table.update(actor, actor.vitals.replace(timers=timers))


def _tick(table: AnyChanges, actor: Actor, due: Iterable[tuple[BaseCondition, int]]) -> None:
    """Run the ticks that are due, and note the ending tests that come with them."""
    tested = []
    for condition, period in due:
        for name, usable in ticks(condition):
            if PERIODS[name] == period and actor.bearer.is_on(condition.key):
                table.pending.append(Use(actor, usable, "tick"))
                run_pending(table)
        if condition.ends_on and period == min(_periods(condition)):
            tested.append(condition.key)
    vitals = actor.vitals
    if tested and actor.up:
        owed = [key for key in vitals.conditions if key in (*vitals.ending_tests, *tested)]
        table.update(actor, vitals.replace(ending_tests=owed))


def begin_turn(table: AnyChanges, actor: Actor, *, triggers: bool = True) -> None:
    if not (actor.profile.conditions or actor.profile.triggers):
        return
    end_turn(table, actor)  # one that it left a fight in the middle of
    _begin(table, actor, _timed(actor), triggers=triggers)


def resume_turn(table: AnyChanges, actor: Actor) -> None:
    """A turn that was put off begins now for the conditions that came on meanwhile."""
    if late := {key: timer for key, timer in actor.vitals.timers.items() if timer.late}:
        _set_timers(table, actor, {key: timer.replace(late=False) for key, timer in late.items()})
        _begin(table, actor, [each for each in _timed(actor) if each.key in late], triggers=False)


def _begin(table: AnyChanges, actor: Actor, timed: list[BaseCondition], *, triggers: bool) -> None:
    if timed:
        timers = {each.key: actor.vitals.timers.get(each.key, NEW_TIMER) for each in timed}
        counting = {key: each.replace(counting=True, late=False) for key, each in timers.items()}
        _set_timers(table, actor, counting)
    if triggers:
        table.set_off(actor, "turn")
        run_pending(table)
    _tick(table, actor, ((each, TURN) for each in timed if TURN in _periods(each)))


def _mid_turn(actor: Actor) -> list[str]:
    return [key for key, timer in actor.vitals.timers.items() if timer.counting]


def end_turn(table: AnyChanges, actor: Actor) -> None:
    """Count down the conditions that were on when the turn began."""
    if actor.vitals.timers and (counting := _mid_turn(actor)):
        _advance(table, actor, counting, TURN)


def _advance(
    table: AnyChanges, actor: Actor, keys: Iterable[str], seconds: int, *, ticking: bool = True
) -> None:
    """Move timers on, run the ticks that fall due, and then end what has run out.

    While `ticking`, `seconds` must not go past the next tick.
    """
    timers = {key: actor.vitals.timers.get(key, NEW_TIMER).after(seconds) for key in keys}
    due = []
    for condition in _timed(actor):
        if timer := timers.get(condition.key):
            slow = sorted(_periods(condition) - {TURN})
            due += [(condition, period) for period in slow if not timer.elapsed % period]
            timers[condition.key] = timer.replace(elapsed=timer.elapsed % max(slow, default=1))
    _set_timers(table, actor, timers)
    _tick(table, actor, due if ticking else ())
    for key in actor.vitals.conditions:
        if actor.vitals.timers.get(key, NEW_TIMER).has_run_out:
            table.end_condition(actor, key)
    run_pending(table)


def _next_due(actor: Actor, timed: Iterable[BaseCondition]) -> Iterable[int]:
    for condition in timed:
        timer = actor.vitals.timers.get(condition.key, NEW_TIMER)
        yield from (each - timer.elapsed % each for each in _periods(condition) - {TURN})
        if timer.turns is not None:
            yield timer.turns * TURN
        if timer.seconds is not None:
            yield timer.seconds


def pass_time(table: AnyChanges, actor: Actor, seconds: int, *, resting: bool = False) -> None:
    """Let time pass until a test is owed. The rest waits in the actor's vitals."""
    start = len(table.happened)
    left = _run(table, actor, seconds)
    if len(table.happened) - start > MOST_LINES:
        table.happened[start:] = folded(table.happened[start:])
    paused = left > 0 or (resting and actor.waits and len(table.happened) > start)
    state = {"paused": left, "resting": resting and paused}
    if any(getattr(actor.vitals, name) != value for name, value in state.items()):
        table.update(actor, actor.vitals.replace(**state))
    if resting and not paused:
        _rest(table, actor)


def _run(table: AnyChanges, actor: Actor, left: int) -> int:
    """Play time out, skipping turns in which nothing can happen. Returns the seconds left."""
    turns, idle = 0, False
    while left > 0 and (timed := _timed(actor)):
        if actor.waits:
            return left
        if table.work > MOST_WORK:
            table.tell("play.cut_short", actor)
            table.work = 0
            _advance(table, actor, [each.key for each in timed], left, ticking=False)
            break
        each_turn = [each for each in timed if TURN in _periods(each)]
        if _mid_turn(actor):
            end_turn(table, actor)
            left -= TURN
        elif each_turn and not idle and turns <= MOST_TURNS:
            turns, lines = turns + 1, len(table.happened)
            if turns > MOST_TURNS:
                table.tell("play.turns_left_out", actor, turns=MOST_TURNS)
                continue
            begin_turn(table, actor, triggers=False)
            idle = lines == len(table.happened) and not (actor.waits or _left_to_chance(each_turn))
        else:
            step = max(TURN, min([left, *_next_due(actor, timed)]))
            _advance(table, actor, [each.key for each in timed], step)
            left, idle = left - step, False
            table.work += 1
    return 0


def _left_to_chance(conditions: Iterable[BaseCondition]) -> bool:
    """Whether a tick that did nothing this turn could do something in the next."""
    outcomes = (o for each in conditions for _, tick in ticks(each) for o in tick.action.outcomes)
    return any(o.only_if and has_dice(o.only_if) for o in outcomes)


def _rest(table: AnyChanges, actor: Actor) -> None:
    if table.rest_meter(actor):
        table.end_lasting(actor, "healed")
    table.set_off(actor, "rest")
    end_period(table, actor, "rest")


def end_period(table: AnyChanges, actor: Actor, period: Period) -> None:
    """End a fight, a rest or a session: its conditions end, and resources and uses return."""
    if period == "fight":
        end_turn(table, actor)
        for key, timer in actor.vitals.timers.items():
            if timer.turns is not None:
                table.end_condition(actor, key)
    table.end_lasting(actor, period)
    if actor.vitals.spent and not actor.dead:
        table.update_resources(actor, actor.bearer.refilled(period, table.throw))
    renew_uses(table, actor, period)
    run_pending(table)
