"""The Imperial API calls. A check is made at the table: it is logged, and every page shows it."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from characters import access
from fenaria.api.retries import OptionalRetryKey, once
from fenaria.api.schemas import Request
from fenaria.api.tokens import Bearer
from fenaria.games.imperial import calculator
from fenaria.games.imperial.services import checks
from rules.imperial.checks import Roll
from rules.records import Key

CHARACTER = "/{slug:campaign_id}/characters/{slug:character_id}"

router = Router(tags=["Campaigns"], auth=Bearer())
ROUTERS = {"/imperial": calculator.router, "/campaigns": router}

Count = Annotated[int, Field(ge=1, le=99)]


class ImperialCheckAsked(Request):
    skill: Annotated[Key, Field(description="Its English name in lower case, such as brawl")]
    difficulty: Count
    successes: Count = 1
    attribute: Key = ""
    penalty: Annotated[int, Field(ge=0, le=10)] = 0
    dice: Annotated[tuple[Count, ...], Field(max_length=10, description="Real dice")] = ()
    secret: bool = False


class ImperialCheckRolled(Schema):
    dice: list[int]
    successes: int
    outcome: str


@router.post(
    CHARACTER + "/checks",
    response=ImperialCheckRolled,
    url_name="check",
    summary="Roll an Imperial check",
)
def check(
    request: HttpRequest,
    campaign_id: str,
    character_id: str,
    body: ImperialCheckAsked,
    key: OptionalRetryKey = None,
) -> dict[str, Any]:
    member, character = access.get_editable_character(request, campaign_id, character_id)
    terms = checks.Terms(
        needed=body.successes,
        faces=body.dice,
        **body.model_dump(include={"difficulty", "attribute", "penalty", "secret"}),
    )
    made = checks.make_check(once(member, request, key), character.id, body.skill, terms)
    rolled = Roll.model_validate(made)
    return {"dice": rolled.faces, "successes": rolled.successes, "outcome": rolled.outcome}
