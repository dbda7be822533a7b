"""Fields that several of the table's forms have."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import WholeField, posted
from campaigns.core.wording import render_message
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
            raise forms.ValidationError(render_message(refusal.message), code="invalid") from None


class ScoreField(WholeField):
    def __init__(self, *, min_value: int = 0, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=MAX_SCORE, **options)


class ModifierField(ScoreField):
    def __init__(self) -> None:
        super().__init__(min_value=-MAX_SCORE, label=_("Bonus or penalty"), required=False)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class KeysField(forms.MultipleChoiceField):
    """Any number of keys that the service looks up for itself, up to a limit."""

    def __init__(self) -> None:
        super().__init__(required=False, validators=[MaxLengthValidator(600)])

    def valid_value(self, value: str) -> bool:
        return len(value) <= 300


class OptionField(forms.ChoiceField):
    """The value of the button that was pressed."""

    def __init__(self, options: Iterable[str]) -> None:
        super().__init__(choices=[(option, option) for option in options])


def sent_to(request: HttpRequest, route: str) -> QueryDict:
    """What a live form holds, while the page is being shown again as that form's preview."""
    previewed = request.resolver_match is not None and request.resolver_match.url_name == route
    return (previewed and posted(request)) or QueryDict()
