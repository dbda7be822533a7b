import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.journal.opaque_ids import number_of
from campaigns.journal.selectors import was_numbered_openly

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
    """An action's number. One that cannot be read counts as none."""

    default_error_messages = {"required": _("This page is out of date. Reload it and try again.")}

    def to_python(self, value: Any) -> int | None:
        return number_of(value or "")


class EventField(forms.Field):
    """An event's number, which the links of version 0.1.0 give as it is."""

    def to_python(self, value: Any) -> int | None:
        if re.fullmatch("[0-9]{1,15}", value or "") and was_numbered_openly(int(value)):
            return int(value)
        return number_of(value or "", "event")


class UndoForm(Form):
    undo = OpaqueIdField()


class RedoForm(Form):
    redo = OpaqueIdField()


class PageForm(Form):
    """Which part of a history to read."""

    topic = forms.ChoiceField(choices=TOPICS, required=False)
    before = EventField(required=False)
