"""Names and numbers in cells. A column settles its own decimal mark."""

import re
from collections.abc import Iterable
from decimal import Decimal

from campaigns.core.numbers import readings, unambiguous
from fenaria.transfer.spreadsheets.cells import Cell, Column, Row, text_of
from fenaria.transfer.spreadsheets.questions import Questions, Unanswered
from rules.messages import Message, Refusal

SCIENTIFIC = re.compile(r"[+-]?\d([.,]\d+)?e[+-]\d\d", re.IGNORECASE)
LARGEST = 10**15


class DecimalColumn:
    """Cells that share a decimal mark, which any unambiguous one among them gives away."""

    def __init__(self, questions: Questions, column: Column, cells: Iterable[Cell]) -> None:
        self.questions, self.column = questions, column
        self.marks = {mark for c in set(cells) if len(ways := decimals(c)) == 1 for mark in ways}
        self.marks.discard("")

    def read(self, cell: Cell, row: Row) -> Decimal:
        ways = decimals(cell)
        if not ways:
            raise Refusal(Message("Write a number, such as 2.50 or 2,50."))
        if len(set(ways.values())) == 1:
            return next(iter(ways.values()))
        if len(self.marks) == 1:
            return ways[next(iter(self.marks))]
        # Where both marks were seen, one answer cannot speak for the other cells.
        key = f"mark-{self.column.letter}"
        key += f"-{row.address(self.column)}" if self.marks else ""
        options = {mark: _spelled(value) for mark, value in ways.items()}
        if answer := self.questions.ask(key, two_ways(cell), options, row, self.column):
            return ways[answer]
        raise Unanswered


def two_ways(cell: Cell) -> Message:
    return Message("“{cell}” can be read two ways. Which is meant?", cell=text_of(cell))


def _spelled(value: Decimal) -> Message:
    if value % 1 or abs(value) < 1000:
        return Message("{value}, with decimals", value=unambiguous(value))
    return Message("{value}, in thousands", value=value)


def decimals(cell: Cell) -> dict[str, Decimal]:
    """What a cell is worth under each decimal mark. The key "" stands for needing none."""
    if isinstance(cell, float):
        return {"": Decimal(text_of(cell))} if abs(cell) < LARGEST else {}
    if SCIENTIFIC.fullmatch(cell := cell.strip()):
        return decimals(float(cell.replace(",", ".")))
    found = readings(cell.replace("–", "-")).items()
    return {"point" if mark == "." else "comma": n for mark, n in found if abs(n) < LARGEST}


def whole(cell: Cell, most: int) -> int:
    found = set(decimals(cell).values())
    if len(found) != 1 or (number := found.pop()) % 1 or abs(number) > most:
        raise Refusal(Message("Write a whole number, up to {most}.", most=most))
    return int(number)


def words(cell: Cell, most: int) -> str:
    if len(text := text_of(cell)) > most:
        raise Refusal(Message("Shorten it to {most} characters.", most=most))
    return text


def name(cell: Cell) -> str:
    if not (text := " ".join(words(cell, 80).split())):
        raise Refusal(Message("A name is needed."))
    return text
