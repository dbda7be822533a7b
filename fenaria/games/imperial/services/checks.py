"""Rolling checks, for a character or an NPC."""

from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import secret_if
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.models import Member
from campaigns.table.selectors import rolls_on_sheet
from campaigns.table.services.rolls import new_rolls, store_roll
from campaigns.table.services.scenes import playing
from characters.models import Character
from fenaria.games.imperial.access import in_play
from fenaria.games.imperial.scene import Scene
from rules.dice import throw
from rules.imperial.checks import Check, Dice, Roll, SkillRoll
from rules.imperial.entries import Spell
from rules.imperial.order import Place
from rules.imperial.sheet import Sheet
from rules.imperial.values import LABELS, SKILLS
from rules.messages import Message, Plural, Text, sentences

CHECKED = EventKind("roll.checked", "{name} checks {skill}: {verdict}")
NPC_CHECKED = EventKind("roll.npc_checked", "{name} makes a check: {verdict}")

ANY_NPC = "npc"  # stands for one who is not in the fight
AN_NPC = Message("An NPC")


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


def last_check(member: Member, character: Character) -> SkillRoll | None:
    """The one that its sheet shows."""
    _, latest = rolls_on_sheet(member, character)
    return SkillRoll.model_validate(latest.definition) if latest else None


@action(Who.PLAYER, Undo.REFEREE)
def make_check(act: Act, character_id: str, skill: str, terms: Terms) -> dict[str, Any]:
    """Returns the `Roll`, as it is stored."""
    character, sheet = in_play(act.member, character_id)
    if terms.secret and not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can do that."))
    roll = terms.roll(terms.check(sheet, skill))
    if not terms.secret:
        (row,) = new_rolls(act, [Place(id=character.id)])
        store_roll(act, row, SkillRoll(skill=skill, roll=roll))
    remarks: list[Text] = []
    if SKILLS[skill].any_attribute:
        attribute = LABELS[sheet.attribute_for(skill, terms.attribute)]
        remarks.append(Message("With {attribute}", attribute=attribute))
    if terms.penalty:
        remarks.append(Plural("Penalty of {n} rank", "Penalty of {n} ranks", terms.penalty))
    act.log_event(
        CHECKED(name=character.title, skill=LABELS[skill], verdict=roll.verdict),
        subject=character.id,
        detail=terms.working(roll, *remarks),
        audience=secret_if(terms.secret),
    )
    return roll.to_json()


@action(Who.REFEREE)
def make_npc_check(act: Act, who: str, dice: Dice, terms: Terms) -> dict[str, Any]:
    """Players read how it went, but not the dice, which would give away the NPC's numbers."""
    with playing(act, Scene) as scene:
        npc = Place(id=who, name=who) if who == ANY_NPC else scene.find_npc(who)
        name = AN_NPC if who == ANY_NPC else npc.name
        roll = terms.roll(act.campaign.house_rules.check(dice, terms.difficulty, terms.needed))
        sentence = NPC_CHECKED(name=name, verdict=roll.verdict)
        scene.log(sentence, npc, detail=terms.working(roll), secret=terms.secret)
    return roll.to_json()
