"""The rules calculator's dice: the odds of a test, and the result of an attack."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from fenaria.api.schemas import Chance, Request
from rules.fenaria.odds import odds
from rules.fenaria.rolls import blow
from rules.records import Amount, Score

router = Router(tags=["Fenária calculator"])

Face = Annotated[int, Field(ge=1, le=6, strict=True)]


class FenariaTest(Schema):
    value: Amount
    difficulty: Score
    inverted: bool = False


class FenariaOdds(Schema):
    success: Chance
    tie: Chance
    failure: Chance


class FenariaAttack(Request):
    dice: tuple[Face, Face]
    attack: Score
    defense: Score
    inverted: bool = False
    grab: bool = False


class FenariaBlow(Schema):
    r: int
    total: int
    hit: bool
    damage: int


@router.get("/odds", response=FenariaOdds, url_name="fenaria_odds", summary="The odds of a test")
def fenaria_odds(request: HttpRequest, test: Query[FenariaTest]) -> dict[str, str]:
    """`value` is all that is added to the dice."""
    chances = odds(test.value, test.difficulty, test.inverted)
    return {outcome: str(chance) for outcome, chance in chances._asdict().items()}


@router.post("/attack", response=FenariaBlow, url_name="fenaria_attack", summary="Read an attack")
def fenaria_attack(request: HttpRequest, body: FenariaAttack) -> dict[str, int]:
    return blow(body.dice, body.attack, body.defense, body.inverted, body.grab)._asdict()
