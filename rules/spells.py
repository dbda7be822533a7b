"""Learning and forgetting a spell after creation, in any game that has them."""

from typing import Any

from rules.library import Entry
from rules.messages import Message, Refusal
from rules.sheets import MAX_PICKS, Pick, refuse_any
from rules.system import AnySheet, AnySystem

SPELL = "spell"  # the kind of entry


def unknown_spells(system: AnySystem, sheet: AnySheet) -> list[Entry]:
    """The spells on offer that the character lacks, whether or not they could learn them."""
    if SPELL not in system.kinds:
        return []
    known = {held.entry.key for held in sheet.holdings}
    offered = sheet.library.offered(system.kinds[SPELL])
    return [each for each in offered if each.key not in known and not each.held_by_everyone]


def learn(system: AnySystem, sheet: AnySheet, key: str) -> Any:
    """The build with one more spell."""
    if key not in (spell.key for spell in unknown_spells(system, sheet)):
        raise Refusal(Message("Choose a spell from the library."), "spell")
    if len(sheet.build.picks) >= MAX_PICKS:
        raise Refusal(Message("A character can have at most {n} picks.", n=MAX_PICKS))
    return _with_picks(system, sheet, (*sheet.build.picks, Pick(entry=key)))


def forget(system: AnySystem, sheet: AnySheet, key: str) -> Any:
    """The build without a spell that was learned. One that was given stays."""
    picks = tuple(pick for pick in sheet.build.picks if pick.entry != key)
    if picks == sheet.build.picks or key not in sheet.library or sheet.library[key].kind != SPELL:
        raise Refusal(Message("This character has not learned that spell."))
    return _with_picks(system, sheet, picks)


def _with_picks(system: AnySystem, sheet: AnySheet, picks: tuple[Pick, ...]) -> Any:
    after = system.revise(sheet, build=sheet.build.replace(picks=picks))
    refuse_any(after.problems_since(sheet))
    return after.build
