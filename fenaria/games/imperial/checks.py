"""Rolling checks, for a character or an NPC."""

from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.queries import compiled
from campaigns.table import models
from characters.models import Character
from fenaria.games.imperial.access import in_play
from rules.dice import throw
from rules.imperial.checks import Check, Dice, Roll, SkillRoll
from rules.imperial.entries import Spell
from rules.imperial.sheet import Sheet
from rules.imperial.values import LABELS, SKILLS
from rules.messages import Message, Plural, Text, sentences

KEPT = 50  # of each character's checks; older ones are history alone


@dataclass(frozen=True, kw_only=True)
class Terms:
    """How a check is to be rolled. Without `faces`, the app throws the dice."""

    difficulty: int = 4
    needed: int = 1
    attribute: str = ""
    penalty: int = 0
    faces: tuple[int, ...] = ()
    secret: bool = False

    def set_by(self, spell: Spell) -> "Terms":
        return replace(self, difficulty=spell.difficulty, needed=spell.needed)

    def check(self, sheet: Sheet, skill: str) -> Check:
        return sheet.check(
            skill, self.difficulty, self.needed, attribute=self.attribute, penalty=self.penalty
        )

    def roll(self, check: Check) -> Roll:
        return check.rolled(self.faces or throw(check.dice.number, check.dice.sides))

    def working(self, roll: Roll, *remarks: Text) -> Text:
        whose = Message("Real dice") if self.faces else Message("App dice")
        return sentences([roll.working(), *remarks, whose])


def _lay_down(act: Act, character: Character, made: SkillRoll) -> None:
    """A row for each check, so that a later one is not in the way of undoing it."""
    older = character.rolls.order_by("-at").values_list("id", flat=True)[KEPT - 1 :]
    character.rolls.filter(id__in=list(older)).delete()
    row = models.Roll(campaign=act.campaign, character=character, definition=made.to_json())
    row.stage = models.Stage.ROLLED
    act.save(row)


def last_check(character: Character) -> SkillRoll | None:
    """The dice that are still lying on the sheet."""
    return next(map(SkillRoll.model_validate, _newest(character.id)), None)


@compiled
def _newest(character_id: str) -> QuerySet[models.Roll, Any]:
    rolls = models.Roll.objects.filter(character=character_id).order_by("-at")
    return rolls.values_list("definition", flat=True)[:1]


@action(Undo.REFEREE)
def make_check(act: Act, character_id: str, skill: str, terms: Terms) -> dict[str, Any]:
    """Returns the `Roll`, as it is stored."""
    character, sheet = in_play(act.member, character_id)
    if terms.secret and not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can do that."))
    roll = terms.roll(terms.check(sheet, skill))
    if not terms.secret:
        _lay_down(act, character, SkillRoll(skill=skill, roll=roll))
    remarks: list[Text] = []
    if SKILLS[skill].any_attribute:
        attribute = LABELS[sheet.attribute_for(skill, terms.attribute)]
        remarks.append(Message("With {attribute}", attribute=attribute))
    if terms.penalty:
        remarks.append(Plural("Penalty of {n} rank", "Penalty of {n} ranks", terms.penalty))
    message = Message(
        "{name} checks {skill}: {verdict}",
        name=character.title,
        skill=LABELS[skill],
        verdict=roll.verdict,
    )
    working = terms.working(roll, *remarks)
    act.log_event("roll", message, subject=character.id, detail=working, secret=terms.secret)
    return roll.to_json()


@action(Undo.REFEREE)
def make_npc_check(act: Act, name: str, dice: Dice, terms: Terms) -> dict[str, Any]:
    """Players read how it went, but not the dice, which would give away the NPC's numbers."""
    roll = terms.roll(act.campaign.house_rules.check(dice, terms.difficulty, terms.needed))
    message = Message("{name} makes a check: {verdict}", name=name, verdict=roll.verdict)
    act.log_event("roll", message, referee_detail=terms.working(roll), secret=terms.secret)
    return roll.to_json()
