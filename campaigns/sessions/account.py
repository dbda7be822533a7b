"""The account of a session: its date, title and recap."""

import datetime
from dataclasses import asdict, astuple, dataclass
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Form, ProseField, VersionField
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.sessions.models import (
    LONGEST_RECAP,
    LONGEST_TITLE,
    GameSession,
    session_of,
)
from campaigns.versions import check_version, version_of
from campaigns.wording import say
from rules.asking import Difference
from rules.messages import Message, Refusal

EARLIEST = datetime.date(1970, 1, 1)


@dataclass(frozen=True)
class Account:
    date: datetime.date
    title: str = ""
    recap: str = ""

    @classmethod
    def of(cls, session: GameSession) -> "Account":
        return cls(session.date, session.title, session.recap)

    def write_to(self, session: GameSession) -> None:
        # A day's grace, because the server may not know the referee's time zone.
        if self.date > timezone.localdate() + datetime.timedelta(days=1):
            raise Refusal(Message("That day has not come yet."), "date")
        if self.date < EARLIEST:
            raise Refusal(Message("That is too long ago. Check the year."), "date")
        session.date, session.title, session.recap = astuple(self)

    def beside(self, typed: "Account") -> list[Difference]:
        return [
            (str(AccountForm.base_fields[name].label), say(saved), say(getattr(typed, name)))
            for name, saved in asdict(self).items()
        ]


class AccountForm(Form):
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}))
    title = forms.CharField(label=_("Title"), max_length=LONGEST_TITLE, required=False)
    recap = ProseField(label=_("Recap"), max_length=LONGEST_RECAP)

    def account(self) -> Account:
        return Account(*(self.cleaned_data[name] for name in ("date", "title", "recap")))


class RetellingForm(AccountForm):
    version = VersionField()

    def __init__(self, data: Any, session: GameSession) -> None:
        stored = Account.of(session)
        super().__init__(data, initial=asdict(stored) | {"version": version_of(stored)})


@action(Undo.REFEREE)
def edit_session(act: Act, session_id: str, account: Account, version: str | None = None) -> None:
    session = session_of(act.campaign, session_id)
    stored = Account.of(session)
    if version is not None:
        check_version(version, stored, account, lambda: stored.beside(account))
    if account == stored:
        return
    account.write_to(session)
    act.save(session)
    moved = Message("{old} → {new}", old=stored.date, new=account.date)
    message = Message("{session} was edited", session=session.heading)
    act.tell("xp", message, detail=moved if stored.date != account.date else "")
