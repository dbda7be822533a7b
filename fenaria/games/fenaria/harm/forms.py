from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.table.forms import KeyField
from fenaria.games.fenaria.fields import DiceField, KeysField, OptionField, ScoreField
from rules.fenaria.state import MOST_DAMAGE


class AmountForm(Form):
    amount = WholeField(label=_("Amount"), min_value=1, max_value=1_000_000)


class OverloadForm(Form):
    seconds = ScoreField(label=_("Seconds"), min_value=1)


class RestForm(Form):
    who = KeysField()


class OwedTestForm(Form):
    difficulty = WholeField(min_value=0, max_value=MOST_DAMAGE, required=False)


class VitalityForm(OwedTestForm):
    dice = DiceField()


class VitalityRulingForm(OwedTestForm):
    outcome = OptionField(("success", "failure"))


class ConditionForm(Form):
    condition = KeyField()


class CureForm(Form):
    cured = KeyField()


class StandingForm(Form):
    standing = OptionField(("up", "fainted", "helpless", "dead"))
