"""What play adds to a Fenária sheet and to the campaign's home."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest

from campaigns.journal.audiences import secret_if
from campaigns.models import Member
from campaigns.table.models import Roll, StoredFight
from campaigns.table.selectors import rolls_on_sheet, table_status
from characters.models import Character, Status
from fenaria.games.fenaria.harm.selectors import after_rest, needs_vitality_prompt, vitality_prompt
from fenaria.games.fenaria.rolls.cards import ShownRoll, roller
from fenaria.games.fenaria.scene import Scene
from rules.fenaria.combat import Turn
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import Fighter, Stance, character_fighter
from rules.fenaria.harm import STANDINGS
from rules.fenaria.sheet import Sheet


class InFight(NamedTuple):
    round: int
    acting: bool
    fighter: Fighter


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    sheet = character.sheet_as(Sheet)
    mine = character.answers_to(member) and character.is_active and not member.campaign.archived
    shown = {
        "play_standing": STANDINGS[sheet.state.standing],
        "play_conditions": _visible(member, sheet.conditions),
        "play_vitality_prompt": None,
        "play_roller": None,
    }
    if character.is_active and needs_vitality_prompt(sheet.state):
        fighter, ties = character_fighter(character.id, sheet), sheet.house_rules.ties
        shown["play_vitality_prompt"] = vitality_prompt(fighter, character.title, ties, mine=mine)
    return shown | _controls(request, member, character, sheet) if mine else shown


def _controls(
    request: HttpRequest, member: Member, character: Character, sheet: Sheet
) -> dict[str, Any]:
    def show(row: Roll) -> ShownRoll:
        up = sheet.state.standing == "up"
        return ShownRoll(row, character.title, sheet.library, sheet.sources, up=up)

    calls, latest = rolls_on_sheet(member, character)
    offered = (each for each in sheet.library.of(Condition) if each.status == "active")
    return {
        "play_roller": roller(request, member, character, show(latest) if latest else None),
        "play_calls": [show(row) for row in calls],
        "play_fight": _in_fight(member, character.id, sheet),
        "play_rested": after_rest(sheet).damage if sheet.state.damage else 0,
        "play_offered": _visible(member, offered),
    }


def _visible(member: Member, conditions: Iterable[Condition]) -> list[Condition]:
    return [each for each in conditions if secret_if(each.hidden).visible_to(member)]


def _in_fight(member: Member, character_id: str, sheet: Sheet) -> InFight | None:
    """Loads the rest of the fight only if a hidden NPC's turn may have to be looked past."""
    fights = StoredFight.objects.filter(campaign=member.campaign_id)
    state = fights.values_list("state", flat=True).first()
    if not state or character_id not in state["stances"]:
        return None
    turn = Turn.model_validate(state["turn"])
    if not member.is_referee and any(foe["seen"] == "hidden" for foe in state["foes"].values()):
        scene = Scene(member)
        turn = scene.public_fight().turn if scene.fight else turn
    fighter = character_fighter(character_id, sheet)
    fighter.stance = Stance.model_validate(state["stances"][character_id])
    return InFight(turn.round, turn.acting == character_id, fighter)


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    if member.campaign.archived:
        return {}
    status = table_status(member)

    def is_awaited(character: Character) -> bool:
        state = character.sheet.state
        can_answer = member.is_referee or state.standing == "up"
        return (character.id in status.awaited and can_answer) or needs_vitality_prompt(state)

    party = [each for each in characters if each.is_active]
    hurt = any(each.sheet.state.damage for each in party)
    own = {each.status for each in characters if each.player_id == member.id}
    only_dead = Status.DEAD in own and not own & {Status.ACTIVE, Status.DRAFT}
    return {
        "play_fighting": status.fighting,
        "play_waiting": [c.title for c in party if c.answers_to(member) and is_awaited(c)],
        "play_needs_replacement": member.plays and only_dead,
        "play_may_rest": member.is_referee and hurt and not status.fighting,
    }
