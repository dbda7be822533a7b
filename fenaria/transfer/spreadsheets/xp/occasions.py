"""Finding which session a row or a column stands for. None means in doubt, or left out."""

import re

from campaigns.sessions.models import LONGEST_RECAP
from fenaria.transfer.spreadsheets.cells import Column, Row
from fenaria.transfer.spreadsheets.questions import LEAVE_OUT
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.xp.dates import Occasion
from fenaria.transfer.spreadsheets.xp.labels import parse_label
from fenaria.transfer.spreadsheets.xp.layout import ADJUSTMENT, is_bonus, topic
from rules.messages import Message
from rules.terms import fold


class OccasionFinder:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.questions, self.dated = reading, reading.questions, reading.all("dated")
        self.names, self.days = reading.one("character"), reading.one("date")
        self.numbers, self.titles = reading.one("session"), reading.one("title")
        self.subheadings = [row for row in (reading.above, *reading.body[:2]) if self._heads(row)]
        self._occasions: dict[object, Occasion | None] = {}
        self._numbered: dict[str, Occasion] = {}
        self._last: Occasion | None = None

    def _heads(self, row: Row | None) -> bool:
        """Whether this is a second row of headings, such as dates under session numbers."""
        cells = [text for column in self.dated if row and (text := row.text(column))]
        if not row or not cells or row.is_total(self.names):
            return False
        if self.reading.layout.role_of(row.at(self.names)) in ("date", "session", "title"):
            return True
        labels = [parse_label(cell) for cell in cells if not re.fullmatch(r"[\d.,]{1,4}", cell)]
        sessions = sum(bool(each.written_date or each.number) for each in labels)
        if row is self.reading.above:
            return sessions * 2 > len(self.dated)
        return not row.text(self.names) and sessions * 2 > len(cells)

    def of_column(self, column: Column) -> Occasion | None:
        if column not in self._occasions:
            heading = self.reading.heading
            occasion = Occasion(heading, column)
            for row in filter(None, (heading, *self.subheadings)):
                label = parse_label(row.text(column))
                if label.written_date and not occasion.written:
                    occasion.row, occasion.written = row, label.written_date
                occasion.number = occasion.number or label.number
                occasion.title = occasion.title or label.title
            self._occasions[column] = self._confirmed(occasion)
        return self._occasions[column]

    def of_row(self, row: Row, column: Column, is_aside: bool) -> Occasion | None:
        """Rows of a list share their session. `is_aside` says that this XP belongs to none."""
        if (title := self.reading.words(row, self.titles, LONGEST_RECAP)) is None:
            return None
        day, session = parse_label(row.text(self.days)), parse_label(row.text(self.numbers))
        written, number = day.written_date or session.written_date, session.number or day.number
        label = session.title or day.title
        if session.written_date and not day.written_date and self.numbers:
            column = self.numbers
        occasion = Occasion(row, column, written, number, title or label)
        is_titled_bonus = topic(title).startswith("bonus") if written else is_bonus(title)
        if is_bonus(label) or (is_titled_bonus and not number) or is_aside:
            occasion.is_session, occasion.number = False, ""
            occasion.title = title or ("" if fold(label) in ADJUSTMENT else occasion.title)
            return self._occasions.setdefault((written, occasion.title, False), occasion)
        occasion.is_unreadable = bool(day.title and not written and not day.number)
        if self.names and not (written or number or label) and self._last and self.days:
            return self._same_as_above(row, column)
        if not self.names:  # a row for each session
            key: object = row.number
        elif number and not written and (earlier := self._numbered.get(number)):
            return earlier
        elif written and not (number or label) and self._last and self._last.written == written:
            return self._last
        else:
            key = written, number or label or ("" if written else title)
        if key not in self._occasions:
            is_titled = occasion.is_unreadable or (title and not label)
            self._occasions[key] = occasion if is_titled else self._confirmed(occasion)
        self._last = self._occasions[key]
        if self._last:
            self._last.title = self._last.title or occasion.title
            self._numbered[number] = self._last
        return self._last

    def _same_as_above(self, row: Row, column: Column) -> Occasion | None:
        text = Message("Some rows have no date. What are they?")
        options = {
            "above": Message("The same session as the row above"),
            "bonus": Message("XP outside any session"),
            "skip": Message("Leave them out"),
        }
        match self.questions.ask("no-date", text, options, row, column):
            case "above":
                return self._last
            case "bonus":
                return self._occasions.setdefault(None, Occasion(row, column, is_session=False))
        return None

    def _confirmed(self, occasion: Occasion) -> Occasion | None:
        """What has neither a date nor a number may be no session at all."""
        if occasion.written or occasion.number:
            return occasion
        where = occasion.row, occasion.column
        text = Message("“{cell}” has no date or number. What is it?", cell=occasion.label or "—")
        options = {
            "session": Message("A session"),
            "bonus": Message("XP outside any session"),
            "skip": LEAVE_OUT,
        }
        answer = self.questions.ask(f"what-{occasion.row.address(where[1])}", text, options, *where)
        occasion.is_session = answer == "session"
        return occasion if answer in ("session", "bonus") else None
