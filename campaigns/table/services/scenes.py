"""Changing a scene under the campaign's lock."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from campaigns.journal.actions import Act
from campaigns.journal.models import Undo
from campaigns.models import Member
from campaigns.table.models import StoredFight
from campaigns.table.scene import AnyScene
from campaigns.table.services.rolls import store_replays
from characters.services.revising import revise

S = TypeVar("S", bound=AnyScene)


@contextmanager
def playing(act: Act, load: Callable[[Member], S]) -> Iterator[S]:
    """Load the scene, let a service change it, and store all that follows from the change."""
    scene = load(act.member)
    npcs_before = _npcs(scene)
    scene.settle()
    seen_before, was_waiting = scene.players_view(), _waits_for_a_referee(scene)
    yield scene
    scene.settle()
    for event in scene.events:
        act.log_event(
            event.sentence,
            subject=event.subject,
            detail=event.detail,
            referee_detail=event.referee_detail,
            audience=event.audience,
        )
    if scene.players_view() != seen_before:  # a secret cause can have a public effect
        act.refresh_pages()
    act.asks_referees |= was_waiting or _waits_for_a_referee(scene)
    if scene.public_round:  # whose turn it is can hang on anybody's state
        act.concern_everyone()
    if act.undo == Undo.OWN and scene.mover and scene.table.is_final(scene.mover):
        act.undo = Undo.REFEREE
    with act.batch(), act.keeping_texts(_npcs(scene) == npcs_before):
        for character_id, state in scene.table.changed_states():
            revise(act, scene.characters[character_id], state=state)
        if fight := scene.fight_state():
            row = scene.row or StoredFight(campaign=act.campaign)
            row.state = fight.to_json()
            act.save(row)
        elif scene.row:
            act.delete(scene.row)
        store_replays(act, scene)


def _npcs(scene: AnyScene) -> dict[str, object]:
    """All that search knows of NPCs and companions comes from this."""
    return {id: (each.npc, each.hidden) for id, each in scene.fighters.items() if each.npc}


def _waits_for_a_referee(scene: AnyScene) -> bool:
    """They give rulings, and roll for whoever has no player."""
    is_waiting = any(each.vitals.waits or not each.up for each in scene.fighters.values())
    return is_waiting or scene.row is not None


def at_the_table(act: Act) -> AbstractContextManager[AnyScene]:
    """`playing`, for a service that every game has."""
    return playing(act, act.campaign.game.table.scene)


def sync_fight(act: Act) -> None:
    """Let a fight go on without whoever has left play, and with any new companion."""
    with at_the_table(act) as scene:
        for character_id in scene.characters:
            if scene.in_fight(owner := scene.fighters[character_id]):
                scene.table.join(owner)
