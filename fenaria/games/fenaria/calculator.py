"""The Fenária calculator: sample content, default house rules, no sign-in and no state."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from fenaria.api.schemas import Chance, Face, Problem, Request, known, problems_of
from rules.fenaria.build import Attributes, Build
from rules.fenaria.entries import Extension, Species
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.odds import odds
from rules.fenaria.rolls import blow
from rules.fenaria.sheet import evaluate
from rules.fenaria.state import State
from rules.fenaria.system import FENARIA
from rules.records import Name, Score, Signed
from rules.sheets import MAX_PICKS, Pick

router = Router(tags=["Fenária calculator"])


class PickedExtension(Request):
    key: Annotated[Name, Field(examples=["sensory-skill"])]
    subject: Name | None = None


class FenariaBuild(Request):
    xp: Annotated[int, Field(ge=0, le=100_000)] = 0
    species: Annotated[Name, Field(examples=["cat"])]
    attributes: Annotated[Attributes, Field(description="As bought, before species")]
    extensions: Annotated[
        list[PickedExtension], Field(max_length=MAX_PICKS, description="In the order picked")
    ] = []


class FenariaSheet(Schema):
    level: int
    points_left: int
    problems: list[Problem]
    values: dict[str, int]


class FenariaTest(Schema):
    value: Signed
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


@router.post("/sheet", response=FenariaSheet, url_name="fenaria_sheet", summary="Work out a sheet")
def fenaria_sheet(request: HttpRequest, body: FenariaBuild) -> dict[str, Any]:
    """An illegal build is answered too, with its problems. Story conditions count as confirmed."""
    library = FENARIA.sample_library
    picks = tuple(
        Pick(
            entry=known(library, Extension, pick.key).key,
            subject=pick.subject or "",
            confirmed=True,
        )
        for pick in body.extensions
    )
    species = known(library, Species, body.species)
    build = Build(species=species.key, attributes=body.attributes, picks=picks)
    sheet = evaluate(build, State(), body.xp, library, HouseRules())
    return {
        "level": sheet.level,
        "points_left": sheet.points_left,
        "problems": problems_of(sheet),
        "values": {key: value.total for key, value in sheet.values.items()},
    }


@router.get("/odds", response=FenariaOdds, url_name="fenaria_odds", summary="The odds of a test")
def fenaria_odds(request: HttpRequest, test: Query[FenariaTest]) -> dict[str, str]:
    """`value` is all that is added to the dice."""
    chances = odds(test.value, test.difficulty, test.inverted)
    return {outcome: str(chance) for outcome, chance in chances._asdict().items()}


@router.post("/attack", response=FenariaBlow, url_name="fenaria_attack", summary="Read an attack")
def fenaria_attack(request: HttpRequest, body: FenariaAttack) -> dict[str, int]:
    return blow(body.dice, body.attack, body.defense, body.inverted, body.grab)._asdict()
