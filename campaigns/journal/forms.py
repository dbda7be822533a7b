from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField

LARGEST_ID = 2**63 - 1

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


class UndoForm(Form):
    undo = WholeField(min_value=1, max_value=LARGEST_ID)


class RedoForm(Form):
    redo = WholeField(min_value=1, max_value=LARGEST_ID)


class PageForm(Form):
    """Which part of a history to read."""

    topic = forms.ChoiceField(choices=TOPICS, required=False)
    before = WholeField(min_value=1, max_value=LARGEST_ID, required=False)
