"""One table being read: where its headings are, what each column holds, and what must be asked.

Nothing is guessed. A doubt becomes a `Question`, and the table is read again with its answer.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from fenaria.transfer.spreadsheets.cells import Cell, Tabs, text_of
from rules.messages import Message, Refusal, Text
from rules.terms import fold

T = TypeVar("T")

SEARCHED = 30  # rows, for the headings
ASKED_AT_ONCE = 50
IGNORED = "ignored"
WORD = re.compile(r"\w")  # a row without one is blank, or a ruled line
TOTALS = {"total", "totals", "totais", "total geral", "grand total", "sum", "soma", "subtotal"}
NOTHING = {"", "-", "--", "–", "—", "n/a", "na", "n/d", "none", "null", "nenhum", "nenhuma"}


class Role(NamedTuple):
    """What a column may hold, and the headings that say so."""

    label: Message
    headings: str = ""  # folded, with commas between them


@dataclass(frozen=True)
class Layout:
    roles: Mapping[str, Role]
    # For columns that are known by something other than a fixed heading.
    complete: Callable[[list[str], list[str]], list[str]] = lambda headings, roles: roles

    def roles_of(self, cells: list[Cell]) -> list[str]:
        known = {word: key for key, role in self.roles.items() for word in role.headings.split(",")}
        headings = [text_of(cell) for cell in cells]
        return self.complete(
            headings, [known.get(w, "") if (w := bare(h)) else "" for h in headings]
        )


class Column(NamedTuple):
    position: int
    heading: str
    role: str

    @property
    def letter(self) -> str:
        first, last = divmod(self.position, 26)
        return (chr(64 + first) if first else "") + chr(65 + last)

    @property
    def title(self) -> str:
        return self.heading[:80] or self.letter


class Row(NamedTuple):
    number: int
    cells: list[Cell]

    def at(self, column: Column | None) -> Cell:
        return self.cells[column.position] if column and column.position < len(self.cells) else ""

    def text(self, column: Column | None) -> str:
        return text_of(self.at(column))

    def is_total(self, names: Column | None) -> bool:
        """It says so in place of a name or, where it has no name, in any other cell."""
        labels = [name] if (name := self.text(names)) else map(text_of, self.cells)
        return any(bare(label) in TOTALS for label in labels)


@dataclass
class Question:
    """Answered by one of its options or, if it has none, by retyping the cell or leaving it out."""

    id: str
    text: Text
    options: Mapping[str, Text] = field(default_factory=dict)
    row: int | None = None
    column: str = ""
    answer: str = ""
    settled: bool = False


class Unanswered(Exception):
    """A cell cannot be read until a question has its answer."""


def bare(heading: str) -> str:
    """A heading without its case, accents, unit or punctuation: "Preço (R$):" is "preco"."""
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"[(\[].*", "", fold(heading[:200]))))


class Reading:
    def __init__(self, tabs: Tabs, layout: Layout, answers: Mapping[str, str]) -> None:
        self.layout, self.answers = layout, answers
        self.questions: dict[str, Question] = {}
        self.tabs = list(tabs)
        chosen = answers.get("tab", "")
        self.tab, self.heading = max(
            (
                (name, Row(number, cells))
                for name in ([chosen] if chosen in tabs else tabs)
                for number, cells in enumerate(tabs[name][:SEARCHED], 1)
            ),
            key=lambda found: self._promise(found[1]),
        )
        below = enumerate(tabs[self.tab][self.heading.number :], self.heading.number + 1)
        self.body = [
            Row(number, cells)
            for number, cells in below
            if any(WORD.search(text_of(cell)) for cell in cells) and cells != self.heading.cells
        ]
        self.columns = list(self._columns())

    def _promise(self, row: Row) -> tuple[bool, int, bool]:
        """How likely a row is to hold the headings. The earliest of equals wins."""
        known = set(self.layout.roles_of(row.cells)) - {""}
        filled = sum(cell != "" for cell in row.cells)
        return self.answers.get("headings") == str(row.number), len(known), filled > 1

    def _columns(self) -> Iterator[Column]:
        for position, role in enumerate(self.layout.roles_of(self.heading.cells)):
            column = Column(position, text_of(self.heading.cells[position]), role or IGNORED)
            chosen = self.answers.get(f"column-{column.letter}", "")
            if chosen in (*self.layout.roles, IGNORED):
                column = column._replace(role=chosen)
            if column.heading or any(row.at(column) != "" for row in self.body):
                yield column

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
            if not extra or self.keeps(f"long-{row.number}", text, row):
                yield row

    def ask(
        self,
        key: str,
        text: Text,
        options: Mapping[str, Text],
        row: Row | None = None,
        column: Column | None = None,
    ) -> str:
        """The chosen option, or "" while there is none. A question is asked once."""
        if key not in self.questions:
            answer = self.answers.get(key, "")
            answer = answer if answer in options else ""
            where = (row.number if row else None, column.title if column else "")
            self.questions[key] = Question(key, text, options, *where, answer, bool(answer))
        return self.questions[key].answer

    def keeps(self, key: str, doubt: Text, row: Row, column: Column | None = None) -> bool:
        options = {"keep": Message("Import it anyway"), "skip": Message("Leave it out")}
        return self.ask(key, doubt, options, row, column) == "keep"

    def value(self, row: Row, column: Column, parse: Callable[[Cell], T]) -> T | None:
        """The parsed cell, or None while it is in doubt. `parse` raises a Refusal to say why."""
        key, cell = f"cell-{column.letter}{row.number}", row.at(column)
        try:
            return parse(cell)
        except Unanswered:
            return None
        except Refusal as refusal:
            text = refusal.message
        if cell != "":
            text = Message("“{cell}”: {reason}", cell=text_of(cell)[:80], reason=text)
        question = Question(key, text, {}, row.number, column.title, self.answers.get(key, ""))
        self.questions[key] = question
        question.settled = bool(self.answers.get(f"skip-{key}"))
        if question.answer.strip() and not question.settled:
            try:
                retyped = parse(question.answer.replace("\x00", "").strip())
            except (Refusal, Unanswered):
                return None
            question.settled = True
            return retyped
        return None

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions.values() if not question.settled]

    def to_show(self) -> list[Question]:
        """Every answered question, so that a form sends its answer again, and some open ones."""
        later = {question.id for question in self.open_questions[ASKED_AT_ONCE:]}
        return [question for question in self.questions.values() if question.id not in later]

    def sample(self, column: Column) -> list[str]:
        return [text[:40] for row in self.body[:3] if (text := row.text(column))]
