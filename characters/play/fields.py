"""Fields that several of the table's forms have."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import WholeField
from campaigns.wording import say
from rules.fenaria.rolls import typed_dice
from rules.messages import Refusal
from rules.records import MAX_SCORE


class DiceField(forms.Field):
    """Real dice. Left empty, the app throws."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> Any:
        if not (value or "").strip():
            return None
        try:
            return typed_dice(value)
        except Refusal as refusal:
            raise forms.ValidationError(say(refusal.message), code="invalid") from None


class ScoreField(WholeField):
    def __init__(self, *, min_value: int = 0, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=MAX_SCORE, **options)


class ModifierField(ScoreField):
    def __init__(self) -> None:
        super().__init__(min_value=-MAX_SCORE, label=_("Bonus or penalty"), required=False)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class KeyField(forms.CharField):
    """Names something that the service looks up for itself."""

    def __init__(self) -> None:
        super().__init__(required=False, max_length=300)
