"""The odds of any dice, for either game or none. It needs no sign-in."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from fenaria.api.schemas import Chance
from rules.distributions import MOST_WORK, STEPS_PER_RESULT, distribution
from rules.records import Scope
from rules.vocabulary import read_amount

router = Router(tags=["Dice"])


class DiceOdds(Schema):
    min: int
    max: int
    mean: Annotated[str, Field(description="An exact fraction in lowest terms", examples=["6"])]
    odds: Annotated[dict[str, Chance], Field(description="Of each result, from the lowest")]


@router.get(
    "/odds",
    response=DiceOdds,
    url_name="dice_odds",
    summary="The odds of each result of some dice",
    description=(
        "An amount with no names, such as 2d4+1 or max(d20,d20). Send a plus sign as %2B. "
        f"Work past {MOST_WORK:,} steps is refused: a step adds a die to one sum or combines one "
        f"pair of results, and each result in the answer counts as {STEPS_PER_RESULT}."
    ),
)
def dice_odds(
    request: HttpRequest, expression: Annotated[str, Query(examples=["2d4+1"], max_length=1000)]
) -> dict[str, Any]:
    odds, mean = distribution(read_amount(expression, None, Scope.DICE))
    chances = {str(result): str(chance) for result, chance in odds.items()}
    return {"min": min(odds), "max": max(odds), "mean": str(mean), "odds": chances}
