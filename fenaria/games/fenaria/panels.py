from datetime import datetime
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from campaigns.table.models import Stage
from characters.models import Character, Status
from fenaria.games.fenaria.access import plays_fenaria
from fenaria.games.fenaria.fields import sent_to
from fenaria.games.fenaria.harm.cards import after_rest, in_peril, vitality_prompt
from fenaria.games.fenaria.rolls.cards import ShownRoll, roller
from rules.fenaria.attempts import Attempt
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import Fighter, Stance, character_fighter
from rules.fenaria.harm import STANDINGS
from rules.fenaria.sheet import Sheet

ROLL = ("rolls__at", "rolls__id", "rolls__stage", "rolls__secret", "rolls__definition")

RollColumns = tuple[datetime, str, str, bool, Any]


class InFight(NamedTuple):
    round: int
    acting: bool
    fighter: Fighter


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    if not plays_fenaria(member.campaign):
        return {}
    sheet = character.sheet_as(Sheet)
    mine = character.answers_to(member) and character.is_active and not member.campaign.archived
    shown = {
        "play_standing": STANDINGS[sheet.state.standing],
        "play_conditions": [c for c in sheet.conditions if member.is_referee or not c.hidden],
        "play_peril": None,
        "play_roller": None,
    }
    if character.is_active and in_peril(sheet.state):
        fighter = character_fighter(character.id, sheet)
        shown["play_peril"] = vitality_prompt(
            fighter, character.title, sheet.house_rules.ties, mine=mine
        )
    return shown | _controls(request, member, character, sheet) if mine else shown


@compiled
def _fight_and_rolls(character_id: str) -> QuerySet[Character, Any]:
    """The joins give the fight on every row, and one row even if nothing was rolled."""
    return Character.objects.filter(id=character_id).values_list("campaign__fight__state", *ROLL)


def _controls(
    request: HttpRequest, member: Member, character: Character, sheet: Sheet
) -> dict[str, Any]:
    rows = _fight_and_rolls(character.id)
    stored: list[RollColumns] = [row[1:] for row in rows if row[1]]
    rolls = [
        ShownRoll(
            id=roll_id,
            who=character.id,
            name=character.title,
            stage=stage,
            secret=secret,
            attempt=Attempt.model_validate(definition),
            library=sheet.library,
            sources=sheet.sources,
        )
        for _, roll_id, stage, secret, definition in sorted(stored, key=itemgetter(0))
        if member.is_referee or not secret
    ]
    offered = (each for each in sheet.library.of(Condition) if each.status == "active")
    return {
        "play_roller": roller(member, character, rolls, sent_to(request, "roll")),
        "play_rolls": rolls,
        "play_fight": _in_fight(rows[0][0] if rows else None, character.id, sheet),
        "play_rested": after_rest(sheet).damage if sheet.state.damage else 0,
        "play_offered": [each for each in offered if member.is_referee or not each.hidden],
    }


def _in_fight(state: Any, character_id: str, sheet: Sheet) -> InFight | None:
    """Read from a stored `FightState`, without parsing its NPCs."""
    if not state or character_id not in state["stances"]:
        return None
    fighter = character_fighter(character_id, sheet)
    fighter.stance = Stance.model_validate(state["stances"][character_id])
    return InFight(state["turn"]["round"], state["turn"]["acting"] == character_id, fighter)


@compiled
def _under_way(campaign_id: str) -> QuerySet[Campaign, Any]:
    columns = ("fight__id", "rolls__stage", "rolls__character_id")
    return Campaign.objects.filter(id=campaign_id).values_list(*columns)


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    campaign = member.campaign
    if not plays_fenaria(campaign) or campaign.archived:
        return {}
    party = [each for each in characters if each.is_active]
    mine = {each.id: each for each in party if each.answers_to(member)}
    rows = _under_way(campaign.id)
    awaited = Stage.TIED if member.is_referee else Stage.CALLED
    rolling = {who for _, stage, who in rows if stage == awaited}
    own = {each.status for each in characters if each.player_id == member.id}
    bereft = Status.DEAD in own and not own & {Status.ACTIVE, Status.DRAFT}
    return {
        "play_fighting": any(fight for fight, _, _ in rows),
        "play_waiting": [
            each.title for each in mine.values() if each.id in rolling or in_peril(each.sheet.state)
        ],
        "play_bereft": member.plays and bereft,
        "play_may_rest": member.is_referee and any(each.sheet.state.damage for each in party),
    }
