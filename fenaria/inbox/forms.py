from typing import Any

from django import forms
from django.core.validators import RegexValidator

from campaigns.core.forms import Form
from campaigns.table.talk.selectors import Place


class PlaceField(forms.Field):
    """An event and a whisper, from which the inbox runs back."""

    def to_python(self, value: Any) -> Place | None:
        if value and not (value := Place.read(value)):
            raise forms.ValidationError(RegexValidator.message)
        return value or None


class PageForm(Form):
    start = PlaceField(required=False)


class ReadForm(Form):
    up_to = PlaceField()
