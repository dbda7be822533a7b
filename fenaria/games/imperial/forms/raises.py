from django import forms

from campaigns.core.forms import Form, WholeField
from campaigns.sessions.ledger.models import MOST_XP
from rules.imperial.build import MOST_RAISES
from rules.imperial.values import LOWEST
from rules.records import MAX_SCORE


class RaiseForm(Form):
    score = forms.ChoiceField(choices=[(key, key) for key in LOWEST])
    gift = forms.BooleanField(required=False)
    to = WholeField(min_value=0, max_value=MAX_SCORE, required=False)
    price = WholeField(min_value=1, max_value=MOST_XP, required=False)


class TakeBackForm(Form):
    raises = WholeField(min_value=1, max_value=MOST_RAISES)
