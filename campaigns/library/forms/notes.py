from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form


class NoteForm(Form):
    """Why a proposal or a request is returned."""

    note = forms.CharField(label=_("Note"), max_length=300, required=False)
