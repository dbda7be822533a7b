"""Magic that is no spell, and the referee's refills and ends to drains."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.table.services.scenes import playing
from characters.models import Character, Status
from characters.selectors import character_of, sheets_of
from characters.services.revising import revise
from fenaria.games.imperial.scene import Scene
from rules.imperial.magic import Casting
from rules.imperial.sheet import Sheet
from rules.imperial.values import LABELS, POOLS
from rules.messages import sentences

POOLS_REFILLED = EventKind("play.pools_refilled", "{name}'s pools are refilled")
POOL_REFILLED = EventKind("play.pool_refilled", "{name}'s {pool} is refilled")
DRAIN_ENDED = EventKind("play.drain_ended", "{name} recovers from a drain")


@action(Who.PLAYER, Undo.REFEREE)
def spend(act: Act, character_id: str, casting: Casting) -> None:
    with playing(act, Scene) as scene:
        scene.table.spend(scene.find_commanded(character_id), casting)


@action(Who.REFEREE)
def refill(act: Act, character_id: str | None = None, pool: str = "") -> None:
    """One pool or all three, for one character or (given None) all who are here."""
    with act.batch():
        for character in _targets(act, character_id):
            state = character.sheet_as(Sheet).state
            refilled = [pool] if pool else POOLS
            kept = {key: spent for key, spent in state.spent.items() if key not in refilled}
            if kept != state.spent:
                revise(act, character, state=state.replace(spent=kept))
                sentence = POOLS_REFILLED(name=character.title)
                if pool:
                    sentence = POOL_REFILLED(name=character.title, pool=LABELS[pool])
                act.log_event(sentence, subject=character.id)


@action(Who.REFEREE)
def end_drains(act: Act, character_id: str | None = None, drain_id: str = "") -> None:
    """One drain or all of them, for one character or (given None) all who are here."""
    with act.batch():
        for character in _targets(act, character_id):
            state = character.sheet_as(Sheet).state
            if ended := [drain for drain in state.drains if drain_id in ("", drain.id)]:
                kept = [drain for drain in state.drains if drain not in ended]
                revise(act, character, state=state.replace(drains=kept))
                act.log_event(
                    DRAIN_ENDED(name=character.title),
                    subject=character.id,
                    detail=sentences([drain.describe() for drain in ended]),
                )


def _targets(act: Act, character_id: str | None) -> list[Character]:
    if character_id is None:
        return [each for each in sheets_of(act.campaign, Status.ACTIVE) if not each.away]
    return [character_of(act.campaign, character_id)]
