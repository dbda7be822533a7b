"""A session's date, title and recap."""

import datetime
from dataclasses import asdict, astuple, dataclass, replace

from django.utils import timezone

from campaigns.core.wording import render_message
from campaigns.models import Member
from campaigns.sessions.models import GameSession
from campaigns.world.mentions.reading import editable
from rules.field_specs import Difference
from rules.messages import Message, Refusal

LABELS = {"date": Message("Date"), "title": Message("Title"), "recap": Message("Recap")}
EARLIEST = datetime.date(1970, 1, 1)


@dataclass(frozen=True)
class SessionDetails:
    date: datetime.date
    title: str = ""
    recap: str = ""

    @classmethod
    def of(cls, session: GameSession) -> "SessionDetails":
        return cls(session.date, session.title, session.recap)

    def write_to(self, session: GameSession) -> None:
        # A day's grace, because the server may not know the referee's time zone.
        if self.date > timezone.localdate() + datetime.timedelta(days=1):
            raise Refusal(Message("That day has not come yet."), "date")
        if self.date < EARLIEST:
            raise Refusal(Message("That is too long ago. Check the year."), "date")
        session.date, session.title, session.recap = astuple(self)

    def differences(self, typed: "SessionDetails", member: Member) -> list[Difference]:
        old, new = (replace(each, recap=editable(each.recap, member)) for each in (self, typed))
        return [
            (LABELS[name], render_message(saved), render_message(getattr(new, name)))
            for name, saved in asdict(old).items()
        ]
