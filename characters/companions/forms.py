"""Each form's fields are named after its service's arguments."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form


class GiveForm(Form):
    entry = forms.CharField(label=_("Companion"), max_length=60)
    name = forms.CharField(label=_("Name"), max_length=80, required=False)


class OwnedForm(Form):
    owned_id = forms.CharField(label=_("Companion"), max_length=60)


class RenameForm(OwnedForm):
    name = forms.CharField(label=_("Name"), max_length=80, required=False)


class RideForm(OwnedForm):
    ridden = forms.BooleanField(required=False)
