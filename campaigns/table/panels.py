"""What play adds to a sheet and to the campaign's home, in any game."""

from typing import Any

from django.http import HttpRequest

from campaigns.models import Member
from campaigns.table.cards import card_of, conditions_on_offer
from campaigns.table.overlays import overlay_of, scene_if_needed
from campaigns.table.scene import AnyScene
from campaigns.table.selectors import is_fighting
from characters.models import Character, Status


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    game_table, whole = member.campaign.game.table, scene_if_needed(request, member)
    in_play = whole is not None and character.id in whole.characters
    scene: AnyScene = whole if whole and in_play else game_table.scene(member, character)
    actor = scene.fighters[character.id]
    card = card_of(scene, actor)
    return {
        "overlay": overlay_of(request, whole, character.id),
        "play_card": card,
        "play_companions": [card_of(scene, each) for each in actor.companions],
        "play_conditions": conditions_on_offer(scene) if card.mine else [],
        "play_round": scene.round if scene.in_fight(actor) else None,
        **game_table.on_sheet(request, scene, character),
    }


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    if member.campaign.archived:
        return {}
    scene = scene_if_needed(request, member, [each for each in characters if each.is_active])
    fighting = bool(scene and scene.row) if member.plays else is_fighting(member.campaign_id)
    own = {each.status for each in characters if each.player_id == member.id}
    only_dead = Status.DEAD in own and not own & {Status.ACTIVE, Status.DRAFT}
    return {
        "overlay": overlay_of(request, scene),
        "play_fighting": fighting,
        "play_needs_replacement": member.plays and only_dead,
        "play_may_rest": member.is_referee
        and not fighting
        and any(c.is_active for c in characters),
    }
