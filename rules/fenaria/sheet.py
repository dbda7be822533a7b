"""A sheet from its inputs, in one fixed pass, so that the order of rows never matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from rules.effects import Inflict, InvertAttacks, Modify
from rules.fenaria.build import Build
from rules.fenaria.entries import Condition, Species, Temperament, Weapon
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.state import State
from rules.fenaria.values import (
    ATTRIBUTES,
    FORMULAS,
    LABELS,
    POINTS_PER_LEVEL,
    XP_PER_LEVEL,
    attacks_at,
    level_at,
)
from rules.library import UNREVEALED, Library
from rules.messages import Message, Plural, Text, all_of
from rules.picks import Picks
from rules.sheets import SET_BY_REFEREE, BaseSheet, Holding, Problem, Value, library_problems
from rules.terms import term

BOUGHT = Message("bought")
FLOOR = Message("never below 0")
OVERLOADED = Message("overloaded")
FALLEN = Message("fallen")
FROM_MOVEMENT = Message("Movement ÷ 10, from 1 to 4")

Modifier = tuple[Modify, Text]


@dataclass(frozen=True, slots=True)
class Strike:
    """One way to attack: with an equipped weapon, or with none."""

    weapon: Weapon | None
    attack: Value
    inverted: bool


@dataclass(kw_only=True)
class Sheet(BaseSheet[Build, State, HouseRules]):
    species: Species | None
    picks: Picks
    scores: dict[str, int]  # what requirements read: bought points plus species, and the level
    sources: list[Holding]  # all whose effects count now, species, gear and conditions included
    conditions: list[Condition]
    strikes: list[Strike]  # the wielded weapon first, unarmed last
    load: Decimal
    overload: Decimal  # kilograms beyond Lifting Capacity

    @property
    def level(self) -> int:
        return level_at(self.xp)

    @property
    def xp_into_level(self) -> int:
        return max(0, self.xp) % XP_PER_LEVEL

    @property
    def xp_to_next_level(self) -> int:
        return self.level * XP_PER_LEVEL - self.xp

    def points_at(self, level: int) -> int:
        return self.house_rules.starting_points + POINTS_PER_LEVEL * (level - 1)

    @property
    def points_left(self) -> int:
        return self.points_at(self.level) - self.build.attributes.total

    @property
    def advance(self) -> int:
        """Points spent on a level that a correction took away, to be settled by later XP."""
        return max(0, -self.points_left) if self.build.level_taken > self.level else 0

    @property
    def slots(self) -> int:
        return min(self.level, self["extension_limit"])

    @property
    def picks_left(self) -> int:
        return self.slots - len(self.picks.picked)

    @property
    def can_advance(self) -> bool:
        return self.build.level_taken < self.level

    @property
    def starting_money(self) -> Decimal:
        return Decimal(max(0, self["ego"] + self["luck"]) if self.house_rules.money else 0)

    @property
    def rest_heals(self) -> bool:
        return self.house_rules.rest_divisor(self["body"]) > 1

    @property
    def summary(self) -> list[Text]:
        level = Message("Level {n}", n=self.level)
        return [self.species.title, level] if self.species else [level]

    @property
    def outlook(self) -> list[Text]:
        notes: list[Text] = [] if self.rest_heals else [Message("rest does not heal")]
        if self.points_left > 0:
            notes.append(Plural("{n} point to spend", "{n} points to spend", self.points_left))
        return notes

    @property
    def temperament(self) -> Text:
        chosen = (self.library.find(key, Temperament) for key in self.build.temperaments)
        words = [entry.title for entry in chosen if entry]
        if self.build.own_temperament:
            words.append(self.build.own_temperament)
        return all_of(words) if words else ""


def evaluate(
    build: Build, state: State, xp: int, library: Library, house_rules: HouseRules
) -> Sheet:
    species = library.find(build.species, Species)
    origins = [species] if species else []
    picks = Picks(origins, build.picks, library)
    equipped = list({w.key: w for w in state.belongings.equipped(library)}.values())
    conditions = _conditions(state, equipped, library)
    personal = [*map(Holding, origins), *picks.active, *map(Holding, conditions)]
    sources = [*personal, *map(Holding, equipped)]
    modifiers = _modifiers(sources, equipped)

    def settle(key: str, value: Value, modifiers: list[Modifier] = modifiers) -> Value:
        for effect, source in modifiers:
            if effect.value == key:
                value.add(effect.amount, source)
        if value.total < 0 and key not in ATTRIBUTES:
            value.become(0, FLOOR)
        if key in build.overrides:
            value.become(build.overrides[key], SET_BY_REFEREE)
        return value

    values = {key: settle(key, Value(build.attributes[key], BOUGHT)) for key in ATTRIBUTES}
    attributes = {key: value.total for key, value in values.items()}
    for key, formula in FORMULAS.items():
        values[key] = settle(key, Value(formula.of(attributes), formula.wording))

    def strike(weapon: Weapon | None) -> Strike:
        """An attack takes the Attack bonus of its own weapon and of no other."""
        in_hand = [weapon] if weapon else []
        formula = FORMULAS["attack"]
        attack = Value(formula.of(attributes), formula.wording)
        settle("attack", attack, _modifiers([*map(Holding, in_hand), *personal], in_hand))
        return Strike(weapon, attack, _inverts(personal, weapon))

    armed = [strike(weapon) for weapon in equipped if weapon.strikes]
    strikes = [*sorted(armed, key=lambda each: -each.attack.total), strike(None)]
    values["attack"] = strikes[0].attack

    load = state.belongings.load(library)
    excess = load - values["lifting_capacity"].total if house_rules.encumbrance else 0
    if excess > 0 and "movement" not in build.overrides:
        values["movement"].become(0, OVERLOADED)
    if state.standing != "up":
        values["defense"].become(0, FALLEN)
    attacks = Value(attacks_at(values["movement"].total), FROM_MOVEMENT)
    values["attacks_per_turn"] = settle("attacks_per_turn", attacks)

    sheet = Sheet(
        build=build,
        state=state,
        xp=xp,
        library=library,
        house_rules=house_rules,
        values=values,
        holdings=picks.held,
        species=species,
        picks=picks,
        scores=_scores(build, species, xp),
        sources=sources,
        conditions=conditions,
        strikes=strikes,
        load=load,
        overload=Decimal(max(0, excess)),
    )
    sheet.note(_problems(sheet))
    return sheet


def _conditions(state: State, equipped: list[Weapon], library: Library) -> list[Condition]:
    curses = (effect for weapon in equipped for effect in weapon.effects_of(Inflict))
    keys = dict.fromkeys([*state.conditions, *(c.entry for c in curses if c.on == "user")])
    return [condition for key in keys if (condition := library.find(key, Condition))]


def _modifiers(sources: list[Holding], in_hand: list[Weapon]) -> list[Modifier]:
    kinds = {term(weapon.weapon_kind) for weapon in in_hand}
    return [
        (effect, UNREVEALED if source.entry.hidden else source.title)
        for source in sources
        for effect in source.entry.effects_of(Modify)
        if not effect.wielding or term(effect.wielding) in kinds
    ]


def _inverts(sources: list[Holding], weapon: Weapon | None) -> bool:
    def applies(effect: InvertAttacks, subject: str) -> bool:
        if weapon is None or effect.unarmed:
            return weapon is None and effect.unarmed
        kind = term(effect.weapon_kind or subject)
        return bool(kind) and kind in (term(weapon.weapon_kind), term(weapon.name))

    return any(
        applies(effect, source.subject)
        for source in sources
        for effect in source.entry.effects_of(InvertAttacks)
    )


def _scores(build: Build, species: Species | None, xp: int) -> dict[str, int]:
    scores = {key: build.attributes[key] for key in ATTRIBUTES}
    for effect in species.effects_of(Modify) if species else ():
        if effect.value in scores and not effect.wielding:
            scores[effect.value] += effect.amount
    return scores | {"level": max(level_at(xp), build.level_taken)}


def _problems(sheet: Sheet) -> Iterator[Problem]:
    build, level = sheet.build, sheet.scores["level"]
    if not build.species:
        yield Problem("species", Message("Choose a species"))

    for key in ATTRIBUTES:
        bought, score = build.attributes[key], sheet.scores[key]
        if score < 1 and sheet.species and score < bought:
            message = Message(
                "{species} would be left with {attribute} {score}; buy at least {least}",
                species=sheet.species.title,
                attribute=LABELS[key],
                score=score,
                least=bought + 1 - score,
            )
            yield Problem(f"minimum:{key}", message, 1 - score)
        elif bought < 1:
            message = Message("Buy at least 1 in {attribute}", attribute=LABELS[key])
            yield Problem(f"minimum:{key}", message)

    if (over := build.attributes.total - sheet.points_at(level)) > 0:
        yield Problem("points", Plural("{n} point too many", "{n} points too many", over), over)

    slots = min(level, sheet["extension_limit"])
    if (over := len(sheet.picks.picked) - slots) > 0:
        message = Plural(
            "{n} Extension too many: level {level} and Extension Limit {limit} allow {slots}",
            "{n} Extensions too many: level {level} and Extension Limit {limit} allow {slots}",
            over,
            level=level,
            limit=sheet["extension_limit"],
            slots=slots,
        )
        yield Problem("picks", message, over)

    for held in sheet.picks.picked:
        if fault := held.entry.subject_fault(held.subject):
            message = Message("{name}: {reason}", name=held.entry.title, reason=fault)
            yield Problem(f"subject:{':'.join(held.identity)}", message)

    yield from sheet.picks.problems(sheet.scores)
    yield from library_problems(build.uses() | sheet.state.uses(), sheet.library)
