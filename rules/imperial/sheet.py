"""A sheet from its inputs, in one fixed pass: bought, origins, picks, limits, pools, drains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from rules.effects import Modify, PoolMultiplier
from rules.imperial.build import Build
from rules.imperial.checks import Check, Dice
from rules.imperial.entries import (
    Bane,
    Blessing,
    Hobby,
    Nationality,
    ParentSpirit,
    Profession,
    Race,
    Spell,
)
from rules.imperial.house_rules import HouseRules
from rules.imperial.state import State
from rules.imperial.values import (
    ATTRIBUTES,
    CATEGORIES,
    HIGHEST,
    LABELS,
    LOWEST,
    POOLS,
    SKILLS,
    Category,
)
from rules.library import Entry, Library
from rules.messages import Message, Plural, Text
from rules.picks import Picks
from rules.sheets import SET_BY_REFEREE, BaseSheet, Holding, Problem, Value, library_problems

BOUGHT = Message("bought")
RAISED = Message("raised")
LIMIT = Message("the limit")
GIFTS = "gifts"  # the code of the problem that a referee's free raises waive

SLOTS: dict[str, tuple[type[Entry], Message]] = {
    "race": (Race, Message("Race")),
    "parent_spirit": (ParentSpirit, Message("Parent spirit")),
    "nationality": (Nationality, Message("Nationality")),
    "primary": (Profession, Message("Primary profession")),
    "secondary": (Profession, Message("Secondary profession")),
    "hobby": (Hobby, Message("Hobby")),
}


class Origin(NamedTuple):
    """The entry in one of the `SLOTS`, with its changes as they count there."""

    label: Message
    entry: Entry


class Budget(NamedTuple):
    spent: int
    allowed: int

    @property
    def left(self) -> int:
        return self.allowed - self.spent


@dataclass(kw_only=True)
class Sheet(BaseSheet[Build, State, HouseRules]):
    origins: dict[str, Origin]  # by slot; an empty slot is left out
    picks: Picks
    scores: dict[str, int]  # what requirements and limits read: bought, raised and origins

    @property
    def summary(self) -> list[Text]:
        slots = ("race", "nationality", "primary")
        return [self.origins[slot].entry.title for slot in slots if slot in self.origins]

    @property
    def takes_parent_spirit(self) -> bool:
        return _takes_parent_spirit(self.build, self.library)

    @cached_property
    def budgets(self) -> dict[Category, Budget]:
        """Each category's attribute points, in the chosen order or else the one that fits best."""
        spent = {category: self.build.spent_on(category) for category in CATEGORIES}

        def shared(order: Sequence[Category]) -> dict[Category, Budget]:
            allowed = dict(zip(order, self.house_rules.category_points, strict=True))
            return {category: Budget(spent[category], allowed[category]) for category in spent}

        orders = [self.build.order] if self.build.order else permutations(CATEGORIES)
        return min(map(shared, orders), key=lambda each: sum(abs(b.left) for b in each.values()))

    @property
    def points_left(self) -> int:
        return sum(max(0, budget.left) for budget in self.budgets.values())

    @property
    def ranks(self) -> int:
        return sum(rank for key, rank in self.build.scores.items() if key in SKILLS)

    @property
    def blessing_points(self) -> Budget:
        """A bane gives its points once it counts, and an entry held free costs and gives none."""
        picked = self.picks.picked
        costs = (held.entry.cost for held in picked if isinstance(held.entry, Blessing))
        banes = (h.entry.points for h in picked if isinstance(h.entry, Bane) and not h.waiting)
        return Budget(sum(costs), self.house_rules.blessing_points + sum(banes))

    @property
    def xp_spent(self) -> int:
        return sum(each.price for each in self.build.raises)

    @property
    def xp_left(self) -> int:
        return self.xp - self.xp_spent

    @property
    def can_advance(self) -> bool:
        prices = (self.house_rules.attribute_price, self.house_rules.skill_price)
        return any(price is not None and price <= self.xp_left for price in prices)

    def held(self, *kinds: str) -> list[Holding]:
        return [held for held in self.holdings if held.entry.kind in kinds]

    def energy(self, pool: str) -> int:
        return max(0, self[pool] - self.state.spent.get(pool, 0))

    def dice(self, skill: str) -> Dice | None:
        """What the skill usually rolls, or None if it never does."""
        attribute = SKILLS[skill].attribute
        return Dice(self[attribute], self[skill]) if attribute else None

    def attribute_for(self, skill: str, chosen: str) -> str:
        return chosen if chosen and SKILLS[skill].any_attribute else SKILLS[skill].attribute

    def check(
        self, skill: str, difficulty: int, needed: int, *, attribute: str = "", penalty: int = 0
    ) -> Check:
        dice = Dice(self[self.attribute_for(skill, attribute)], max(0, self[skill] - penalty))
        return self.house_rules.check(dice, difficulty, needed)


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
        if key in build.overrides:
            value.become(build.overrides[key], SET_BY_REFEREE)
        if not LOWEST[key] <= value.total <= HIGHEST:
            value.become(min(max(value.total, LOWEST[key]), HIGHEST), LIMIT)

    values |= {key: _pool(key, values, [*inborn, *picked], build) for key in POOLS}
    for drain in state.drains:
        value = values[drain.score]
        value.become(max(LOWEST[drain.score], value.total - drain.amount), drain.title)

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
    sheet.note(_problems(sheet))
    return sheet


def _takes_parent_spirit(build: Build, library: Library) -> bool:
    race = library.find(build.race, Race)
    return race is not None and race.has_parent_spirit


def _origins(build: Build, library: Library, house_rules: HouseRules) -> dict[str, Origin]:
    origins = {}
    for slot, (kind, label) in SLOTS.items():
        entry = library.find(getattr(build, slot), kind)
        if entry and slot == "secondary":
            entry = _lessened(entry, house_rules)
        if entry and (slot != "parent_spirit" or _takes_parent_spirit(build, library)):
            origins[slot] = Origin(label, entry)
    return origins


def _lessened(profession: Entry, house_rules: HouseRules) -> Entry:
    effects = []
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


def no_pool_for(sheet: Sheet, entry: Entry) -> Message | None:
    if isinstance(entry, Spell) and not sheet[entry.pool]:
        return Message("Needs the {pool}, which you lack", pool=LABELS[entry.pool])
    return None


def _problems(sheet: Sheet) -> Iterator[Problem]:
    build = sheet.build
    if "race" not in sheet.origins:
        yield Problem("race", Message("Choose a race"))
    if build.primary and build.primary == build.secondary:
        yield Problem("professions", Message("Choose two different professions"))
    yield from _scores_out_of_range(sheet)
    yield from _overspending(sheet)
    for held in sheet.picks.picked:
        if reason := no_pool_for(sheet, held.entry):
            message = Message("{name}: {reason}", name=held.title, reason=reason)
            yield Problem(f"pool:{held.entry.key}", message)
    yield from sheet.picks.problems(sheet.scores)
    yield from library_problems(build.uses(), sheet.library)


def _scores_out_of_range(sheet: Sheet) -> Iterator[Problem]:
    for key, lowest in LOWEST.items():
        bought = sheet.build.scores.get(key, lowest)
        # Only an attribute must stay in range after origins. A skill just stops at its limits.
        score = sheet.scores[key] if key in ATTRIBUTES else bought
        if (short := lowest - min(bought, score)) > 0:
            message = Message(
                "{score} would be {n}; buy at least {least}",
                score=LABELS[key],
                n=min(bought, score),
                least=bought + short,
            )
            yield Problem(f"range:{key}", message, short)
        elif (over := max(bought, score) - HIGHEST) > 0:
            message = Message(
                "{score} would be {n}; the most is {most}",
                score=LABELS[key],
                n=max(bought, score),
                most=HIGHEST,
            )
            yield Problem(f"range:{key}", message, over)


def _overspending(sheet: Sheet) -> Iterator[Problem]:
    for category, budget in sheet.budgets.items():
        if (over := -budget.left) > 0:
            message = Plural(
                "{n} point too many in {category} attributes",
                "{n} points too many in {category} attributes",
                over,
                category=CATEGORIES[category].name,
            )
            yield Problem(f"points:{category}", message, over)
    allowed = sheet.house_rules.skill_ranks
    if allowed is not None and (over := sheet.ranks - allowed) > 0:
        yield Problem("ranks", Plural("{n} rank too many", "{n} ranks too many", over), over)
    if (over := -sheet.blessing_points.left) > 0:
        message = Plural(
            "Blessings cost {n} point too many: drop one, or take a bane",
            "Blessings cost {n} points too many: drop one, or take a bane",
            over,
        )
        yield Problem("blessings", message, over)
    if (over := sheet.xp_spent - max(0, sheet.xp)) > 0:
        message = Message("{n} XP more is spent than earned; later XP settles it", n=over)
        yield Problem("xp", message, over)
    # Giving one waives this. Waivers stay behind, so another table's referee has to agree anew.
    if gifts := sum(not each.price for each in sheet.build.raises):
        message = Plural(
            "{n} point was raised without XP", "{n} points were raised without XP", gifts
        )
        yield Problem(GIFTS, message, gifts)
