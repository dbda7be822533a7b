from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.face_fields import ColourField, EmblemField
from campaigns.core.forms import Form, ProseField, VersionField, WholeField
from campaigns.core.wording import render_message
from characters.profile.notebooks import LONGEST_NOTES, Notebook
from characters.profile.thumbnails import MOST_ZOOM, Crop
from rules.messages import Message
from rules.records import MAX_SCORE
from rules.system import AnySheet


class NotesForm(Form):
    version = VersionField()
    text = ProseField(label=_("Notes"), max_length=LONGEST_NOTES)

    def __init__(self, data: Any, notebook: Notebook) -> None:
        super().__init__(data, auto_id=f"{notebook.field}-%s")
        self.notebook = notebook


class OverrideForm(Form):
    value = forms.ChoiceField(label=_("Value"))
    amount = WholeField(label=_("Set to"), min_value=0, max_value=MAX_SCORE)
    reason = forms.CharField(
        label=_("Why"), max_length=200, required=False, help_text=_("The whole table can read it.")
    )

    def __init__(self, data: Any, sheet: AnySheet) -> None:
        super().__init__(data)
        names = {
            key: Message("{value} (now {n})", value=sheet.library.label(key), n=sheet[key])
            for key in sheet.values
        }
        self.offer("value", ((key, render_message(name)) for key, name in names.items()))


class LiftForm(Form):
    value = forms.CharField(required=False)


class GiftForm(Form):
    entry = forms.CharField(required=False)


class WaiverForm(Form):
    code = forms.CharField(required=False, strip=False)


class LookForm(Form):
    colour = ColourField()
    emblem = EmblemField()


class CropForm(Form):
    zoom = WholeField(label=_("Zoom"), min_value=100, max_value=MOST_ZOOM, required=False)
    across = WholeField(label=_("Left to right"), min_value=0, max_value=100, required=False)
    down = WholeField(label=_("Top to bottom"), min_value=0, max_value=100, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial=Crop()._asdict())

    def crop(self) -> Crop:
        return Crop(**{name: n for name, n in self.require().items() if n is not None})
