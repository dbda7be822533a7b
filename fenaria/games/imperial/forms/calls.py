"""The referee's call for a check, and a player's answer to it."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import WholeField
from campaigns.table.forms import ChoicesForm, SidesForm
from fenaria.games.imperial.forms.attempts import FIRST_NPC_DICE, check_faces
from rules.imperial.checks import HARDEST, Call
from rules.imperial.npcs import Npc
from rules.imperial.values import ATTRIBUTES, HIGHEST, SKILLS
from rules.messages import Message, Refusal

KEY = r"\A[a-z0-9_.-]+\Z"
USUAL = {"skill": "perception_skill", "difficulty": 4, "needed": 1} | {
    f"{side}{name}": number
    for side in ("", "against_")
    for name, number in FIRST_NPC_DICE._asdict().items()
}


class DiceForm(ChoicesForm):
    def clean_dice(self) -> str:
        return check_faces(self.cleaned_data["dice"])


class AnswerForm(DiceForm):
    def require(self) -> dict[str, Any]:
        return self.chosen()


def score(label: Any, least: int) -> WholeField:
    return WholeField(label=label, min_value=least, max_value=HIGHEST, required=False)


class CallForm(DiceForm, SidesForm):
    """Bound from the first, so that the odds show before anything is chosen."""

    skill = forms.RegexField(KEY, label=_("Skill"), max_length=60)
    difficulty = WholeField(label=_("Difficulty"), min_value=1, max_value=HARDEST)
    needed = WholeField(label=_("Successes needed"), min_value=1, max_value=HIGHEST)
    attribute = forms.ChoiceField(choices=[(key, key) for key in ATTRIBUTES], required=False)
    penalty = score(_("Penalty in ranks"), 0)
    against_skill = forms.RegexField(KEY, label=_("Skill"), max_length=60, required=False)
    # Of an NPC who is not in the bestiary, on either side.
    number = score(_("Attribute"), 1)
    rank = score(_("Skill rank"), 0)
    against_number = score(_("Attribute"), 1)
    against_rank = score(_("Skill rank"), 0)

    def __init__(self, sent: QueryDict) -> None:
        data = sent.copy()
        for name, usual in USUAL.items():
            data.setdefault(name, str(usual))
        super().__init__(data, auto_id="call-%s")

    @property
    def asks_attribute(self) -> bool:
        skill = SKILLS.get(self.data["skill"])
        return bool(skill and skill.any_attribute)

    def call(self) -> Call | None:
        """The call as it was typed, or None while any field is invalid."""
        if self.errors.keys() & {*Call.model_fields, "against_skill"}:
            return None
        given = self.cleaned_data
        return Call(
            skill=given["skill"],
            difficulty=given["difficulty"],
            needed=given["needed"],
            attribute=given["attribute"] if self.asks_attribute else "",
            penalty=given["penalty"] or 0,
        )

    def improvised(self, prefix: str) -> Npc:
        given = self.cleaned_data
        number, rank = given.get(prefix + "number"), given.get(prefix + "rank")
        if number is None or rank is None:
            raise Refusal(Message("Enter the NPC's attribute and skill rank."), prefix + "number")
        name = self.improvised_name(prefix)
        npc = Npc.rolling(name, number, rank)
        skill = given.get(prefix + "skill") or given.get("skill")
        if skill and skill not in SKILLS:
            return npc.replace(holds=(skill,), scores=npc.scores | {skill: rank})
        return npc
