"""Fields that several of Fenária's forms have."""

from typing import Any

from django import forms

from campaigns.core.forms import WholeField
from campaigns.core.wording import render_message
from campaigns.table.fields import FacesInput
from rules.fenaria.rolls import typed_dice
from rules.messages import Refusal
from rules.records import MAX_SCORE


class DiceField(forms.Field):
    """A pair of real dice. Left empty, the app throws."""

    widget = FacesInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> Any:
        if not (value or "").strip():
            return None
        try:
            return typed_dice(value)
        except Refusal as refusal:
            raise forms.ValidationError(render_message(refusal.message), code="invalid") from None


class ScoreField(WholeField):
    def __init__(self, *, min_value: int = 0, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=MAX_SCORE, **options)
