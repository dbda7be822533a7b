"""Fenária's API calls. A roll is made at the table: it is logged, and every page shows it."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from characters import access
from fenaria.api.retries import OptionalRetryKey, once
from fenaria.api.schemas import Face
from fenaria.api.tokens import Bearer
from fenaria.games.fenaria import calculator
from fenaria.games.fenaria.rolls.services import roll_test
from rules.fenaria.attempts import Attempt, Terms

CHARACTER = "/{slug:campaign_id}/characters/{slug:character_id}"

router = Router(tags=["Campaigns"], auth=Bearer())
ROUTERS = {"/fenaria": calculator.router, "/campaigns": router}


class FenariaTestAsked(Terms):
    dice: Annotated[tuple[Face, Face] | None, Field(description="Real dice")] = None
    secret: bool = False


class FenariaTestRolled(Schema):
    dice: tuple[int, int]
    inverted: bool
    r: int
    total: int
    outcome: str | None


@router.post(
    CHARACTER + "/tests", response=FenariaTestRolled, url_name="roll", summary="Roll a Fenária test"
)
def roll(
    request: HttpRequest,
    campaign_id: str,
    character_id: str,
    body: FenariaTestAsked,
    key: OptionalRetryKey = None,
) -> Attempt:
    """Extensions that fit the `situation` apply. Without a `difficulty` there is no outcome."""
    member, character = access.get_editable_character(request, campaign_id, character_id)
    terms = Terms(**body.model_dump(exclude={"dice", "secret"}))
    member = once(member, request, key)
    [rolled] = roll_test(member, [character.id], terms, dice=body.dice, secret=body.secret)
    return Attempt.model_validate(rolled)
