from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, NumberField, VersionField
from campaigns.core.versions import version_of
from campaigns.core.wording import name_key, render_message
from campaigns.models import Member
from campaigns.world.models import Page
from campaigns.world.pictures.models import (
    LONGEST_DESCRIPTION,
    LONGEST_LABEL,
    LONGEST_TITLE,
    STEPS,
    Picture,
    Pin,
)
from campaigns.world.pictures.services.pins import Place
from rules.messages import Message


class DescriptionField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("What it shows"),
            max_length=LONGEST_DESCRIPTION,
            required=False,
            help_text=_("Read aloud to those who cannot see it, so put no secret here."),
        )


class DetailsForm(Form):
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE, required=False)
    description = DescriptionField()
    is_map = forms.BooleanField(label=_("It is a map, and takes pins"), required=False)


class UploadForm(DetailsForm):
    picture = forms.FileField(label=_("Picture"), required=False)  # read by `uploaded_picture`
    hidden = forms.BooleanField(label=_("Keep it hidden for now"), required=False)

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data, initial={"hidden": member.is_referee})

    def details(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "picture"}


class PictureForm(DetailsForm):
    version = VersionField()

    def __init__(self, data: Any, picture: Picture) -> None:
        super().__init__(data, initial=picture.details | {"version": version_of(picture.details)})


class PagePictureForm(Form):
    picture = forms.FileField(label=_("Picture"), required=False)
    description = DescriptionField()


class ChosenPictureForm(Form):
    chosen = forms.CharField(label=_("Picture"), max_length=16, required=False)


class PinForm(Form):
    version = VersionField()
    page = forms.ChoiceField(
        label=_("Leads to"), required=False, help_text=_("Only those who see the page see its pin.")
    )
    label = forms.CharField(
        label=_("Label"),
        max_length=LONGEST_LABEL,
        required=False,
        help_text=_("Without one, it takes the page's title."),
    )
    across = NumberField(label=_("Across, in %"), min_value=0, max_value=100)
    down = NumberField(label=_("Down, in %"), min_value=0, max_value=100)
    hidden = forms.BooleanField(label=_("Keep it hidden for now"), required=False)

    def __init__(self, data: Any, member: Member, pin: Pin | None) -> None:
        shown = pin or Pin()
        initial = {"across": shown.across, "down": shown.down, "version": version_of(shown.place)}
        super().__init__(data, initial=shown.place | initial | {"page": shown.page_id or ""})
        pages = Page.objects.visible_to(member).order_by("id").values_list("id", "title")
        none = ("", render_message(Message("No page")))
        self.offer("page", [none, *sorted(pages, key=lambda page: name_key(page[1]))])

    def place(self) -> Place:
        data = self.cleaned_data
        x, y = (round(data[name] * Decimal(STEPS) / 100) for name in ("across", "down"))
        return Place(x, y, data["page"] or None, data["label"], data["hidden"])
