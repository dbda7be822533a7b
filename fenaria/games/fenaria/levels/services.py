"""Level-ups, which only Fenária has."""

from collections.abc import Sequence

from campaigns.core.versions import Conflict, version_of
from campaigns.games import Spent
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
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

LEVEL_TAKEN = EventKind("xp.level_taken", "{name} took level {n}")
POINTS_SPENT = EventKind("xp.points_spent", "{name} spent what was waiting")
LEVEL_UNDONE = EventKind("xp.level_undone", "{name}'s level-up was undone")
ADVANCE_KEPT = EventKind("xp.advance_kept", "{name} keeps the level-up as an advance")


def progress_of(build: Build) -> str:
    """The version of a build that a level-up form saw."""
    return version_of([build.level_taken, len(build.picks), build.attributes.to_json()])


@action(Who.PLAYER, Undo.REFEREE)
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
        sentence = LEVEL_TAKEN(name=character.title, n=level)
    else:
        sentence = POINTS_SPENT(name=character.title)
    act.log_event(sentence, subject=character.id, detail=build_changes(before, after))


@action(Who.REFEREE)
def undo_lost_levels(act: Act, character_id: str) -> None:
    _undo_lost_levels(act, character_of(act.campaign, character_id))


def _undo_lost_levels(act: Act, character: Character) -> None:
    before = character.sheet_as(Sheet)
    if lost_steps(before):
        after = revise(act, character, build=take_back(before))
        sentence = LEVEL_UNDONE(name=character.title)
        act.log_event(sentence, subject=character.id, detail=build_changes(before, after))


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
        _undo_lost_levels(act, character)
    else:
        sentence = ADVANCE_KEPT(name=character.title)
        act.log_event(sentence, subject=character.id)
