from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.table.fields import KeyField, KeysField, ModifierField, OptionField
from fenaria.games.fenaria.fields import DiceField, ScoreField
from rules.fenaria.attempts import Terms


class AnswerForm(Form):
    dice = DiceField()
    switch = KeysField()


class TermsForm(AnswerForm):
    value = forms.RegexField(
        r"\A[a-z0-9_.-]+\Z", max_length=60, error_messages={"required": _("Choose what to test.")}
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
    feat = KeyField()
    patient = KeyField()
    damage = ScoreField(label=_("Damage"), required=False)
    their_score = ScoreField(label=_("Their score"), required=False)


class CallForm(TermsForm):
    who = KeysField()
    how = OptionField(("call", "roll", "secret"))


class EdgeForm(Form):
    edge = KeyField()


class RulingForm(Form):
    outcome = OptionField(("success", "failure"))
