"""Fields that several of the table's forms have."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import WholeField
from rules.records import MAX_SCORE

MOST_DICE_FIELDS = 60


class KeyField(forms.CharField):
    """Names something that the service looks up for itself."""

    def __init__(self) -> None:
        super().__init__(required=False, max_length=300)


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


class ModifierField(WholeField):
    def __init__(self) -> None:
        label = _("Bonus or penalty")
        super().__init__(min_value=-MAX_SCORE, max_value=MAX_SCORE, label=label, required=False)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0


class FacesInput(forms.TextInput):
    """Reads the field itself, or else `die-1`, `die-2` and so on. A die left out is a "?"."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        faces = (data.get(f"die-{n}", "").strip() or "?" for n in range(1, MOST_DICE_FIELDS + 1))
        return data.get(name) or " ".join(faces).rstrip("? ")


class FacesField(forms.CharField):
    """Real dice, in the order in which they are thrown. Left empty, the app throws."""

    widget = FacesInput

    def __init__(self) -> None:
        super().__init__(required=False, max_length=1000)

    def validate(self, value: str) -> None:
        if "?" in value:
            raise forms.ValidationError(_("Choose a face for each die."), code="invalid")
