"""The Imperial calculator: sample content, default house rules, no sign-in and no state."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from fenaria.api.schemas import Chance, Problem, Request, known, problems_of
from rules.imperial.build import Build
from rules.imperial.checks import Count, Dice, Difficulty, Rank
from rules.imperial.entries import Bane, Blessing, Language, Spell
from rules.imperial.evaluation import evaluate
from rules.imperial.house_rules import HouseRules
from rules.imperial.origins import SLOTS
from rules.imperial.state import State
from rules.imperial.system import IMPERIAL
from rules.imperial.values import ATTRIBUTES, POOLS, SKILLS
from rules.library import Entry
from rules.messages import Message, Refusal
from rules.records import Name, Score
from rules.sheets import Pick

router = Router(tags=["Imperial calculator"])

# Here skills have an object of their own, so Perception needs no second key.
SKILL_KEYS = {key.removesuffix("_skill"): key for key in SKILLS}
PICKS: dict[str, type[Entry]] = {
    "blessings": Blessing,
    "banes": Bane,
    "spells": Spell,
    "languages": Language,
}

Keys = Annotated[list[Name], Field(max_length=50)]


class ImperialAttributes(Request):
    strength: Score
    dexterity: Score
    fortitude: Score
    intelligence: Score
    perception: Score
    willpower: Score
    presence: Score
    charisma: Score
    ego: Score


class ImperialBuild(Request):
    race: Annotated[Name, Field(examples=["fae"])]
    attributes: Annotated[ImperialAttributes, Field(description="As bought, before race")]
    skills: Annotated[
        dict[Name, Score], Field(max_length=len(SKILLS), examples=[{"athletics": 4}])
    ] = {}
    parent_spirit: Name | None = None
    nationality: Name | None = None
    primary: Name | None = None
    secondary: Name | None = None
    hobby: Name | None = None
    blessings: Keys = []
    banes: Keys = []
    spells: Keys = []
    languages: Keys = []


class ImperialSheet(Schema):
    attributes: dict[str, int]
    skills: dict[str, int]
    dice: dict[str, str]
    pools: dict[str, int]
    problems: list[Problem]


class ImperialCheck(Schema):
    attribute: Count
    rank: Rank
    difficulty: Difficulty
    successes: Count


class ImperialOdds(Schema):
    success: Chance
    failure: Chance
    critical: Chance
    compound: Chance


@router.post(
    "/sheet", response=ImperialSheet, url_name="imperial_sheet", summary="Work out a sheet"
)
def imperial_sheet(request: HttpRequest, body: ImperialBuild) -> dict[str, Any]:
    """An illegal build is answered too, with its problems. Unspent points are not a problem."""
    sheet = evaluate(_build(body), State(), 0, IMPERIAL.sample_library, HouseRules())
    return {
        "attributes": {key: sheet[key] for key in ATTRIBUTES},
        "skills": {name: sheet[key] for name, key in SKILL_KEYS.items()},
        "dice": {name: str(dice) for name, key in SKILL_KEYS.items() if (dice := sheet.dice(key))},
        "pools": {key: sheet[key] for key in POOLS},
        "problems": problems_of(sheet),
    }


def _build(body: ImperialBuild) -> Build:
    library = IMPERIAL.sample_library
    if unknown := sorted(body.skills.keys() - SKILL_KEYS.keys()):
        message = Message(
            "Unknown skill “{key}”. Use one of: {keys}.", key=unknown[0], keys=tuple(SKILL_KEYS)
        )
        raise Refusal(message)
    ranks = {SKILL_KEYS[name]: rank for name, rank in body.skills.items()}
    origins = {
        slot: known(library, kind, key).key
        for slot, (kind, _) in SLOTS.items()
        if (key := getattr(body, slot)) is not None
    }
    picks = [
        Pick(entry=known(library, kind, key).key, confirmed=True)
        for field, kind in PICKS.items()
        for key in getattr(body, field)
    ]
    return Build().replace(scores=body.attributes.model_dump() | ranks, picks=picks, **origins)


@router.get("/odds", response=ImperialOdds, url_name="imperial_odds", summary="The odds of a check")
def imperial_odds(request: HttpRequest, check: Query[ImperialCheck]) -> dict[str, str]:
    """The four outcomes sum to 1: `failure` is a plain failure, with no 1 showing."""
    dice = Dice(check.attribute, check.rank)
    odds = HouseRules().check(dice, check.difficulty, check.successes).odds()
    return {outcome: str(chance) for outcome, chance in odds.items()}
