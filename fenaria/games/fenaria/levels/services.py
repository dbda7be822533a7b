"""Level-ups, which only Fenária has."""

from collections.abc import Sequence

from campaigns.core.versions import Conflict, version_of
from campaigns.games import Spent
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters.access import editable_character
from characters.describing import build_changes
from characters.models import Character
from characters.selectors import character_of
from characters.services.revising import revise
from rules.fenaria.advancement import lost_steps, take_back, take_step
from rules.fenaria.build import Attributes, Build
from rules.fenaria.sheet import Sheet
from rules.messages import Message, Refusal
from rules.sheets import Pick
from rules.system import AnySheet


def progress_of(build: Build) -> str:
    """The version of a build that a level-up form saw."""
    return version_of([build.level_taken, len(build.picks), build.attributes.to_json()])


@action(Undo.REFEREE)
def level_up(
    act: Act,
    character_id: str,
    points: Attributes,
    picks: Sequence[Pick] = (),
    version: str | None = None,
) -> None:
    """Take the next level in the queue, or spend what waited. `points` are those to add."""
    character = editable_character(act.member, character_id)
    before = character.sheet_as(Sheet)
    if not character.is_active:
        raise Refusal(Message("Only a character in play can level up."))
    if version not in (None, current := progress_of(before.build)):
        conflict = Conflict(current, [])
        conflict.message = Message(
            "{name} has advanced since you opened this.", name=character.title
        )
        raise conflict
    after = revise(act, character, build=take_step(before, points, picks))
    if before.can_advance:
        level = after.build.level_taken
        message = Message("{name} took level {n}", name=character.title, n=level)
    else:
        message = Message("{name} spent what was waiting", name=character.title)
    act.log_event("xp", message, subject=character.id, detail=build_changes(before, after))


@action(Undo.REFEREE)
def undo_lost_levels(act: Act, character_id: str) -> None:
    character = character_of(act.campaign, character_id)
    before = character.sheet_as(Sheet)
    if lost_steps(before):
        after = revise(act, character, build=take_back(before))
        message = Message("{name}'s level-up was undone", name=character.title)
        act.log_event("xp", message, subject=character.id, detail=build_changes(before, after))


def loses_spent_level(before: AnySheet, after: AnySheet) -> bool:
    """Whether this change of XP takes away a level whose points or pick are already spent."""
    if not (isinstance(before, Sheet) and isinstance(after, Sheet)):
        return False
    return len(lost_steps(after)) > len(lost_steps(before))


def settle_lost_levels(act: Act, character: Character, before: AnySheet, spent: Spent) -> None:
    """After XP was taken from a character whose sheet was `before`."""
    sheet = character.sheet
    if not loses_spent_level(before, sheet):
        if isinstance(sheet, Sheet) and not (lost_steps(sheet) or sheet.advance):
            revise(act, character, build=take_back(sheet))
    elif spent == "ask":
        raise Refusal(Message("That takes away a level. Say what becomes of it."), "spent")
    elif spent == "undo":
        undo_lost_levels(act, character.id)
    else:
        message = Message("{name} keeps the level-up as an advance", name=character.title)
        act.log_event("xp", message, subject=character.id)
