"""The small forms of the sheet and the table, which their templates write by hand."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.table.fields import KeyField
from rules.imperial.values import POOLS
from rules.records import MAX_SCORE


class TallyForm(Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    change = WholeField(label=_("Count"), min_value=-MAX_SCORE, max_value=MAX_SCORE)
    # In its place at the table, where one field serves a whole line. Left empty, it is 1.
    amount = WholeField(
        label=_("Amount"), min_value=-MAX_SCORE, max_value=MAX_SCORE, required=False
    )
    remove = forms.BooleanField(required=False)

    def require(self) -> dict[str, Any]:
        """The tally's name, and its change: None to take it away."""
        self.fields["change"].required = not self.data.keys() & {"remove", "amount"}
        typed = super().require()
        change = next(each for each in (typed["change"], typed["amount"], 1) if each is not None)
        return {"name": typed["name"], "change": None if typed["remove"] else change}


class RefillForm(Form):
    pool = forms.ChoiceField(choices=[(key, key) for key in POOLS], required=False)


class EndDrainForm(Form):
    drain_id = KeyField()


class NpcForm(Form):
    name = forms.CharField(label=_("Name"), max_length=70)  # leaves room for a number
    number = WholeField(label=_("How many"), min_value=1, max_value=20)
    hidden = forms.BooleanField(required=False)


class MoveForm(Form):
    up = forms.BooleanField(required=False)


class TurnForm(Form):
    in_round = WholeField(min_value=1, max_value=1_000_000)
