from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.table.fields import KeyField, KeysField, ModifierField, OptionField
from campaigns.table.forms import SidesForm
from campaigns.table.offline_dice import OfflineDiceField
from campaigns.table.sides import WAYS
from fenaria.games.fenaria.fields import DiceField, ScoreField
from rules.fenaria.attempts import Terms
from rules.fenaria.npcs import Npc
from rules.fenaria.values import TESTED
from rules.messages import Message, Refusal

KEY = r"\A[a-z0-9_.-]+\Z"


class DiceForm(Form):
    dice = DiceField()
    switch = KeysField()


class AnswerForm(DiceForm):
    def require(self) -> dict[str, Any]:
        given = super().require()
        return {"dice": given["dice"], "edges": given["switch"]}


class TermsForm(DiceForm):
    value = forms.RegexField(
        KEY, max_length=60, error_messages={"required": _("Choose what to test.")}
    )
    difficulty = ScoreField(label=_("Difficulty"), required=False)
    situation = forms.CharField(label=_("About"), max_length=80, required=False)
    modifier = ModifierField()
    reason = forms.CharField(label=_("Because of"), max_length=80, required=False)

    def terms(self) -> Terms | None:
        """None while any of them is mistyped. Half-typed dice do not matter here."""
        if not self.data or any(name in self.errors for name in Terms.model_fields):
            return None
        return Terms(**{name: self.cleaned_data[name] for name in Terms.model_fields})

    def required_terms(self) -> Terms:
        given = self.require()
        return Terms(**{name: given[name] for name in Terms.model_fields})


class RollForm(TermsForm):
    secret = forms.BooleanField(required=False)
    thrown = OfflineDiceField()
    feat = KeyField()
    patient = KeyField()
    damage = ScoreField(label=_("Damage"), required=False)
    their_score = ScoreField(label=_("Their score"), required=False)


class QuickTestForm(TermsForm):
    """The name of the button that was pressed says how to test, and its value says what."""

    def __init__(self, sent: QueryDict) -> None:
        self.how = next((each for each in WAYS if each in sent), "roll")
        data = sent.copy()
        data["value"] = sent.get(self.how, "")
        super().__init__(data)


class CallForm(TermsForm, SidesForm):
    score = ScoreField(label=_("Their score"), required=False)
    against_score = ScoreField(label=_("Their score"), required=False)
    against_value = forms.RegexField(KEY, max_length=60, required=False)

    def improvised(self, prefix: str) -> Npc:
        """It has that score in whatever is tested."""
        given = self.cleaned_data
        if (score := given.get(prefix + "score")) is None:
            raise Refusal(Message("Enter the score of whoever makes the test."), prefix + "score")
        name = self.improvised_name(prefix)
        tested = given.get(prefix + "value") or given.get("value", "body")
        scores = {} if tested in TESTED else {tested: score}
        numbers: dict[str, Any] = dict.fromkeys(TESTED, score)
        return Npc(
            name=name,
            defense=0,
            damage_cycle=0,
            movement=0,
            holds=tuple(scores),
            scores=scores,
            **numbers,
        )


class EdgeForm(Form):
    edge = KeyField()


class RulingForm(Form):
    outcome = OptionField(("success", "failure"))
