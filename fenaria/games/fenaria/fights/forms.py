from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from fenaria.games.fenaria.fields import DiceField, KeyField, ModifierField, OptionField
from fenaria.games.fenaria.fights.roster import MOST_NPCS
from rules.fenaria.fighters import RESTRAINTS


class TurnForm(Form):
    turn = KeyField()


class AttackForm(TurnForm):
    target = forms.CharField(max_length=60, error_messages={"required": _("Choose a target.")})
    weapon = KeyField()
    dice = DiceField()
    modifier = ModifierField()
    grab = forms.BooleanField(required=False)


class OtherActionForm(TurnForm):
    text = forms.CharField(label=_("Something else"), max_length=300)


class SendForm(Form):
    beast_id = KeyField()
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS)
    hidden = forms.BooleanField(required=False)


class SeenForm(Form):
    seen = OptionField(("hidden", "shown", "revealed"))


class RestraintForm(Form):
    restraint = OptionField(RESTRAINTS)
