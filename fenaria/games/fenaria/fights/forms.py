from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.table.fields import KeyField, KeysField, ModifierField, OptionField
from fenaria.games.fenaria.fields import DiceField
from rules.fenaria.fighters import RESTRAINTS


class TurnForm(Form):
    turn = KeyField()


class AttackForm(TurnForm):
    target = forms.CharField(max_length=80, error_messages={"required": _("Choose a target.")})
    weapon = KeyField()
    dice = DiceField()
    modifier = ModifierField()
    grab = forms.BooleanField(required=False)
    switch = KeysField()


class OtherActionForm(TurnForm):
    text = forms.CharField(label=_("Something else"), max_length=300)


class RestraintForm(Form):
    restraint = OptionField(RESTRAINTS)
