import re

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.table.tv.models import TvLink
from campaigns.table.tv.selectors import link_with_code


class CodeForm(Form):
    code = forms.CharField(label=_("Code"), max_length=40)

    def clean_code(self) -> TvLink:
        link = link_with_code(re.sub("[^0-9]", "", self.cleaned_data["code"]))
        if link is None:
            raise forms.ValidationError(
                _("That code is wrong, or too old. The referee can make a new one.")
            )
        return link
