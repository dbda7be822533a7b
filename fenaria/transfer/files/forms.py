from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.core.wording import dotted
from campaigns.models import Role
from fenaria.transfer import uploads
from fenaria.transfer.files import limits
from fenaria.transfer.files.campaign_import import SeatChoice
from fenaria.transfer.files.parsing import parse
from fenaria.transfer.files.records import AnyFile
from fenaria.transfer.limits import refuse_larger
from fenaria.transfer.models import Upload
from rules.terms import fold

NEW_SEAT = "new"


class FileForm(Form):
    file = forms.FileField(label=_("A file that Fenária exported"))

    def read(self) -> AnyFile:
        sent = self.cleaned_data["file"]
        refuse_larger(sent.size, limits.FILE_SIZE)
        return parse(sent.chunks())

    def hold(self, request: HttpRequest, file: AnyFile) -> Upload:
        sent = self.cleaned_data["file"]
        return uploads.hold(request, file.kind, sent.name, sent.chunks())


class CampaignImportForm(Form):
    name = forms.CharField(label=_("Name of the campaign"), max_length=80)
    seat = forms.ChoiceField(label=_("Who are you?"), widget=forms.RadioSelect)
    owner = forms.CharField(label=_("Your name, if you are new"), max_length=80, required=False)

    def __init__(self, data: Any, file: AnyFile, own_name: str) -> None:
        self.seats = {seat.id: seat for seat in file.seats}
        initial = {"name": file.name, "seat": self._likeliest_seat(own_name), "owner": own_name}
        super().__init__(data, initial=initial)
        offered = [(s.id, dotted([s.name, str(s.role.label)])) for s in self.seats.values()]
        self.offer("seat", [*offered, (NEW_SEAT, _("Someone new"))])

    def _likeliest_seat(self, own_name: str) -> str:
        """Their namesake's. Someone who has given no name is most likely the referee."""
        for seat in self.seats.values():
            if fold(seat.name) == fold(own_name) if own_name else seat.role == Role.REFEREE:
                return seat.id
        return NEW_SEAT

    def clean(self) -> None:
        if self.cleaned_data.get("seat") == NEW_SEAT and self.cleaned_data.get("owner") == "":
            self.add_error("owner", _("Give your name, or choose your seat."))

    def seat_choice(self) -> SeatChoice:
        seat = self.seats.get(self.cleaned_data["seat"])
        return SeatChoice(seat.name, seat.id) if seat else SeatChoice(self.cleaned_data["owner"])
