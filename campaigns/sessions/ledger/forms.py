"""The small forms that change one line of the ledger."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, VersionField, WholeField
from campaigns.core.versions import version_of
from campaigns.games import Spent
from campaigns.sessions.ledger.models import LONGEST_NOTE, MOST_XP
from campaigns.sessions.ledger.selectors import XpPreview, award_for, preview_xp
from campaigns.sessions.models import GameSession
from characters.models import Character

ABSENT = "absent"


class AwardField(WholeField):
    """A session's XP for one character, which is None if they were absent."""

    def __init__(self, most: int, **options: Any) -> None:
        messages = {"required": _("Choose the XP, or Absent.")}
        super().__init__(min_value=0, max_value=most, error_messages=messages, **options)

    def clean(self, value: Any) -> Any:
        return None if value == ABSENT else super().clean(value)


class SpentLevelForm(Form):
    """What becomes of a level-up whose XP is taken away."""

    spent = forms.ChoiceField(choices=[("keep", "keep"), ("undo", "undo")], required=False)

    @property
    def decision(self) -> Spent:
        decision: Spent = self.require()["spent"] or "ask"
        return decision


class ChangeForm(SpentLevelForm):
    """Previews a change of XP."""

    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("Shown in the ledger."),
        max_length=LONGEST_NOTE,
        required=False,
    )

    def __init__(self, data: Any, character: Character, **options: Any) -> None:
        super().__init__(data, **options)
        self.character = character

    def gain(self) -> int:
        raise NotImplementedError

    def outcome(self) -> XpPreview | None:
        if not self.is_bound or "xp" in self.errors or not self.gain():
            return None
        return preview_xp(self.character, self.gain())


class CorrectionForm(ChangeForm):
    version = VersionField()
    note = forms.CharField(
        label=_("Private note"),
        help_text=_("For referees and this character's player."),
        max_length=LONGEST_NOTE,
        required=False,
    )

    def __init__(self, data: Any, session: GameSession, character: Character) -> None:
        self.session = session
        award = award_for(session, character)
        self.old: int | None = award.xp if award else None
        note = award.note if award else ""
        shown = ABSENT if self.old is None else self.old
        initial = {"xp": shown, "note": note, "version": version_of([self.old, note])}
        super().__init__(data, character, initial=initial)
        self.fields["xp"] = AwardField(character.campaign.system.max_award)

    def gain(self) -> int:
        return (self.cleaned_data["xp"] or 0) - (self.old or 0)


class AdjustmentForm(ChangeForm):
    xp = WholeField(
        label=_("XP"),
        help_text=_("Such as 5, or −2 to take some away."),
        min_value=-MOST_XP,
        max_value=MOST_XP,
    )

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data, character)
        self.fields["reason"].required = not character.campaign.personal
        self.fields["reason"].help_text = ""

    def gain(self) -> int:
        gain: int = self.cleaned_data["xp"]
        return gain


class GrantForm(Form):
    """XP given in passing, from the sheet or the party page."""

    xp = WholeField(label=_("XP"), min_value=0, max_value=MOST_XP)
    reason = forms.CharField(label=_("Reason"), max_length=LONGEST_NOTE, required=False)


class CellForm(Form):
    cell = forms.RegexField(r"^\w+-\w+$", max_length=40, required=False)

    def ids(self) -> list[str]:
        """The ids of the session and the character whose cell was tapped, if one was."""
        cell: str = self.require()["cell"]
        return cell.split("-") if cell else []
