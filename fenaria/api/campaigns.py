"""Campaigns, sheets and the ledger, for the holder of a token."""

import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from pydantic import Field

from campaigns import access
from campaigns.core.wording import dotted
from campaigns.models import Member
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.models import MOST_XP, Award
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.sessions.models import LONGEST_RECAP, LONGEST_TITLE
from campaigns.sessions.services import end_session
from campaigns.world.mentions.reading import Reader
from characters import access as character_access
from characters.models import MOST_CHARACTERS, Character
from characters.selectors import character_of, sheets_of
from fenaria.api.paging import PageNumber, one_page
from fenaria.api.retries import RetryKey, once
from fenaria.api.schemas import Id, Request
from fenaria.api.sheets import Sheet, sheet_for
from fenaria.api.tokens import Bearer
from rules.records import NO_NUL, Line

router = Router(tags=["Campaigns"], auth=Bearer())

SESSIONS_A_PAGE = 50


class CampaignBrief(Schema):
    id: str
    name: str
    system: str
    role: str
    archived: bool


class CharacterBrief(Schema):
    id: str
    name: str
    status: str
    away: bool = Field(description="Not at tonight's table")
    summary: str
    xp: int
    level: int | None


class CampaignWithParty(CampaignBrief):
    characters: list[CharacterBrief]


class CharacterSheet(Sheet, CharacterBrief):
    pass


class PlayerNote(Schema):
    author: str
    text: str


class LedgerSession(Schema):
    id: str
    date: datetime.date
    title: str
    recap: str
    notes: list[PlayerNote]
    awards: dict[str, int] = Field(description="By character's id. The absent are left out")


class LedgerAdjustment(Schema):
    character: str
    xp: int
    reason: str


class Ledger(Schema):
    totals: dict[str, int]
    sessions: list[LedgerSession]
    adjustments: list[LedgerAdjustment]
    next_page: int | None


class EndedSession(Request):
    date: datetime.date | None = None
    title: Annotated[str, Field(max_length=LONGEST_TITLE, pattern=NO_NUL)] = ""
    recap: Annotated[str, Field(max_length=LONGEST_RECAP, pattern=NO_NUL)] = ""
    awards: Annotated[
        dict[Id, Annotated[int, Field(strict=True)]], Field(max_length=MOST_CHARACTERS)
    ]


class Adjustment(Request):
    xp: Annotated[int, Field(ge=-MOST_XP, le=MOST_XP, strict=True)]
    reason: Annotated[Line, Field(min_length=1)]


class Recorded(Schema):
    session: str
    totals: dict[str, int]


def campaign_brief(member: Member) -> dict[str, Any]:
    campaign = member.campaign
    about = {"id": campaign.id, "name": campaign.name, "system": campaign.system_key}
    return about | {"role": member.role, "archived": campaign.archived}


def character_brief(character: Character) -> dict[str, Any]:
    return {
        "id": character.id,
        "name": character.name,
        "status": character.status,
        "away": character.away,
        "summary": dotted(character.sheet.summary),
        "xp": character.xp,
        "level": character.campaign.system.level(character.xp),
    }


def totals(member: Member) -> dict[str, int]:
    return {character.id: character.xp for character in sheets_of(member.campaign)}


@router.get("", response=list[CampaignBrief], url_name="campaigns", summary="List your campaigns")
def campaigns(request: HttpRequest) -> list[dict[str, Any]]:
    seats = Member.objects.filter(user_id=request.user.pk, campaign__personal=False)
    return [campaign_brief(seat) for seat in seats.select_related("campaign").order_by("joined")]


@router.get(
    "/{slug:campaign_id}", response=CampaignWithParty, url_name="campaign", summary="Read a party"
)
def campaign(request: HttpRequest, campaign_id: str) -> dict[str, Any]:
    member = access.member(request, campaign_id)
    party = [character_brief(character) for character in sheets_of(member.campaign)]
    return campaign_brief(member) | {"characters": party}


@router.get(
    "/{slug:campaign_id}/characters/{slug:character_id}",
    response=CharacterSheet,
    url_name="sheet",
    summary="Read a sheet",
)
def sheet(request: HttpRequest, campaign_id: str, character_id: str) -> dict[str, Any]:
    member, character = character_access.get_character(request, campaign_id, character_id)
    return character_brief(character) | sheet_for(member, character.sheet)


@router.get(
    "/{slug:campaign_id}/ledger", response=Ledger, url_name="ledger", summary="Read the ledger"
)
def ledger(request: HttpRequest, campaign_id: str, page: PageNumber = 1) -> dict[str, Any]:
    """Fifty sessions a page, newest first. Adjustments come with the first page."""
    member = access.member(request, campaign_id)
    rows = member.campaign.sessions.reverse().values("id", "date", "title", "recap")
    found, next_page = one_page(rows, page, SESSIONS_A_PAGE)
    sessions: dict[str, Any] = {row["id"]: {**row, "awards": {}, "notes": []} for row in found}
    awards = Award.objects.filter(session__in=sessions).order_by("character")
    for session, character, xp in awards.values_list("session", "character", "xp"):
        sessions[session]["awards"][character] = xp
    notes = list(member.campaign.recap_notes.filter(session__in=sessions))
    reader = Reader(member, [*(row["recap"] for row in found), *(note.text for note in notes)])
    for note in notes:
        added = PlayerNote(author=note.author_name, text=reader.plain(note.text))
        sessions[note.session_id]["notes"].append(added)
    adjustments = Award.objects.filter(character__campaign=member.campaign, session=None)
    return {
        "totals": totals(member),
        "sessions": [row | {"recap": reader.plain(row["recap"])} for row in sessions.values()],
        "adjustments": [
            {"character": award.character_id, "xp": award.xp, "reason": award.note}
            for award in (adjustments.order_by("created") if page == 1 else ())
        ],
        "next_page": next_page,
    }


@router.post(
    "/{slug:campaign_id}/sessions",
    response=Recorded,
    url_name="award",
    summary="End a session and award XP",
)
def award(
    request: HttpRequest, campaign_id: str, body: EndedSession, key: RetryKey
) -> dict[str, Any]:
    """For referees. A request that repeats an `Idempotency-Key` changes nothing."""
    member = once(access.referee(request, campaign_id), request, key)
    account = SessionDetails(body.date or timezone.localdate(), body.title, body.recap)
    return {"session": end_session(member, account, body.awards), "totals": totals(member)}


@router.post(
    "/{slug:campaign_id}/characters/{slug:character_id}/adjustments",
    response=CharacterBrief,
    url_name="adjust",
    summary="Give or take XP outside a session",
)
def adjust(
    request: HttpRequest, campaign_id: str, character_id: str, body: Adjustment, key: RetryKey
) -> dict[str, Any]:
    """For referees. A level that was already spent stays, as an advance."""
    member = once(access.referee(request, campaign_id), request, key)
    adjust_xp(member, character_id, body.xp, body.reason)
    return character_brief(character_of(member.campaign, character_id))
