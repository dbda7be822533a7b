"""Finding the figures in a table of XP: whose each is, and for what occasion.

A table is a list of awards, a grid with a row for each character or for each session, or totals.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from campaigns.sessions.ledger.models import LONGEST_NOTE
from fenaria.transfer import limits
from fenaria.transfer.spreadsheets import values
from fenaria.transfer.spreadsheets.cells import Cell, Column, Row, says_total
from fenaria.transfer.spreadsheets.questions import Unanswered
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.xp.dates import Occasion
from fenaria.transfer.spreadsheets.xp.layout import (
    ADJUSTMENT,
    MARKS,
    NOT_XP,
    STATISTICS,
    is_bonus,
    read_amount,
    topic,
)
from fenaria.transfer.spreadsheets.xp.occasions import OccasionFinder
from rules.messages import Message, Refusal, Text
from rules.terms import fold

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


def refuse_too_many(figures: list[Figure]) -> None:
    if len(figures) > limits.ROWS:
        raise Refusal(Message("A table may hold at most {n} awards.", n=limits.ROWS))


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
        self.occasions = OccasionFinder(reading)
        self._last_name = ""
        for row in reading.rows():
            if row not in self.occasions.subheadings:
                self._read(row)
                refuse_too_many(self.figures)

    def _read(self, row: Row) -> None:
        labels = [row.text(column) for column in (self.names, self.days, self.numbers) if column]
        if not any(labels):
            labels = [row.text(self.titles)]
        if any(map(says_total, labels)) or (not any(labels) and row.is_total(None)):
            return self._read_totals(row)
        if any(topic(label) in (STATISTICS if self.names else NOT_XP) for label in labels):
            return None
        amounts = {c: found for c in self.points if (found := self._amount(row, c)) is not None}
        totals = [column for column in self.total_columns if row.at(column) != ""]
        name = self._name(row) if amounts or (totals and row.text(self.names)) else ""
        if name is None:
            return None
        self.totals += [Total(row, column, name) for column in totals]
        note = self.reading.words(row, self.notes, LONGEST_NOTE) if amounts else ""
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

    def _figure(self, row: Row, column: Column, name: str, xp: int, note: str) -> Figure | None:
        if column.role == "named":
            name = self.questions.value(self.reading.heading, column, values.name) or ""
            if not name:
                return None
        figure = Figure(row, column, name or NOBODY, xp, None, note)
        if column.role == "dated":
            figure.occasion = self.occasions.of_column(column)
        elif self.by_row:
            # In a list with no session numbers, a bonus or a deduction makes no session.
            is_aside = column is self.xp and not row.text(self.numbers)
            figure.is_adjustment = is_aside and (xp < 0 or is_bonus(note))
            figure.occasion = self.occasions.of_row(row, self.by_row, figure.is_adjustment)
        if figure.occasion is None and (column.role == "dated" or self.by_row):
            return None
        if column.role == "bonus":
            figure.is_adjustment, figure.reason = True, column.heading[:LONGEST_NOTE]
        elif figure.occasion and not figure.occasion.is_session:
            figure.is_adjustment, figure.reason = True, figure.occasion.title[:LONGEST_NOTE]
            if fold(row.text(self.numbers)) in ADJUSTMENT:
                figure.reason, figure.note = note or figure.reason, ""
        return figure
