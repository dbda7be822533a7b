"""Fields that several of Fenária's forms have."""

from typing import Any

from django import forms

from campaigns.core.forms import WholeField, refusals_as_errors
from campaigns.table.fields import FacesInput
from rules.fenaria.rolls import typed_dice
from rules.records import MAX_SCORE


class DiceField(forms.Field):
    """A pair of real dice. Left empty, the app throws."""

    widget = FacesInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> Any:
        if not (value or "").strip():
            return None
        with refusals_as_errors():
            return typed_dice(value)


class ScoreField(WholeField):
    def __init__(self, *, min_value: int = 0, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=MAX_SCORE, **options)
