"""From a draft to a character: what may be picked, finishing, and a build at random."""

from collections.abc import Hashable
from dataclasses import dataclass
from random import Random

from rules.holdings import Holding
from rules.imperial.build import Build
from rules.imperial.entries import Bane, Blessing, Language, Spell
from rules.imperial.evaluation import evaluate
from rules.imperial.origins import SLOTS, takes_parent_spirit
from rules.imperial.problems import no_pool_for
from rules.imperial.sheet import Sheet
from rules.imperial.state import State
from rules.imperial.values import CATEGORIES, HIGHEST, SKILLS
from rules.library import Entry
from rules.messages import Message, Plural, Refusal, Text
from rules.sheets import Pick, refuse_any

PICKED: tuple[type[Entry], ...] = (Blessing, Bane, Spell, Language)

SURPRISE_RANKS = 30  # where the house rules set no budget
SURPRISE_PICKS: dict[type[Entry], int] = {Bane: 1, Blessing: 3, Spell: 2, Language: 1}
SURPRISE_TRIES = 30


@dataclass(frozen=True, slots=True)
class Offer:
    """A blessing, bane, spell or language as one character sees it in a list."""

    entry: Entry
    picked: bool
    gift: Holding | None
    reasons: list[Text]  # why it cannot be had; none if it can
    waits: bool

    @property
    def version(self) -> Hashable:
        gift = self.gift and self.gift.free_because
        return self.entry.key, self.picked, gift, self.waits, *self.reasons


def offer(sheet: Sheet, entry: Entry) -> Offer:
    picks = sheet.picks
    picked = any(held.entry is entry for held in picks.picked)
    gift = next((held for held in (*picks.free, *picks.common) if held.entry is entry), None)
    shortfalls = [] if gift else picks.shortfalls(entry, sheet.scores, None, first=True)
    reasons: list[Text] = [short.reason for short in shortfalls]
    if reason := no_pool_for(sheet, entry):
        reasons.append(reason)
    return Offer(entry, picked, gift, reasons, picks.waits(entry))


def finish(sheet: Sheet) -> tuple[Build, State]:
    refuse_any(sheet.problems)
    if left := sheet.points_left:
        raise Refusal(Plural("Spend your last point", "Spend your last {n} points", left))
    return sheet.build, sheet.state


def surprise(sheet: Sheet, random: Random) -> Build:
    def tried(build: Build) -> Sheet:
        return evaluate(build, State(), sheet.xp, sheet.library, sheet.house_rules)

    for _ in range(SURPRISE_TRIES):
        blank = tried(_random_origins(sheet, random))
        current = tried(blank.build.replace(scores=_random_scores(blank, random)))
        if current.problems or current.points_left:
            continue
        for kind, most in SURPRISE_PICKS.items():
            entries = [e for e in sheet.library.offered(kind) if not e.held_by_everyone]
            for entry in random.sample(entries, min(most, len(entries))):
                picks = (*current.build.picks, Pick(entry=entry.key))
                richer = tried(current.build.replace(picks=picks))
                if not richer.problems and not current.picks.waits(entry):
                    current = richer
        return current.build
    raise Refusal(Message("No race in the library can be built with these points"))


def _random_origins(sheet: Sheet, random: Random) -> Build:
    chosen: dict[str, str] = {}
    for slot, (kind, _) in SLOTS.items():
        keys = [e.key for e in sheet.library.offered(kind) if e.key not in chosen.values()]
        chosen[slot] = random.choice(keys or [""])
    if not takes_parent_spirit(chosen["race"], sheet.library):
        del chosen["parent_spirit"]
    return Build().replace(order=random.sample(list(CATEGORIES), len(CATEGORIES)), **chosen)


def _random_scores(blank: Sheet, random: Random) -> dict[str, int]:
    added = dict.fromkeys(blank.scores, 0)

    def spend(points: int, keys: list[str]) -> None:
        for _ in range(points):
            short = [key for key in keys if blank.scores[key] + added[key] < 1]
            room = [
                key
                for key in keys
                if max(blank.scores[key], blank.build.bought(key)) + added[key] < HIGHEST
            ]
            if room:
                added[random.choice(short or room)] += 1

    for category, budget in blank.budgets.items():
        spend(budget.allowed, list(CATEGORIES[category].attributes))
    allowed = blank.house_rules.skill_ranks
    ranks = SURPRISE_RANKS if allowed is None else allowed
    spend(ranks, random.sample(list(SKILLS), min(len(SKILLS), ranks // 3 + 1)))
    return {key: blank.build.bought(key) + points for key, points in added.items() if points}
