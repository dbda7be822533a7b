from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.table.fields import KeysField, OptionField
from fenaria.games.fenaria.fields import DiceField, ScoreField
from rules.fenaria.state import MOST_DAMAGE


class OverloadForm(Form):
    seconds = ScoreField(label=_("Seconds"), min_value=1)


class OwedTestForm(Form):
    difficulty = WholeField(min_value=0, max_value=MOST_DAMAGE, required=False)


class VitalityForm(OwedTestForm):
    dice = DiceField()
    switch = KeysField()

    def require(self) -> dict[str, Any]:
        given = dict(super().require())
        return {"switches": given.pop("switch"), **given}


class VitalityRulingForm(OwedTestForm):
    outcome = OptionField(("success", "failure"))


class StandingForm(Form):
    standing = OptionField(("up", "fainted", "helpless", "dead"))
