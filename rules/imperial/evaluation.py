"""A sheet from its inputs, in one fixed pass: bought, origins, picks, limits, pools, drains."""

from rules.effects import AnyEffect, Modify, PoolMultiplier
from rules.imperial.build import Build
from rules.imperial.house_rules import HouseRules
from rules.imperial.problems import problems_of
from rules.imperial.sheet import SLOTS, Origin, Sheet, takes_parent_spirit
from rules.imperial.state import State
from rules.imperial.values import (
    ATTRIBUTES,
    LABELS,
    LOWEST,
    POOLS,
    in_range,
)
from rules.library import Entry, Library
from rules.messages import Message
from rules.picks import Picks
from rules.sheets import SET_BY_REFEREE, Value

BOUGHT = Message("bought")
RAISED = Message("raised")
LIMIT = Message("the limit")


def evaluate(
    build: Build, state: State, xp: int, library: Library, house_rules: HouseRules
) -> Sheet:
    origins = _origins(build, library, house_rules)
    inborn = [origin.entry for origin in origins.values()]
    picks = Picks(inborn, build.picks, library)
    picked = [held.entry for held in picks.active]

    values = {key: Value(build.scores.get(key, lowest), BOUGHT) for key, lowest in LOWEST.items()}
    for key in dict.fromkeys(each.score for each in build.raises):
        values[key].add(sum(each.score == key for each in build.raises), RAISED)
    _modify(values, inborn)
    scores = {key: value.total for key, value in values.items()}
    _modify(values, picked)
    for key, value in values.items():
        # An attribute that is out of range before any blessing is a problem, and is left to show.
        if key not in ATTRIBUTES or scores[key] == in_range(key, scores[key]):
            value.become(in_range(key, value.total), LIMIT)
        if key in build.overrides:
            value.become(build.overrides[key], SET_BY_REFEREE)

    values |= {key: _pool(key, values, [*inborn, *picked], build) for key in POOLS}
    for drain in state.drains:
        value = values[drain.score]
        room = max(0, value.total - LOWEST[drain.score])
        value.add(-min(drain.amount, room), drain.title)

    sheet = Sheet(
        build=build,
        state=state,
        xp=xp,
        library=library,
        house_rules=house_rules,
        values=values,
        holdings=picks.held,
        origins=origins,
        picks=picks,
        scores=scores,
    )
    sheet.note(problems_of(sheet))
    return sheet


def _origins(build: Build, library: Library, house_rules: HouseRules) -> dict[str, Origin]:
    origins = {}
    for slot, (kind, label) in SLOTS.items():
        entry = library.find(getattr(build, slot), kind)
        if entry and slot == "secondary":
            entry = _lessened(entry, house_rules)
        if entry and (slot != "parent_spirit" or takes_parent_spirit(build.race, library)):
            origins[slot] = Origin(label, entry)
    return origins


def _lessened(profession: Entry, house_rules: HouseRules) -> Entry:
    effects: list[AnyEffect] = []
    for effect in profession.effects:
        if not isinstance(effect, Modify):
            effects.append(effect)
        elif amount := house_rules.as_secondary(effect.amount):
            effects.append(effect.model_copy(update={"amount": amount}))
    return profession.model_copy(update={"effects": tuple(effects)})


def _modify(values: dict[str, Value], entries: list[Entry]) -> None:
    for entry in entries:
        for effect in entry.effects_of(Modify):
            if effect.value in values:
                values[effect.value].add(effect.amount, entry.title)


def _pool(key: str, values: dict[str, Value], entries: list[Entry], build: Build) -> Value:
    """Of several multipliers the highest counts, except that a 0 overrules every other."""
    pool = POOLS[key]
    setters = {
        effect.multiplier: entry
        for entry in entries
        for effect in entry.effects_of(PoolMultiplier)
        if effect.pool == key
    }
    if 0 in setters:
        size = Value(0, Message("none for {name}", name=setters[0].title))
    else:
        first, second = pool.attributes
        multiplier = max(setters, default=pool.multiplier)
        formula = Message("{first} + {second}", first=LABELS[first], second=LABELS[second])
        if multiplier > 1:
            formula = Message("({sum}) × {n}", sum=formula, n=multiplier)
        size = Value((values[first].total + values[second].total) * multiplier, formula)
        _modify({key: size}, entries)
        size.become(max(0, size.total), LIMIT)
    if key in build.overrides:
        size.become(build.overrides[key], SET_BY_REFEREE)
    return size
