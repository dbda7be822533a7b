import datetime as dt
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, ProseField, VersionField, WholeField
from campaigns.core.versions import Conflict, version_of
from campaigns.models import Member
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.forms import ABSENT, AwardField
from campaigns.sessions.ledger.models import LONGEST_NOTE
from campaigns.sessions.ledger.selectors import level_change
from campaigns.sessions.models import LONGEST_RECAP, LONGEST_RECAP_NOTE, LONGEST_TITLE, GameSession
from campaigns.sessions.planning.lines import ShownLine, show_lines
from campaigns.sessions.planning.models import PlanLine
from campaigns.sessions.planning.selectors import being_played, last_played, open_lines
from campaigns.sessions.recap_drafts import draft_recap
from campaigns.sessions.selectors import place_among
from campaigns.world.mentions.reading import editable
from characters.models import Character
from characters.selectors import finished_and
from rules.messages import Refusal, Text

LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class SessionDetailsForm(Form):
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}))
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE, required=False)
    recap = ProseField(label=_("Recap"), max_length=LONGEST_RECAP)

    def details(self) -> SessionDetails:
        return SessionDetails(*(self.cleaned_data[name] for name in ("date", "title", "recap")))


class EditSessionForm(SessionDetailsForm):
    version = VersionField()

    def __init__(self, data: Any, session: GameSession) -> None:
        stored = SessionDetails.of(session)
        super().__init__(data, initial=asdict(stored) | {"version": version_of(stored)})


class RecapNoteForm(Form):
    text = ProseField(label=_("Your note"), max_length=LONGEST_RECAP_NOTE, required=True)
    version = VersionField()

    def __init__(self, data: QueryDict | None, stored: str) -> None:
        super().__init__(data, initial={"text": stored, "version": version_of(stored)})


class AwardRow(NamedTuple):
    character: Character
    xp: forms.BoundField
    note: forms.BoundField
    total: int | None  # None until there is an award to add
    level: Text


class EndSessionForm(SessionDetailsForm):
    """A row for each character in play, and one for everyone."""

    # When the newest session was recorded, as the form first saw it. "Keep mine" adds the id of
    # the session to merge into.
    version = VersionField()

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        self.member = member
        self.campaign = campaign = member.campaign
        most = campaign.system.max_award
        # A character who fell while the form was open keeps the row that was filled in.
        sent = {name.removeprefix("xp-") for name in data or () if name.startswith("xp-")}
        everyone = finished_and(campaign, sent)
        self.characters = [each for each in everyone if each.is_active or each.id in sent]
        if data is None:
            super().__init__(initial=self._as_the_evening_went())
        else:
            super().__init__(self._with_jotted(self._with_everyone(data)))
        self.fields["everyone"] = WholeField(min_value=0, max_value=most, required=False)
        for character in self.characters:
            self.fields[f"xp-{character.id}"] = AwardField(most)
            note = forms.CharField(max_length=LONGEST_NOTE, required=False)
            self.fields[f"note-{character.id}"] = note

    def _as_the_evening_went(self) -> dict[str, Any]:
        last = last_played(self.campaign.id)
        planned = being_played(self.campaign, last)
        return {
            "version": self.newest.isoformat(),
            "date": min(planned.day, timezone.localdate()) if planned else timezone.localdate(),
            "title": planned.planned.title if planned else "",
            "recap": draft_recap(self.campaign, last),
            **{f"xp-{each.id}": ABSENT for each in self.characters if each.away},
        }

    @cached_property
    def _sessions(self) -> list[tuple[dt.date, datetime]]:
        return list(self.campaign.sessions.values_list("date", "created"))

    @property
    def dates(self) -> list[dt.date]:
        return [day for day, _created in self._sessions]

    @property
    def newest(self) -> datetime:
        return max((created for _day, created in self._sessions), default=LONG_AGO)

    @cached_property
    def jotted(self) -> list[ShownLine]:
        """The referees' notes of this evening. They reach the recap only when one is chosen."""
        notes = open_lines(self.campaign).filter(kind=PlanLine.Kind.NOTE)
        return show_lines(self.member, notes).notes

    def _with_jotted(self, data: QueryDict) -> QueryDict:
        """A note's button is a preview whose value is its id."""
        wanted, recap = data.get("preview"), data.get("recap", "")
        for note in self.jotted if wanted else ():
            if (
                note.row.id == wanted
                and (text := editable(note.row.text, self.member)) not in recap
            ):
                data["recap"] = f"{recap.rstrip()}\n- {text}".lstrip()
        return data

    def _with_everyone(self, sent: QueryDict) -> QueryDict:
        """A new "Everyone" sets each row, but for the absent and those changed along with it.

        Each control's `was-` twin holds what the page showed, so this needs no script.
        """
        data, everyone = sent.copy(), sent.get("everyone", "")
        names = [f"xp-{character.id}" for character in self.characters]
        present = [name for name in names if sent.get(name) != ABSENT]
        if everyone.isdecimal() and everyone != sent.get("was-everyone", ""):
            for name in present:
                if sent.get(name, "") == sent.get(f"was-{name}", ""):
                    data[name] = everyone
        if everyone.isdecimal() and any(data.get(name) != everyone for name in present):
            data["everyone"] = ""
        return data

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Conflict):
            refusal.version = f"{self.since.isoformat()} {refusal.version}"
        super().refuse(refusal)

    @property
    def since(self) -> datetime:
        """A form that cannot say what it saw is taken to have seen no session."""
        try:
            seen = datetime.fromisoformat(str(self["version"].value()).partition(" ")[0])
            return max(seen.astimezone(UTC), LONG_AGO)
        except (ValueError, OverflowError):
            return LONG_AGO

    @property
    def rival_id(self) -> str:
        return str(self.cleaned_data["version"]).partition(" ")[2]

    @property
    def number(self) -> int:
        """The session's number when the form was opened."""
        since = self.since
        return sum(created <= since for _day, created in self._sessions) + 1

    @property
    def next_number(self) -> int:
        return len(self.dates) + 1

    @property
    def typed(self) -> dict[str, Any]:
        """The fields that can be read so far."""
        return self.cleaned_data if self.is_bound else {}

    @property
    def backdated_number(self) -> int | None:
        day = self.typed.get("date")
        if day and self.dates and day < self.dates[-1]:
            return place_among(self.dates, day)
        return None

    @property
    def total(self) -> int:
        return sum(xp or 0 for xp in self.awards().values())

    def awards(self) -> dict[str, int | None]:
        return {each.id: self.typed.get(f"xp-{each.id}") for each in self.characters}

    def notes(self) -> dict[str, str]:
        return {each.id: self.typed[f"note-{each.id}"] for each in self.characters}

    def rows(self) -> list[AwardRow]:
        rows = []
        for character, xp in zip(self.characters, self.awards().values(), strict=True):
            total = character.xp + (xp or 0)
            fields = self[f"xp-{character.id}"], self[f"note-{character.id}"]
            level = level_change(self.campaign.system, character.xp, total)
            rows.append(AwardRow(character, *fields, None if xp is None else total, level))
        return rows
