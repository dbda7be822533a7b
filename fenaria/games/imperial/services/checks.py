"""Rolling checks, for a character, a companion or an NPC."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import secret_if
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.models import ROLLS, Campaign
from campaigns.shared_reads import shared_until_changed
from campaigns.table.models import Stage
from campaigns.table.offline_dice import OfflineDice, thrown_offline
from campaigns.table.services.groups import line_up
from campaigns.table.services.rolls import store_roll
from campaigns.table.services.scenes import playing
from campaigns.table.sides import tests_of
from characters.models import Character
from fenaria.games.imperial.scene import Scene
from rules.dice import throw
from rules.imperial.checks import Dice, SkillRoll
from rules.imperial.figures import Figures
from rules.imperial.table import ImperialChoices
from rules.messages import Detail, Message, Refusal, sentences
from rules.table.actors import Actor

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
    switches: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()
    secret: bool = False
    thrown: OfflineDice | None = None

    def choices(self, scene: Scene, actor: Actor) -> ImperialChoices:
        return ImperialChoices(
            attribute=self.attribute,
            modifier=-self.penalty,
            switches=tuple(scene.permitted(actor, self.switches)),
            dice=" ".join(map(str, self.faces)),
        )


def figures_of(actor: Actor) -> Figures:
    assert isinstance(actor.bearer, Figures)
    return actor.bearer


def last_check(character: Character) -> SkillRoll | None:
    """The one that its sheet shows, which is never a secret one."""
    return _last_check(character.campaign, character.id)


@shared_until_changed(ROLLS)
def _last_check(campaign: Campaign, character_id: str) -> SkillRoll | None:
    own = campaign.rolls.filter(character=character_id, companion="")
    rolled = own.filter(stage=Stage.ROLLED, secret=False)
    latest = rolled.order_by("-at").first()
    return SkillRoll.model_validate(latest.definition) if latest else None


@action(Who.PLAYER, Undo.REFEREE)
def make_check(act: Act, who: str, skill: str, terms: Terms) -> dict[str, Any]:
    """Returns the `Roll`, as it is stored."""
    with playing(act, Scene) as scene:
        actor = scene.find_commanded(who)
        if terms.secret and not act.member.is_referee:
            raise PermissionDenied(Message("Only a referee can do that."))
        if skill not in tests_of(scene, actor):
            raise Refusal(Message("That is not a skill that is rolled."))
        ((_, row),) = line_up(act, scene, [actor], secret=terms.secret)
        scene.in_secret, choices = row.secret, terms.choices(scene, actor)
        with thrown_offline(scene, terms.thrown):
            roll = scene.table.check(actor, skill, terms.difficulty, terms.needed, choices)
        store_roll(act, row, SkillRoll(skill=skill, roll=roll))
    return roll.to_json()


@action(Who.REFEREE)
def make_npc_check(act: Act, who: str, dice: Dice, terms: Terms) -> dict[str, Any]:
    """For an NPC that is only a name. Players read how it went, but not the dice.

    One in the fight keeps these dice for its next check.
    """
    check = act.campaign.house_rules.check(dice, terms.difficulty, terms.needed)
    roll = check.rolled(terms.faces or throw(dice.number, dice.sides))
    whose = Message("Real dice") if terms.faces else Message("App dice")
    detail = sentences([roll.working(), whose])
    result: dict[str, Detail] = {"verdict": roll.verdict, "outcome": roll.passed_or_failed}
    if who == ANY_NPC:
        sentence = NPC_CHECKED(name=AN_NPC, **result)
        act.log_event(sentence, referee_detail=detail, audience=secret_if(terms.secret))
    else:
        with playing(act, Scene) as scene:
            npc = scene.find_npc(who)
            scene.change_place(npc, dice=tuple(dice))
            if scene.seen(npc) == "revealed":
                result["dice"] = roll.dice
            sentence = NPC_CHECKED(name=scene.name(npc), **result)
            scene.log(sentence, npc, detail=detail, secret=terms.secret)
    stored: dict[str, Any] = roll.to_json()
    return stored
