from dataclasses import asdict
from datetime import datetime, time
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, VersionField, WholeField
from campaigns.core.wording import render_message
from campaigns.sessions.models import LONGEST_TITLE
from campaigns.sessions.planning.details import PlannedDetails, repetition
from campaigns.sessions.planning.models import (
    LONGEST_PLACE,
    MOST_HOURS,
    MOST_OFFERED,
    MOST_WEEKS,
    Answer,
)
from campaigns.sessions.planning.occurrences import time_key

REGIONS = (
    *("Africa/", "America/", "Antarctica/", "Asia/", "Atlantic/", "Australia/", "Europe/"),
    *("Indian/", "Pacific/", "UTC"),
)
TIME_FORMATS = ("%H:%M", "%H:%M:%S", "%Hh%M", "%Hh", "%H.%M", "%I:%M %p")
USUAL_TIME = "19:30"


@cache
def zone_names() -> frozenset[str]:
    return frozenset(name for name in available_timezones() if name.startswith(REGIONS))


class LineField(forms.CharField):
    """One line, whatever was pasted: it goes into calendars and the subjects of mails."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def date_field(label: Any, *, required: bool) -> forms.DateField:
    return forms.DateField(label=label, required=required, widget=forms.DateInput({"type": "date"}))


class PlannedSessionForm(Form):
    """Plans a session. If more than one date is filled in, it opens a vote."""

    title = LineField(
        label=_("Title"),
        max_length=LONGEST_TITLE,
        required=False,
        help_text=_("Everyone sees it. Keep secrets for your plan."),
    )
    place = LineField(
        label=_("Where"),
        max_length=LONGEST_PLACE,
        required=False,
        help_text=_("An address, or the link to a call."),
    )
    zone = forms.ChoiceField(label=_("Time zone"))
    hours = WholeField(label=_("Hours"), min_value=1, max_value=MOST_HOURS)
    repeat_weeks = forms.ChoiceField(label=_("Repeats"), required=False)
    until = date_field(_("Until"), required=False)
    version = VersionField()

    def __init__(self, data: QueryDict | None, details: PlannedDetails, version: str = "") -> None:
        initial = asdict(details) | {"version": version, "time1": USUAL_TIME}
        for number, each in enumerate(details.times, 1):
            initial[f"date{number}"], _t, initial[f"time{number}"] = each.partition("T")
        super().__init__(data, initial=initial)
        zones = sorted(zone_names() | {details.zone})
        self.offer("zone", ((zone, zone.replace("_", " ")) for zone in zones))
        weeks = [(str(n), render_message(repetition(n))) for n in range(1, MOST_WEEKS + 1)]
        self.offer("repeat_weeks", [("0", _("Just once")), *weeks])
        for number in range(1, MOST_OFFERED + 1):
            self.fields[f"date{number}"] = date_field(_("Date"), required=number == 1)
            self.fields[f"time{number}"] = forms.TimeField(
                label=_("Starts at"),
                required=number == 1,
                input_formats=TIME_FORMATS,
                widget=forms.TimeInput({"type": "time"}),
            )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"date{n}"], self[f"time{n}"]) for n in range(1, MOST_OFFERED + 1)]

    def details(self) -> PlannedDetails:
        typed, times = self.cleaned_data, set()
        for number in range(1, MOST_OFFERED + 1):
            if day := typed[f"date{number}"]:
                hour: time = typed[f"time{number}"] or typed["time1"]
                times.add(time_key(datetime.combine(day, hour)))
        same = {name: typed[name] for name in ("zone", "title", "place", "hours")}
        weeks = int(typed["repeat_weeks"] or 0)
        until = typed["until"] if weeks else None
        return PlannedDetails(sorted(times), repeat_weeks=weeks, until=until, **same)


class DateForm(Form):
    """Names one date of a planned session."""

    time = forms.CharField(max_length=16)


class AnyDateForm(Form):
    time = forms.CharField(max_length=16, required=False)


class AnswerForm(DateForm):
    reply = forms.ChoiceField(choices=Answer)
