from typing import Annotated

from pydantic import Field

from rules.imperial.checks import Check, Dice
from rules.imperial.values import ATTRIBUTES
from rules.kinds import BaseHouseRules
from rules.messages import Message
from rules.records import Ask, unwritten

CategoryPoints = Annotated[int, Field(ge=0, le=27)]
Price = Annotated[int, Field(ge=1, le=999)]
UNPRICED = Message("Empty means that only the referee raises them.")


class HouseRules(BaseHouseRules):
    first_points: Annotated[
        CategoryPoints, Ask(Message("Attribute points for the first category"))
    ] = 8
    second_points: Annotated[
        CategoryPoints, Ask(Message("Attribute points for the second category"))
    ] = 6
    third_points: Annotated[
        CategoryPoints, Ask(Message("Attribute points for the third category"))
    ] = 4
    skill_ranks: Annotated[
        Annotated[int, Field(ge=0, le=300)] | None,
        Ask(Message("Skill ranks at creation"), Message("Empty means no limit.")),
    ] = None
    blessing_points: Annotated[
        int, Field(ge=0, le=100), Ask(Message("Points for blessings at creation"))
    ] = 5
    secondary_share: Annotated[
        int,
        Field(ge=0, le=100),
        Ask(
            Message("A secondary profession counts for (%)"),
            Message("Each of its changes is rounded towards zero."),
        ),
    ] = 50
    beat_difficulty: Annotated[
        bool,
        Ask(
            Message("A die must beat the difficulty"), Message("Otherwise equalling it is enough.")
        ),
    ] = False
    beat_successes: Annotated[
        bool,
        Ask(
            Message("A check must beat the successes needed"),
            Message("Otherwise equalling them is enough."),
        ),
    ] = False
    attribute_price: Annotated[
        Price | None, Ask(Message("XP for an attribute point"), UNPRICED)
    ] = None
    skill_price: Annotated[Price | None, Ask(Message("XP for a skill rank"), UNPRICED)] = None
    money: Annotated[
        bool,
        Ask(
            Message("Play with money"),
            Message("The source has none, so this is ours. Without it, the shop charges nothing."),
        ),
    ] = unwritten(False)

    @property
    def category_points(self) -> tuple[int, int, int]:
        return self.first_points, self.second_points, self.third_points

    @property
    def prices(self) -> list[int]:
        return [price for price in (self.attribute_price, self.skill_price) if price]

    def price_of(self, score: str) -> int | None:
        return self.attribute_price if score in ATTRIBUTES else self.skill_price

    def as_secondary(self, amount: int) -> int:
        return int(amount * self.secondary_share / 100)

    def check(self, dice: Dice, difficulty: int, needed: int) -> Check:
        return Check(
            attribute=dice.number,
            rank=dice.rank,
            difficulty=difficulty,
            needed=needed,
            beat_difficulty=self.beat_difficulty,
            beat_successes=self.beat_successes,
        )
