"""A character as the rules derive them, and every rule that they can break."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from rules.effects import Modify
from rules.fenaria.build import Build
from rules.fenaria.entries import Condition, Species, Spell, Temperament
from rules.fenaria.figures import Figures, Strike
from rules.fenaria.house_rules import FromReferee, HouseRules, UpTo
from rules.fenaria.state import State
from rules.fenaria.values import ATTRIBUTES, LABELS, POINTS_PER_LEVEL, XP_PER_LEVEL, level_at
from rules.holdings import Holding, Problem
from rules.library import Library
from rules.messages import Message, Plural, Text, all_of
from rules.picks import Picks
from rules.sheets import MAX_PICKS, BaseSheet, library_problems


@dataclass(kw_only=True, eq=False)
class Sheet(BaseSheet[Build, State, HouseRules]):
    species: Species | None
    picks: Picks

    @cached_property
    def scores(self) -> dict[str, int]:
        """What requirements read: bought points plus species, and the level."""
        scores = {key: self.build.attributes[key] for key in ATTRIBUTES}
        for effect in self.species.effects_of(Modify) if self.species else ():
            if effect.value in scores:
                scores[effect.value] += effect.plain
        return scores | {"level": max(self.level, self.build.level_taken)}

    @cached_property
    def bearer(self) -> Figures:
        species = [Holding(self.species)] if self.species else []
        others = (*self.temperaments, *self.gear, *self.mounts)
        return Figures(
            library=self.library,
            house_rules=self.house_rules,
            held=[*species, *self.picks.active, *map(Holding, others)],
            vitals=self.state,
            overrides=self.build.overrides,
            bought=vars(self.build.attributes),
            level=self.level,
            load=self.load,
        )

    @property
    def conditions(self) -> list[Condition]:
        return [held.entry for held in self.sources if isinstance(held.entry, Condition)]

    @property
    def sources(self) -> list[Holding]:
        """All whose effects count now, species, gear and conditions included."""
        return self.bearer.sources

    @cached_property
    def load(self) -> Decimal:
        return self.state.belongings.load(self.library)

    @property
    def strikes(self) -> list[Strike]:
        return self.bearer.strikes

    @property
    def overload(self) -> Decimal:
        return self.bearer.overload

    @property
    def extensions(self) -> list[Holding]:
        """The picks that take a slot."""
        return [held for held in self.picks.picked if not isinstance(held.entry, Spell)]

    @property
    def spells(self) -> list[Holding]:
        """The spells that were learned. Any that were given are in `picks.free`."""
        return [held for held in self.picks.picked if isinstance(held.entry, Spell)]

    @property
    def spells_left(self) -> int | None:
        """How many more can be learned; None where the house rules set no limit."""
        match self.house_rules.spells:
            case UpTo(amount=amount):
                return max(0, self.bearer.work_out(amount).total) - len(self.spells)
            case FromReferee():
                return -len(self.spells)
        return None

    @property
    def no_room_for_spells(self) -> Message:
        """Why no more can be learned, once none is left."""
        if isinstance(self.house_rules.spells, UpTo):
            most = len(self.spells) + (self.spells_left or 0)
            return Plural("There is room for {n} spell", "There is room for {n} spells", most)
        return Message("Spells come only from the referee")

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
        return min(self.level, self["extension_limit"], MAX_PICKS)

    @property
    def picks_left(self) -> int:
        return self.slots - len(self.extensions)

    @property
    def can_advance(self) -> bool:
        return self.build.level_taken < self.level

    def traits(self) -> tuple[Hashable, ...]:
        return (*super().traits(), self.slots, self.spells_left, self.strikes[0].inverted)

    @property
    def starting_money(self) -> Decimal:
        """Ego + Luck. It is paid even without money, in case the house rules change."""
        return Decimal(max(0, self["ego"] + self["luck"]))

    @property
    def rest_heals(self) -> bool:
        return self.house_rules.rest_divisor(self["body"]) > 1

    @property
    def summary(self) -> list[Text]:
        return self._summary_at(self.level)

    @property
    def caption(self) -> list[Text]:
        """The summary at the last level that was taken, and not one that is waiting."""
        return self._summary_at(min(self.level, self.build.level_taken))

    def _summary_at(self, n: int) -> list[Text]:
        level = Message("Level {n}", n=n)
        return [self.species.title, level] if self.species else [level]

    @property
    def outlook(self) -> list[Text]:
        notes: list[Text] = [] if self.rest_heals else [Message("rest does not heal")]
        if self.points_left > 0:
            notes.append(Plural("{n} point to spend", "{n} points to spend", self.points_left))
        return notes

    @property
    def temperaments(self) -> list[Temperament]:
        chosen = (self.library.find(key, Temperament) for key in self.build.temperaments)
        return [entry for entry in chosen if entry]

    @property
    def temperament(self) -> Text:
        words = [entry.title for entry in self.temperaments]
        if self.build.own_temperament:
            words.append(self.build.own_temperament)
        return all_of(words) if words else ""


def evaluate(
    build: Build, state: State, xp: int, library: Library, house_rules: HouseRules
) -> Sheet:
    species = library.find(build.species, Species)
    picks = Picks([species] if species else [], build.picks, library, build.given)
    return Sheet(
        build=build,
        state=state,
        xp=xp,
        library=library,
        house_rules=house_rules,
        holdings=picks.held,
        judge=_problems,
        species=species,
        picks=picks,
    )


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
    if (over := len(sheet.extensions) - slots) > 0:
        message = Plural(
            "{n} Extension too many: level {level} and Extension Limit {limit} allow {slots}",
            "{n} Extensions too many: level {level} and Extension Limit {limit} allow {slots}",
            over,
            level=level,
            limit=sheet["extension_limit"],
            slots=slots,
        )
        yield Problem("picks", message, over)

    if (over := -(sheet.spells_left or 0)) > 0:
        yield Problem("spells", sheet.no_room_for_spells, over)

    for held in sheet.picks.picked:
        if fault := held.entry.subject_fault(held.subject):
            message = Message("{name}: {reason}", name=held.entry.title, reason=fault)
            yield Problem(f"subject:{':'.join(held.identity)}", message, pick=held.identity)

    yield from sheet.picks.problems(sheet.scores)
    yield from library_problems(build.uses() | sheet.state.uses(), sheet.library)
