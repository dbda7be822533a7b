"""One table being read: its tab, where its headings are, and what each column holds."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple

from fenaria.transfer.spreadsheets import values
from fenaria.transfer.spreadsheets.cells import NOTHING, Cell, Column, Row, Tabs, bare, text_of
from fenaria.transfer.spreadsheets.questions import Questions, Unanswered
from fenaria.transfer.spreadsheets.sources import Source
from rules.messages import Message, Refusal

SEARCHED = 30  # rows, for the headings
FIELDS = 950  # of a preview's form
ONE_TABLE = "one"  # in place of the number of the headings' row
IGNORED = "ignored"
WORD = re.compile(r"\w")  # a row without one is blank, or a ruled line


class Role(NamedTuple):
    """What a column may hold, and the headings that say so."""

    label: Message
    headings: str = ""  # as `bare` gives them, with commas between them


@dataclass(frozen=True)
class Layout:
    """How to recognise the columns of one kind of table. The role "" is not known yet."""

    roles: Mapping[str, Role]
    filler: frozenset[str] = frozenset()  # words that add nothing to a heading
    # For headings that are not fixed words, and for columns that only their cells explain.
    from_headings: Callable[[list[str], list[str]], list[str]] = lambda headings, roles: roles
    from_cells: Callable[[list[Column], list[Row]], list[Column]] = lambda columns, body: columns

    @cached_property
    def _known(self) -> dict[str, str]:
        pairs = ((w, key) for key, role in self.roles.items() for w in role.headings.split(","))
        return {words: key for words, key in pairs if words}

    def role_of(self, cell: Cell) -> str:
        words = bare(cell) if isinstance(cell, str) else ""
        shorter = " ".join(word for word in words.split() if word not in self.filler)
        return self._known.get(words) or self._known.get(shorter, "")

    def roles_of(self, row: Row) -> list[str]:
        return self.from_headings([*map(text_of, row.cells)], [*map(self.role_of, row.cells)])

    def score(self, row: Row) -> tuple[int, int, bool]:
        """How much a row looks like headings."""
        known = [role for role in self.roles_of(row) if role]
        return len(set(known)), len(known), sum(cell != "" for cell in row.cells) > 1


@dataclass
class ShownDate:
    """A date as it was read, which the preview offers to have retyped."""

    key: str
    written: str
    day: date | None
    typed: str = ""
    invalid: bool = False


@dataclass
class Reading:
    """It has no rows or columns until the file's own questions are answered."""

    layout: Layout
    questions: Questions
    tabs: list[str] = field(default_factory=list)
    tab: str = ""
    heading: Row = field(default_factory=lambda: Row(0, []))
    above: Row | None = None
    body: list[Row] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    dates: list[ShownDate] = field(default_factory=list)

    @property
    def is_ready(self) -> bool:
        return self.heading.number > 0

    @property
    def headings_answer(self) -> str:
        """What a form sends to have the same headings found again."""
        is_one = self.questions.answers.get("headings") == ONE_TABLE
        return ONE_TABLE if is_one else str(self.heading.number)

    def all(self, role: str) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    def one(self, role: str) -> Column | None:
        columns = self.all(role)
        if len(columns) > 1:
            message = Message(
                "Columns {letters} are each read as “{role}”. Choose one, and ignore the others.",
                letters=tuple(column.letter for column in columns),
                role=self.layout.roles[role].label,
            )
            raise Refusal(message)
        return columns[0] if columns else None

    def missing(self, role: str) -> Refusal:
        label = self.layout.roles[role].label
        return Refusal(Message("No column is read as “{role}”. Say which one it is.", role=label))

    def rows(self) -> Iterator[Row]:
        """The rows under the headings. An overlong one may have slipped a column, so it asks."""
        text = Message("This row has more cells than there are headings, so some may have moved.")
        for row in self.body:
            extra = any(cell != "" for cell in row.cells[len(self.heading.cells) :])
            if not extra or self.questions.keeps(f"long-{row.number}", text, row):
                yield row

    def dates_to_show(self) -> list[ShownDate]:
        """As many as a form can send back beside its columns and questions."""
        return self.dates[: max(0, FIELDS - len(self.columns) - 2 * len(self.questions.to_show()))]

    def words(self, row: Row, column: Column | None, most: int) -> str | None:
        """A cell's text, or None while it is asked about."""
        if column is None or row.text(column).casefold() in NOTHING:
            return ""
        return self.questions.value(row, column, partial(values.words, most=most))

    def sample(self, column: Column) -> list[str]:
        return [text[:40] for row in self.body[:3] if (text := row.text(column))]


def read_table(source: Source, layout: Layout, answers: Mapping[str, str]) -> Reading:
    reading = Reading(layout, Questions(answers))
    try:
        tabs = source.tabs(reading.questions)
        reading.tabs = list(tabs)
        reading.tab = _choose_tab(tabs, layout, reading.questions)
        rows = _filled(tabs[reading.tab])
        heading, end = _choose_headings(rows, layout, reading.questions)
    except Unanswered:
        return reading
    reading.heading = heading
    reading.above = next((row for row in rows if row.number == heading.number - 1), None)
    reading.body = [r for r in rows if heading.number < r.number < end and r.cells != heading.cells]
    reading.columns = _columns(reading)
    return reading


def _filled(cells: list[list[Cell]]) -> list[Row]:
    rows = [Row(number, each) for number, each in enumerate(cells, 1)]
    return [row for row in rows if any(WORD.search(text_of(c)) for c in row.cells)] or rows[:1]


def _choose_tab(tabs: Tabs, layout: Layout, questions: Questions) -> str:
    if (chosen := questions.answers.get("tab")) in tabs:
        return chosen
    scores = {
        name: max(map(layout.score, _filled(cells[:SEARCHED]))) for name, cells in tabs.items()
    }
    best = max(scores, key=scores.__getitem__)
    enough = min(scores[best][0], max(2, scores[best][0] * 2 / 3))
    rivals = {name: name for name, score in scores.items() if score[0] >= enough > 0}
    if len(rivals) < 2:
        return best
    text = Message("Several tabs could be this table. Which one now? Import the others afterwards.")
    return questions.require("tab", text, rivals)


def _choose_headings(rows: list[Row], layout: Layout, questions: Questions) -> tuple[Row, float]:
    """The row of the headings, and the number of the row where another table starts."""
    typed = questions.answers.get("headings", "").strip()
    chosen = next((row for row in rows if str(row.number) == typed), None)
    heading = chosen or max(rows[:SEARCHED], key=layout.score)  # the earliest of equals
    starts = [] if typed == ONE_TABLE else _table_starts(rows, heading, layout)
    if not chosen and len(starts) > 1:
        text = Message("Several tables are here. Which one now? Import the others afterwards.")
        options = {
            str(row.number): Message(
                "Row {n}: {headings}",
                n=row.number,
                headings=tuple(text_of(cell)[:20] for cell in row.cells if cell != "")[:3],
            )
            for row in starts[:100]
        }
        options[ONE_TABLE] = Message("It is all one table")
        questions.require("headings", text, options)
    return heading, min(
        (r.number for r in starts if r.number > heading.number), default=float("inf")
    )


def _table_starts(rows: list[Row], heading: Row, layout: Layout) -> list[Row]:
    """Rows that start as the headings do, and go on to name other columns."""
    known = ((x, role) for x, cell in enumerate(heading.cells) if (role := layout.role_of(cell)))
    position, role = next(known, (0, ""))
    first = Column(position, "", role)
    starts: list[Row] = []
    for row in rows if role else ():
        if layout.role_of(row.at(first)) != role or (starts and row.cells == starts[-1].cells):
            continue
        kinds, columns, _ = layout.score(row)
        if row is heading or (kinds > 1 and columns * 2 > sum(c != "" for c in row.cells)):
            starts.append(row)
    return starts


def _columns(reading: Reading) -> list[Column]:
    layout, above = reading.layout, reading.above
    cells = list(reading.heading.cells)
    if above and sum(cell != "" for cell in above.cells) > 1:
        # A heading that is merged over two rows is kept in the upper one.
        for position, cell in enumerate(above.cells[: len(cells)]):
            if cells[position] == "" and layout.role_of(cell):
                cells[position] = cell
    columns, chosen = [], {}
    for position, role in enumerate(layout.roles_of(Row(reading.heading.number, cells))):
        column = Column(position, text_of(cells[position]), role)
        if (answer := reading.questions.answers.get(f"column-{column.letter}")) in (
            *layout.roles,
            IGNORED,
        ):
            chosen[position] = answer
        if column.heading or any(row.at(column) != "" for row in reading.body):
            columns.append(column._replace(role=chosen.get(position, role)))
    return [
        column._replace(role=chosen.get(column.position, column.role or IGNORED))
        for column in layout.from_cells(columns, reading.body)
    ]
