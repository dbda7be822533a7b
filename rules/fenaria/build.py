"""A character's lasting choices."""

from typing import Annotated

from pydantic import Field

from rules.records import MAX_SCORE, Key, Name, Record, Score
from rules.sheets import MAX_PICKS, BaseBuild, Pick


class Attributes(Record):
    fight: Score
    body: Score
    ego: Score
    luck: Score

    def __getitem__(self, attribute: str) -> int:
        points: int = getattr(self, attribute)
        return points

    @property
    def total(self) -> int:
        return self.fight + self.body + self.ego + self.luck


class LevelUp(Record):
    """What was spent at one level, kept so that a corrected award can take it back."""

    level: Score
    points: Attributes
    picks: Annotated[tuple[Pick, ...], Field(max_length=MAX_PICKS)] = ()


class Build(BaseBuild):
    species: Key = ""
    attributes: Attributes = Attributes(fight=1, body=1, ego=1, luck=1)  # as bought, in all
    temperaments: Annotated[tuple[Key, ...], Field(max_length=2)] = ()
    own_temperament: Name = ""
    level_taken: Annotated[int, Field(ge=1, le=100_000)] = 1
    # At most one for each level, so that this bound is never met before the limit on XP.
    level_ups: Annotated[tuple[LevelUp, ...], Field(max_length=MAX_SCORE)] = ()

    def uses(self) -> set[str]:
        return (super().uses() | {self.species, *self.temperaments}) - {""}
