"""What the importer asks when a table can be read in more than one way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from fenaria.transfer.spreadsheets.cells import ERROR, UNCALCULATED, Cell, Column, Row
from rules.messages import Message, Refusal, Text

T = TypeVar("T")

ASKED_AT_ONCE = 50
LEAVE_OUT = Message("Leave it out")
NO_RESULT = Message(
    "This formula was saved without its result. Type the result here, or open the file in a "
    "spreadsheet program and save it again."
)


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
    """Something cannot be read until a question has its answer."""


class Questions:
    """The questions of one reading. A table is read again from the start with each new answer."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = {key: answer.replace("\x00", "") for key, answer in answers.items()}
        self.asked: dict[str, Question] = {}

    def ask(
        self,
        key: str,
        text: Text,
        options: Mapping[str, Text],
        row: Row | None = None,
        column: Column | None = None,
    ) -> str:
        """The chosen option, or "" while there is none. A question is asked once."""
        if key not in self.asked:
            answer = self.answers.get(key, "")
            answer = answer if answer in options else ""
            where = (row.number if row else None, column.title if column else "")
            self.asked[key] = Question(key, text, options, *where, answer, bool(answer))
        return self.asked[key].answer

    def require(self, key: str, text: Text, options: Mapping[str, Text]) -> str:
        """Ask something that the rest of the reading has to wait for."""
        if answer := self.ask(key, text, options):
            return answer
        raise Unanswered

    def keeps(self, key: str, doubt: Text, row: Row) -> bool:
        options = {"keep": Message("Import it anyway"), "skip": LEAVE_OUT}
        return self.ask(key, doubt, options, row) == "keep"

    def value(self, row: Row, column: Column, parse: Callable[[Cell], T]) -> T | None:
        """The parsed cell, or None while it is in doubt. `parse` raises a Refusal to say why."""
        cell = row.at(column)
        try:
            if isinstance(cell, str) and ERROR.fullmatch(cell):
                raise Refusal(Message("The spreadsheet shows an error here."))
            return parse(cell)
        except Unanswered:
            return None
        except Refusal as refusal:
            return self.retype(row, column, refusal.message, parse)

    def retype(self, row: Row, column: Column, why: Text, parse: Callable[[str], T]) -> T | None:
        """Ask for a cell to be typed again or left out."""
        key, cell = f"cell-{row.address(column)}", row.text(column)
        if cell == UNCALCULATED:
            why = NO_RESULT
        elif cell:
            why = Message("“{cell}”: {reason}", cell=cell[:80], reason=why)
        question = Question(key, why, {}, row.number, column.title, self.answers.get(key, ""))
        self.asked[key] = question
        question.settled = bool(self.answers.get(f"skip-{key}"))
        if question.settled or not question.answer.strip():
            return None
        try:
            retyped = parse(question.answer.strip())
        except (Refusal, Unanswered):
            return None
        question.settled = True
        return retyped

    @property
    def open(self) -> list[Question]:
        return [question for question in self.asked.values() if not question.settled]

    @property
    def any_open(self) -> bool:
        return not all(question.settled for question in self.asked.values())

    def to_show(self) -> list[Question]:
        """Every answered question, so that a form sends its answer again, and some open ones."""
        later = {question.id for question in self.open[ASKED_AT_ONCE:]}
        return [question for question in self.asked.values() if question.id not in later]
