from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, VersionField


class CampaignNameForm(Form):
    name = forms.CharField(label=_("Campaign name"), max_length=80)
    version = VersionField()


class SeatNameForm(Form):
    nickname = forms.CharField(label=_("Your name at this table"), max_length=80)


class DeletionForm(Form):
    name = forms.CharField(label=_("Type the campaign's name to confirm"), max_length=200)


class PlayerForm(Form):
    seat = forms.ChoiceField(label=_("Played by"), required=False, widget=forms.RadioSelect)


class MoveForm(Form):
    move = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class BringForm(Form):
    character = forms.ChoiceField(label=_("Character"))
