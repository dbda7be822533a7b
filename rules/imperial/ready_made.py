"""Six characters of our own."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.imperial.build import Build
from rules.imperial.entries import Race
from rules.imperial.evaluation import evaluate
from rules.imperial.origins import SLOTS, takes_parent_spirit
from rules.imperial.sheet import Sheet
from rules.imperial.state import State
from rules.imperial.values import ATTRIBUTES, CATEGORIES, HIGHEST, LOWEST, Category
from rules.messages import Message
from rules.ready_made import ReadyMade, preferring, share_out, with_picks
from rules.sheets import Pick


@dataclass(frozen=True, kw_only=True, eq=False)
class Adventurer(ReadyMade):
    races: tuple[str, ...]  # the best first
    origins: Mapping[str, str]  # by slot
    order: tuple[Category, Category, Category]
    bought: tuple[int, ...]  # the nine attributes in a sheet's order, with the usual points
    skills: Mapping[str, int]
    picks: tuple[str, ...]  # banes first, since they pay for blessings

    def fit(self, sheet: Sheet) -> Build | None:
        def tried(build: Build) -> Sheet:
            return evaluate(build, State(), sheet.xp, sheet.library, sheet.house_rules)

        library = sheet.library
        origins = {
            slot: key
            for slot, key in self.origins.items()
            if key in (entry.key for entry in library.offered(SLOTS[slot][0]))
        }
        blank = Build(order=self.order, given=sheet.build.given, overrides=sheet.build.overrides)
        for race in preferring(self.races, Race, library):
            if not takes_parent_spirit(race.key, library):
                origins.pop("parent_spirit", None)
            for chosen in (origins, {}):  # a profession can push a score out of range
                unscored = tried(blank.replace(race=race.key, **chosen))
                plain = tried(unscored.build.replace(scores=self._scores(unscored)))
                if not plain.problems and not plain.points_left:
                    return with_picks(plain, (Pick(entry=key) for key in self.picks), tried).build
        return None

    def _scores(self, sheet: Sheet) -> dict[str, int]:
        innate = {key: score - LOWEST[key] for key, score in sheet.scores.items()}
        most = {key: min(HIGHEST, HIGHEST - bonus) for key, bonus in innate.items()}
        least = LOWEST | {key: max(1, 1 - innate[key]) for key in ATTRIBUTES}
        ideal = dict(zip(ATTRIBUTES, self.bought, strict=True))
        ranks = sheet.house_rules.skill_ranks
        scores = share_out(
            sum(self.skills.values()) if ranks is None else ranks, self.skills, least, most
        )
        for category, budget in sheet.budgets.items():
            three = {key: ideal[key] for key in CATEGORIES[category].attributes}
            scores |= share_out(budget.allowed + len(three), three, least, most)
        return {key: score for key, score in scores.items() if score != LOWEST[key]}


READY_MADE = (
    Adventurer(
        key="veteran",
        name="Korrin",
        concept=Message("An old soldier, looking for something worth guarding."),
        races=("stonekin", "human"),
        origins={"nationality": "enherjer", "primary": "soldier", "hobby": "whittling"},
        order=("physical", "mental", "social"),
        bought=(4, 3, 4, 2, 4, 3, 2, 3, 2),
        skills={"melee": 4, "brawl": 3, "athletics": 4, "ride": 3, "survival": 4}
        | {"perception_skill": 4, "craft": 4, "concentration": 2, "commune": 2},
        picks=("giants-blood", "friend-at-court"),
    ),
    Adventurer(
        key="healer",
        name="Maren",
        concept=Message("A wandering healer who argues with her god."),
        races=("human", "gnome"),
        origins={"nationality": "heliosunde", "primary": "physician", "hobby": "gossip"},
        order=("mental", "social", "physical"),
        bought=(2, 2, 3, 3, 5, 3, 2, 4, 3),
        skills={"heal": 4, "herbology": 3, "empathy": 5, "lore": 4, "expression": 4}
        | {"concentration": 4, "perception_skill": 3, "ride": 3},
        picks=("silver-tongue", "keen-eyes", "friend-at-court", "mending-prayer", "ward"),
    ),
    Adventurer(
        key="scout",
        name="Issa",
        concept=Message("A scout who sees everything and says little."),
        races=("aerie", "kssthraita"),
        origins={"nationality": "prynn", "primary": "hunter", "hobby": "racing"},
        order=("physical", "mental", "social"),
        bought=(3, 5, 3, 2, 3, 4, 3, 2, 2),
        skills={"archery": 4, "survival": 3, "sneak": 5, "athletics": 5, "perception_skill": 4}
        | {"herbology": 3, "commune": 3, "melee": 3},
        picks=("keen-eyes", "ask-the-land", "hand-signs"),
    ),
    Adventurer(
        key="scholar",
        name="Odo",
        concept=Message("A scholar who was expelled for being right."),
        races=("gnome", "human"),
        origins={"nationality": "phoenicia", "primary": "scholar", "hobby": "whittling"},
        order=("mental", "physical", "social"),
        bought=(2, 3, 4, 4, 2, 5, 2, 2, 3),
        skills={"academia": 4, "lore": 3, "concentration": 6, "law": 4, "appraise": 3}
        | {"craft": 3, "language": 4, "forgery": 3},
        picks=("weak-eyes", "deep-well", "friend-at-court", "spark", "unseen-blow"),
    ),
    Adventurer(
        key="smuggler",
        name="Brakka",
        concept=Message("A smuggler with a cousin in every port."),
        races=("rruk", "human"),
        origins={"nationality": "downtrodden-isle", "primary": "sailor", "secondary": "merchant"},
        order=("social", "physical", "mental"),
        bought=(3, 3, 3, 2, 3, 2, 4, 4, 3),
        skills={"sail": 4, "swim": 3, "haggle": 4, "subterfuge": 5, "manipulate": 4}
        | {"brawl": 4, "appraise": 3, "athletics": 3},
        picks=("silver-tongue", "friend-at-court", "keen-eyes"),
    ),
    Adventurer(
        key="burglar",
        name="Linnet",
        concept=Message("A burglar with a borrowed name and a long memory."),
        races=("fae", "chuurka"),
        origins={"parent_spirit": "fox-spirit", "primary": "thief", "hobby": "fiddling"},
        order=("physical", "social", "mental"),
        bought=(4, 4, 3, 2, 2, 3, 2, 3, 4),
        skills={"larceny": 4, "sneak": 3, "disguise": 5, "subterfuge": 4, "athletics": 5}
        | {"perception_skill": 4, "perform": 3, "melee": 2},
        picks=("hunted", "keen-eyes", "silver-tongue", "borrowed-shape", "hand-signs"),
    ),
)
