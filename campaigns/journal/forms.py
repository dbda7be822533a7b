from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.journal.opaque_ids import number_of

TOPICS = {
    "": _("Everything"),
    "xp": _("XP"),
    "build": _("Builds"),
    "gear": _("Gear"),
    "play": _("Play"),
    "library": _("Library"),
    "world": _("World"),
    "sessions": _("Sessions"),
    "people": _("People"),
}
PLAY = ("play", "roll")  # one topic to the reader, though only rolls are posted to Discord


class OpaqueIdField(forms.Field):
    """An action's or an event's number. One that cannot be read counts as none."""

    default_error_messages = {"required": _("This page is out of date. Reload it and try again.")}

    def to_python(self, value: Any) -> int | None:
        return number_of(value or "")


class UndoForm(Form):
    undo = OpaqueIdField()


class RedoForm(Form):
    redo = OpaqueIdField()


class PageForm(Form):
    """Which part of a history to read."""

    topic = forms.ChoiceField(choices=TOPICS, required=False)
    before = OpaqueIdField(required=False)
