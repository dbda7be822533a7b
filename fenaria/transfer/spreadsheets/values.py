"""Names, numbers and dates in cells. A column settles its own decimal mark and day-month order."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import Generic, TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3

from campaigns.core.numbers import readings, unambiguous
from fenaria.transfer.spreadsheets.cells import Cell, text_of
from fenaria.transfer.spreadsheets.reading import Column, Reading, Row, Unanswered
from rules.messages import Message, Refusal
from rules.terms import fold

T = TypeVar("T", Decimal, date)

SCIENTIFIC = re.compile(r"[+-]?\d([.,]\d+)?e[+-]\d\d", re.IGNORECASE)
TIME = re.compile(r"(?:t|,? )\d{1,2}:\d\d.*")
LARGEST = 10**15
YEARS = range(1970, 2200)
DAY_ZERO = date(1899, 12, 30)  # spreadsheets count days from here


class Convention(Generic[T]):
    """Cells that share a way of writing, which any unambiguous one among them gives away."""

    def __init__(
        self,
        reading: Reading,
        key: str,
        cells: Iterable[Cell],
        read: Callable[[Cell], Mapping[str, T]],
        expected: Message,
    ) -> None:
        self.reading, self.key, self.expected = reading, key, expected
        self.read: Callable[[Cell], Mapping[str, T]] = read
        self.seen = {way for cell in set(cells) if len(ways := read(cell)) == 1 for way in ways}
        self.seen.discard("")

    def settle(self, cell: Cell, row: Row, column: Column) -> T:
        ways = self.read(cell)
        if not ways:
            raise Refusal(self.expected)
        if len(set(ways.values())) == 1:
            return next(iter(ways.values()))
        if len(self.seen) == 1:
            return ways[next(iter(self.seen))]
        # Where both ways were seen, one answer cannot speak for the other cells.
        key = f"{self.key}-{column.letter}{row.number}" if self.seen else self.key
        text = Message("“{cell}” can be read two ways. Which is meant?", cell=text_of(cell))
        options = {way: _spelled(value) for way, value in ways.items()}
        if answer := self.reading.ask(key, text, options, row, column):
            return ways[answer]
        raise Unanswered


def _spelled(value: Decimal | date) -> Message:
    if isinstance(value, date):
        return Message("{value}", value=value)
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


@cache
def _months() -> dict[str, int]:
    months = {"sept": 9}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for names in (MONTHS, MONTHS_3):
                months |= {fold(str(name)): number for number, name in names.items()}
    return months


@lru_cache(maxsize=1024)
def dates(cell: Cell) -> dict[str, date]:
    """The days that a cell may mean, under each order of day and month."""
    parts = re.findall(r"\d+|[a-z]+", TIME.sub("", fold(text_of(cell)[:60])), re.ASCII)
    numbers = [part for part in parts if part.isdigit()]
    months = [str(_months()[part]) for part in parts if part in _months()]
    orders: dict[str, tuple[str, str, str]] = {}
    match numbers, months:
        case [serial], [] if parts == numbers and len(serial) == 5 and int(serial) > 30_000:
            return {"": DAY_ZERO + timedelta(int(serial))}
        case [packed], [] if len(packed) == 8:
            orders = {"": (packed[:4], packed[4:6], packed[6:])}
        case [year, month, day], [] if len(year) == 4:
            orders = {"": (year, month, day)}
        case [first, second, year], []:
            orders = {"day-first": (year, second, first), "month-first": (year, first, second)}
        case ([year, day], [month]) if len(year) == 4:
            orders = {"": (year, month, day)}
        case [day, year], [*_, month]:
            orders = {"": (year, month, day)}
    found = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError, OverflowError):
            found[order] = date(int(f"20{year}" if len(year) == 2 else year), int(month), int(day))
    return {order: day for order, day in found.items() if day.year in YEARS}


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
