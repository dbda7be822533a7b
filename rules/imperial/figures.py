"""A sheet's numbers, in one fixed pass: bought, origins, picks, limits, pools, drains."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from rules.effects import Modify, PoolMultiplier
from rules.imperial.build import Build
from rules.imperial.house_rules import HouseRules
from rules.imperial.state import State
from rules.imperial.values import ATTRIBUTES, HIGHEST, LABELS, LOWEST, POOLS, in_range
from rules.library import Entry
from rules.messages import Message, Text
from rules.sheets import BOUGHT, SET_BY_REFEREE, Value

RAISED = Message("raised")
LIMIT = Message("the limit")

Modifier = tuple[str, int, Text]  # a value's key, how far it moves, and why


class Figures(NamedTuple):
    values: dict[str, Value]
    scores: dict[str, int]  # what requirements and limits read: bought, raised and origins


def figures(
    build: Build,
    state: State,
    slots: Mapping[str, Entry],
    held: list[Entry],
    house_rules: HouseRules,
) -> Figures:
    scores = LOWEST | build.scores
    values = {key: Value(bought, BOUGHT) for key, bought in scores.items()}
    inborn = list(_inborn(build, slots, house_rules))
    picked = [(e.value, e.amount, entry.title) for entry in held for e in entry.effects_of(Modify)]
    for key, amount, _ in inborn:
        if key in scores:
            scores[key] += amount
    for key, amount, source in inborn + picked:
        if key in values:
            values[key].add(amount, source)

    for key, value in values.items():
        if not LOWEST[key] <= value.total <= HIGHEST:
            # An attribute that is out of range before any blessing is a problem, and left to show.
            shown = key in ATTRIBUTES and scores[key] != in_range(key, scores[key])
            value.become(value.total if shown else in_range(key, value.total), LIMIT)
    _override(values, build)

    pools = _pools(values, [*slots.values(), *held], inborn + picked)
    _override(pools, build)

    for drain in state.drains:
        value = values[drain.score]
        room = max(0, value.total - LOWEST[drain.score])
        value.add(-min(drain.amount, room), drain.title)
    return Figures(values | pools, scores)


def _inborn(
    build: Build, slots: Mapping[str, Entry], house_rules: HouseRules
) -> Iterator[Modifier]:
    for key, times in Counter(each.score for each in build.raises).items():
        yield key, times, RAISED
    for slot, entry in slots.items():
        for effect in entry.effects_of(Modify):
            amount = effect.amount
            amount = house_rules.as_secondary(amount) if slot == "secondary" else amount
            yield effect.value, amount, entry.title


def _override(values: dict[str, Value], build: Build) -> None:
    for key, amount in build.overrides.items():
        if key in values:
            values[key].become(amount, SET_BY_REFEREE)


def _pools(
    values: dict[str, Value], entries: list[Entry], modifiers: list[Modifier]
) -> dict[str, Value]:
    """Of several multipliers the highest counts, except that a 0 overrules every other."""
    setters = [(effect, entry) for entry in entries for effect in entry.effects_of(PoolMultiplier)]
    pools = {}
    for key, pool in POOLS.items():
        set_by = {effect.multiplier: entry for effect, entry in setters if effect.pool == key}
        if 0 in set_by:
            pools[key] = Value(0, Message("none for {name}", name=set_by[0].title))
            continue
        first, second = pool.attributes
        multiplier = max(set_by, default=pool.multiplier)
        total = (values[first].total + values[second].total) * multiplier
        size = pools[key] = Value(total, _formula(first, second, multiplier))
        for modified, amount, source in modifiers:
            if modified == key:
                size.add(amount, source)
        size.become(max(0, size.total), LIMIT)
    return pools


@cache
def _formula(first: str, second: str, multiplier: int) -> Message:
    both = Message("{first} + {second}", first=LABELS[first], second=LABELS[second])
    return Message("({sum}) × {n}", sum=both, n=multiplier) if multiplier > 1 else both
