"""Casting spells, and the referee's refills and ends to drains."""

from typing import Any

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from characters.models import Character, Status
from characters.selectors import character_of, sheets_of
from characters.services.revising import revise
from fenaria.games.imperial.access import in_play
from fenaria.games.imperial.services.checks import Terms, make_check
from rules.imperial import magic
from rules.imperial.magic import Casting
from rules.imperial.sheet import Sheet
from rules.imperial.state import Drain
from rules.imperial.values import LABELS
from rules.messages import sentences

CAST = EventKind("play.cast", "{name} casts {spell}")
CAST_WITH_CHECK = EventKind("roll.cast", "{name} casts {spell}")  # is posted wherever its check is
SPENT = EventKind("play.energy_spent", "{name} works magic")
SPENT_ON = EventKind("play.energy_spent_on", "{name} works magic: {what}")
POOLS_REFILLED = EventKind("play.pools_refilled", "{name}'s pools are refilled")
POOL_REFILLED = EventKind("play.pool_refilled", "{name}'s {pool} is refilled")
DRAIN_ENDED = EventKind("play.drain_ended", "{name} recovers from a drain")


@action(Who.PLAYER, Undo.REFEREE)
def cast_spell(
    act: Act,
    character_id: str,
    key: str,
    terms: Terms,
    *,
    chosen: Drain | None = None,
    component: str = "",
) -> dict[str, Any] | None:
    """Returns the stored `Roll` of any check, which is rolled before the drains begin."""
    character, sheet = in_play(act.member, character_id)
    spell = magic.known_spell(sheet, key)
    casting = magic.casting_of(spell, chosen, component)
    paid = magic.cast(sheet, casting)
    sentence = (CAST_WITH_CHECK if spell.skill else CAST)(name=character.title, spell=spell.title)
    act.log_event(sentence, subject=character.id, detail=sentences(casting.price(sheet.bearer)))
    roll = make_check(act, character.id, spell.skill, terms.set_by(spell)) if spell.skill else None
    revise(act, character, state=paid)
    return roll


@action(Who.PLAYER, Undo.REFEREE)
def spend(act: Act, character_id: str, casting: Casting) -> None:
    character, sheet = in_play(act.member, character_id)
    revise(act, character, state=magic.cast(sheet, casting))
    sentence = (SPENT_ON if casting.name else SPENT)(name=character.title, what=casting.name)
    act.log_event(sentence, subject=character.id, detail=sentences(casting.price(sheet.bearer)))


@action(Who.REFEREE)
def refill(act: Act, character_id: str | None = None, pool: str = "") -> None:
    """One pool or all three, for one character or (given None) the party."""
    with act.batch():
        for character in _targets(act, character_id):
            state = character.sheet_as(Sheet).state
            kept = {key: spent for key, spent in state.spent.items() if pool and key != pool}
            if kept != state.spent:
                revise(act, character, state=state.replace(spent=kept))
                sentence = POOLS_REFILLED(name=character.title)
                if pool:
                    sentence = POOL_REFILLED(name=character.title, pool=LABELS[pool])
                act.log_event(sentence, subject=character.id)


@action(Who.REFEREE)
def end_drains(act: Act, character_id: str | None = None, drain_id: str = "") -> None:
    """One drain or all of them, for one character or (given None) the party."""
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
        return sheets_of(act.campaign, Status.ACTIVE)
    return [character_of(act.campaign, character_id)]
