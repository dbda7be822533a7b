from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.table.models import MOST_NPCS


class KeyField(forms.CharField):
    """Names something that the service looks up for itself."""

    def __init__(self) -> None:
        super().__init__(required=False, max_length=300)


class EndFightForm(Form):
    fight = KeyField()


class SendForm(Form):
    beast_id = KeyField()
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS)
    hidden = forms.BooleanField(required=False)
