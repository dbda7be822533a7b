"""Cells, and the rows and columns that hold them."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.terms import fold

Cell = str | float  # a workbook's numbers stay numbers, and so need no decimal mark
Tabs = dict[str, list[list[Cell]]]

UNCALCULATED = "#UNCALCULATED!"  # stands for a formula that was saved without its result
ERROR = re.compile(r"#[A-ZÚ/0_]{3,12}[!?]|#N/[AD]|#{3,}|Erro?:\d{3}")
TOTALS = {"total", "totals", "totais", "sum", "soma", "subtotal", "grand total"}
NOTHING = {"", "-", "--", "–", "—", "n/a", "na", "n/d", "none", "null", "nenhum", "nenhuma"}


def text_of(cell: Cell) -> str:
    """A cell's value as a spreadsheet shows it: fifteen digits, so that 0.1 + 0.2 is 0.3."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"


@lru_cache(maxsize=1024)
def bare(heading: str) -> str:
    """A heading without its case, accents, unit or punctuation: "Preço (R$):" is "preco"."""
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"[(\[].*", "", fold(heading[:200]))))


def says_total(text: str) -> bool:
    """True of "Total" and "XP total", and false of a name such as "Total Eclipse"."""
    words = re.sub(r"\b(xp|de|geral|so far|acumulado|\d+)\b", "", bare(text[:40]))
    return words.strip() in TOTALS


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

    def address(self, column: Column) -> str:
        return f"{column.letter}{self.number}"

    def is_total(self, names: Column | None) -> bool:
        """Whether a row is a total.

        It says so in place of a name or, where it has no name, in any other cell.
        """
        labels = [name] if (name := self.text(names)) else self.cells
        return any(isinstance(label, str) and says_total(label) for label in labels)
