"""A character's lasting choices."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.imperial.values import CATEGORIES, LOWEST, Category
from rules.records import Key, Record, Score
from rules.sheets import BaseBuild

MOST_RAISES = 1000


def _a_score(key: str) -> str:
    if key not in LOWEST:
        raise ValueError("not an attribute or a skill")
    return key


def _each_once(order: tuple[Category, ...]) -> tuple[Category, ...]:
    if order and sorted(order) != sorted(CATEGORIES):
        raise ValueError("not the three categories, each once")
    return order


ScoreKey = Annotated[str, AfterValidator(_a_score)]


class Raise(Record):
    """One point added after creation, at the price of that day. A referee's gift costs 0."""

    score: ScoreKey
    price: Score


class Build(BaseBuild):
    race: Key = ""
    parent_spirit: Key = ""
    nationality: Key = ""
    primary: Key = ""
    secondary: Key = ""
    hobby: Key = ""
    # Which category has the first, second and third share of points. Empty: whichever fits best.
    order: Annotated[tuple[Category, ...], AfterValidator(_each_once)] = ()
    scores: dict[ScoreKey, Score] = {}  # as bought at creation; any left out is at its lowest
    raises: Annotated[tuple[Raise, ...], Field(max_length=MOST_RAISES)] = ()

    def bought(self, score: str) -> int:
        return self.scores.get(score, LOWEST[score])

    def spent_on(self, category: Category) -> int:
        return sum(max(0, self.bought(key) - 1) for key in CATEGORIES[category].attributes)

    @property
    def gifts(self) -> int:
        return sum(not each.price for each in self.raises)

    def uses(self) -> set[str]:
        people = {self.race, self.parent_spirit, self.nationality}
        return (super().uses() | people | {self.primary, self.secondary, self.hobby}) - {""}
