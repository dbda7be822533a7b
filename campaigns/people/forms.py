from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.face_fields import ColourField, EmblemField
from campaigns.core.faces import COLOURS
from campaigns.core.forms import Form, VersionField
from campaigns.core.versions import version_of
from campaigns.models import LONGEST_PITCH, Campaign


class CampaignNameForm(Form):
    name = forms.CharField(label=_("Campaign name"), max_length=80)
    version = VersionField()


class CoverForm(Form):
    pitch = forms.CharField(
        label=_("Pitch"),
        help_text=_("What it is about, in a line. Anyone who has the invitation can read it."),
        max_length=LONGEST_PITCH,
        required=False,
        widget=forms.Textarea,
    )
    emblem = EmblemField()
    colour = ColourField()
    version = VersionField()

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data, initial=campaign.cover | {"version": version_of(campaign.cover)})
        self.offer("colour", [("", _("Night")), *COLOURS.items()])

    def clean_pitch(self) -> str:
        return " ".join(self.cleaned_data["pitch"].split())


class SeatNameForm(Form):
    nickname = forms.CharField(label=_("Your name at this table"), max_length=80)


class DeletionForm(Form):
    name = forms.CharField(label=_("Type the campaign's name to confirm"), max_length=200)


class PlayerForm(Form):
    seat = forms.ChoiceField(label=_("Played by"), required=False, widget=forms.RadioSelect)


class MoveForm(Form):
    move = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class BringForm(Form):
    character = forms.ChoiceField(label=_("Character"))
