"""Finding the figures in a table of XP: whose each is, and for what occasion.

A table is a list of awards, a grid with a row for each character or for each session, or totals.
"""

import re
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from fenaria.transfer.spreadsheets import values
from fenaria.transfer.spreadsheets.cells import NOTHING, Cell, Column, Row, says_total
from fenaria.transfer.spreadsheets.questions import LEAVE_OUT, Unanswered
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.xp.dates import Occasion
from fenaria.transfer.spreadsheets.xp.labels import parse_label
from fenaria.transfer.spreadsheets.xp.layout import (
    ADJUSTMENT,
    MARKS,
    NOT_XP,
    is_bonus,
    read_amount,
    topic,
)
from rules.messages import Message, Text
from rules.terms import fold

LONGEST_NOTE, LONGEST_TITLE = 300, 120
NOBODY = "*"  # the name of a figure in a table that names no characters


@dataclass
class Figure:
    row: Row
    column: Column
    name: str
    xp: int
    occasion: Occasion | None  # None in a table that tells of no sessions
    note: str = ""
    reason: str = ""  # of an adjustment; unlike a note, everybody reads it
    is_adjustment: bool = False


class Total(NamedTuple):
    """A total as the table has it: a character's or, with no name, a row's or a column's."""

    row: Row
    column: Column
    name: str


class FigureFinder:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.questions = reading, reading.questions
        self.names, self.days, self.xp = map(reading.one, ("character", "date", "xp"))
        self.numbers, self.titles, self.notes = map(reading.one, ("session", "title", "note"))
        self.named, self.dated = reading.all("named"), reading.all("dated")
        self.total_columns = reading.all("total")
        self.by_row = self.days or self.numbers or self.titles  # where a row names its session
        self.points = [*self.named, *self.dated, *reading.all("bonus")]
        if self.xp and not self.named:
            self.points.append(self.xp)
        self.only_totals = not self.points and not self.by_row and bool(self.total_columns)
        if self.only_totals:
            self.points, self.total_columns = [*filter(None, [reading.one("total")])], []
        if not self.points:
            raise reading.missing("xp")
        if not self.names and (self.dated or not self.by_row):
            raise reading.missing("character")
        self.points.sort()
        self.figures: list[Figure] = []
        self.totals: list[Total] = []
        self._occasions: dict[object, Occasion | None] = {}
        self._last: Occasion | None = None
        self._last_name = ""
        self._subheadings = [row for row in (reading.above, *reading.body[:2]) if self._heads(row)]
        for row in reading.rows():
            if not any(row is each for each in self._subheadings):
                self._read(row)

    def _heads(self, row: Row | None) -> bool:
        """Whether this is a second row of headings, such as dates under session numbers."""
        cells = [text for column in self.dated if row and (text := row.text(column))]
        if not row or not cells or row.is_total(self.names):
            return False
        if self.reading.layout.role_of(row.at(self.names)) in ("date", "session", "title"):
            return True
        labels = [parse_label(cell) for cell in cells if not re.fullmatch(r"[\d.,]{1,4}", cell)]
        is_free = row is self.reading.above or not row.text(self.names)
        return is_free and sum(bool(e.written_date or e.number) for e in labels) * 2 > len(cells)

    def _read(self, row: Row) -> None:
        labels = [row.text(column) for column in (self.names, self.days, self.numbers) if column]
        if not any(labels):
            labels = [row.text(self.titles)]
        if any(map(says_total, labels)) or (not any(labels) and row.is_total(None)):
            return self._read_totals(row)
        if not self.names and any(topic(label) in NOT_XP for label in labels):
            return None
        amounts = {c: found for c in self.points if (found := self._amount(row, c)) is not None}
        totals = [column for column in self.total_columns if row.at(column) != ""]
        name = self._name(row) if amounts or (totals and row.text(self.names)) else ""
        if name is None:
            return None
        self.totals += [Total(row, column, name) for column in totals]
        note = self._words(row, self.notes, LONGEST_NOTE) if amounts else ""
        for column, (xp, remark) in amounts.items() if note is not None else ():
            if figure := self._figure(row, column, name, xp, note or remark):
                self.figures.append(figure)
        return None

    def _read_totals(self, row: Row) -> None:
        name = "" if says_total(row.text(self.names)) else row.text(self.names)
        for column in self.points:
            if row.at(column) != "":
                whose = column.heading if column.role == "named" else name
                self.totals.append(Total(row, column, " ".join(whose.split())))

    def _amount(self, row: Row, column: Column) -> tuple[int, str] | None:
        if row.at(column) == "":
            return None
        found = self.questions.value(row, column, partial(self._parse_amount, row, column))
        return None if found is None or found[0] is None else (found[0], found[1])

    def _parse_amount(self, row: Row, column: Column, cell: Cell) -> tuple[int | None, str]:
        if isinstance(cell, float) or (mark := fold(cell[:20]).rstrip("\ufe0f")) not in MARKS:
            return read_amount(cell)
        options: dict[str, Text] = {
            "absent": Message("Absent"),
            "zero": Message("Present, with no XP"),
        }
        if self.xp and self.named:
            options = {"present": Message("Present, with the row's XP"), **options}
        text = Message("What does “{cell}” mean?", cell=cell)
        match self.questions.ask(f"means-{mark}", text, options, row, column):
            case "present" if self.xp:
                return self.questions.value(row, self.xp, read_amount) or (None, "")
            case "zero":
                return 0, ""
        raise Unanswered

    def _name(self, row: Row) -> str | None:
        if not self.names:
            return ""
        if not row.text(self.names) and self._last_name and row.text(self.by_row):
            text = Message("Some rows have no name. Are they for the character above them?")
            options = {"above": Message("Yes"), "each": Message("No, ask about each")}
            answer = self.questions.ask("no-name", text, options, row, self.names)
            if answer != "each":
                return self._last_name if answer else None
        name = self.questions.value(row, self.names, values.name)
        self._last_name = name or ""
        return name

    def _words(self, row: Row, column: Column | None, most: int) -> str | None:
        if column is None or fold(row.text(column)[:20]) in NOTHING:
            return ""
        return self.questions.value(row, column, partial(values.words, most=most))

    def _figure(self, row: Row, column: Column, name: str, xp: int, note: str) -> Figure | None:
        if column.role == "named":
            name = self.questions.value(self.reading.heading, column, values.name) or ""
            if not name:
                return None
        figure = Figure(row, column, name or NOBODY, xp, None, note)
        if column.role == "dated":
            figure.occasion = self._column_occasion(column)
        elif self.by_row:
            # In a list with no session numbers, a bonus or a deduction makes no session.
            is_aside = column is self.xp and not row.text(self.numbers)
            figure.is_adjustment = is_aside and (xp < 0 or is_bonus(note))
            figure.occasion = self._row_occasion(row, self.by_row, figure.is_adjustment)
        if figure.occasion is None and (column.role == "dated" or self.by_row):
            return None
        if column.role == "bonus":
            figure.is_adjustment, figure.reason = True, column.heading[:LONGEST_TITLE]
        elif figure.occasion and not figure.occasion.is_session:
            figure.is_adjustment, figure.reason = True, figure.occasion.title
            if fold(row.text(self.numbers)) in ADJUSTMENT:
                figure.reason, figure.note = note or figure.reason, ""
        if self.dated and len(self.points) > 1 and note == row.text(self.notes):
            figure.note = ""  # it is about the character, and not about any one award
        return figure

    def _column_occasion(self, column: Column) -> Occasion | None:
        if column not in self._occasions:
            heading = self.reading.heading
            occasion = Occasion(heading, column)
            for row in filter(None, (heading, *self._subheadings)):
                label = parse_label(row.text(column))
                if label.written_date and not occasion.written:
                    occasion.row, occasion.written = row, label.written_date
                occasion.number = occasion.number or label.number
                occasion.title = occasion.title or label.title[:LONGEST_TITLE]
            self._occasions[column] = self._confirmed(occasion)
        return self._occasions[column]

    def _row_occasion(self, row: Row, column: Column, is_aside: bool) -> Occasion | None:
        if (title := self._words(row, self.titles, LONGEST_TITLE)) is None:
            return None
        day, session = parse_label(row.text(self.days)), parse_label(row.text(self.numbers))
        written, number = day.written_date or session.written_date, session.number or day.number
        label = session.title or day.title
        if session.written_date and not day.written_date and self.numbers:
            column = self.numbers
        occasion = Occasion(row, column, written, number, title or label[:LONGEST_TITLE])
        if is_bonus(label) or (is_bonus(title) and not number) or is_aside:
            occasion.is_session, occasion.number = False, ""
            occasion.title = title or ("" if fold(label) in ADJUSTMENT else occasion.title)
            return self._occasions.setdefault((written, occasion.title, False), occasion)
        occasion.is_unreadable = bool(day.title and not written and not day.number)
        if self.names and not (written or number or label) and self._last and self.days:
            return self._same_as_above(row, column)
        if not self.names:  # a row for each session
            key: object = row.number
        elif number and not written and self._last and self._last.number == number:
            return self._last
        else:
            key = written, number or label or ("" if written else title)
        if key not in self._occasions:
            is_titled = occasion.is_unreadable or (title and not label)
            self._occasions[key] = occasion if is_titled else self._confirmed(occasion)
        self._last = self._occasions[key]
        if self._last:
            self._last.title = self._last.title or occasion.title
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
