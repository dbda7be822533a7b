"""The form fields behind `kit.emblem_picker` and `kit.colour_picker`."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.emblems import EMBLEMS
from campaigns.core.faces import COLOURS


class EmblemField(forms.ChoiceField):
    """Empty means the default."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Emblem"))
        super().__init__(choices=[("", ""), *EMBLEMS.items()], required=False, **options)

    def __deepcopy__(self, memo: dict[int, Any]) -> "EmblemField":
        """Each form copies its fields, and need not copy hundreds of choices that never change."""
        copied: EmblemField = forms.Field.__deepcopy__(self, memo)
        return copied


class ColourField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Colour"))
        super().__init__(choices=list(COLOURS.items()), required=False, **options)
