from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form


class VaultForm(Form):
    file = forms.FileField(
        label=_("A zip of Markdown notes"),
        help_text=_("Zip your vault's folder, or any folder inside it."),
    )


class ReviewForm(Form):
    again = forms.BooleanField(
        label=_("Also import the notes that have a page already, as second pages"), required=False
    )
