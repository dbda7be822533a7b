"""Whom an entry is tried on. These fields stand within the editor's form, and are never saved."""

import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.core.wording import render_message
from campaigns.library.selectors.trials import Bench, opponents_for, subjects_for
from campaigns.models import Member
from rules.library import Entry

SEEDS = 1_000_000


class TrialForm(Form):
    prefix = "try"

    subject = forms.ChoiceField(label=_("With"), required=False)
    opponent = forms.ChoiceField(label=_("Against"), required=False)
    seed = WholeField(min_value=1, max_value=SEEDS, required=False)  # once it has been tried

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        self.member = member
        self.subjects, self.opponents = subjects_for(member), opponents_for(member)
        for name, found in (("subject", self.subjects), ("opponent", self.opponents)):
            self.offer(name, ((key, render_message(each.title)) for key, each in found.items()))
        self.is_valid()
        self.errors.clear()  # whoever has gone meanwhile gives way to the first in the list
        throws_again = self.query.get("preview") == "try"
        self.dice = secrets.randbelow(SEEDS) + 1 if throws_again else self.cleaned_data.get("seed")

    def bench(self, entries: Sequence[Entry]) -> Bench:
        chosen, subjects, opponents = self.cleaned_data, self.subjects, self.opponents
        return Bench(
            self.member,
            entries,
            subjects[chosen.get("subject") or next(iter(subjects))],
            opponents[chosen.get("opponent") or next(iter(opponents))],
        )
