"""The ways in which books and spreadsheets lay a table out, each brought to one result a row."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd, lcm

Rows = list[tuple[int, list[str]]]  # each row's cells, after the number of its line

RANGE = r"(?P<first>[0-9]{1,5})(?: ?(?:[-–—]|\.\.|to|a) ?(?P<last>[0-9]{1,5}))?(?P<mark> ?%)?"
NUMBER = re.compile(RANGE)
# Not "1,000", which may be a thousand.
DECIMAL = re.compile(r"(0[.,][0-9]{1,4}|[0-9]{1,4}(?:[.,][0-9]{1,2})?) ?%?")


def tidied(rows: Rows) -> Rows:
    """The first row may be a heading, and is then left as it is."""
    for layout in (_numbers_above, _from_and_to, _side_by_side, _decimal_weights):
        for head in (0, 1):
            if len(rows) > head + 1 and (tidy := layout(rows[head:])):
                return [*rows[:head], *tidy]
    return rows


def is_a_run(cells: Sequence[str]) -> bool:
    """Whether each is a number or a range that begins where the one before it ended."""
    ranges = [found for each in cells if (found := NUMBER.fullmatch(each))]
    return len(ranges) == len(cells) and all(
        int(above["last"] or above["first"]) + 1 == (int(below["first"]) or 100)
        for above, below in pairwise(ranges)
    )


def _numbers_above(rows: Rows) -> Rows | None:
    """Copied from a PDF, each cell is on a line of its own."""
    numbers, results = ["".join(cells) for _, cells in rows[::2]], rows[1::2]
    if len(numbers) != len(results) or len(numbers) < 2 or not is_a_run(numbers):
        return None
    if any(NUMBER.fullmatch(cells[0]) for _, cells in results):
        return None
    return [(place, [n, *cells]) for n, (place, cells) in zip(numbers, results, strict=True)]


def _from_and_to(rows: Rows) -> Rows | None:
    if any(len(cells) < 3 for _, cells in rows):
        return None
    joined = [(place, [f"{cells[0]}-{cells[1]}", *cells[2:]]) for place, cells in rows]
    return joined if is_a_run([cells[0] for _, cells in joined]) else None


def _side_by_side(rows: Rows) -> Rows | None:
    """A long table, printed in two or more columns."""
    width = len(rows[0][1])
    if width < 4 or any(len(cells) % 2 or len(cells) > width for _, cells in rows):
        return None
    pairs = [
        (n, cells[at : at + 2]) for at in range(0, width, 2) for n, cells in rows if cells[at:]
    ]
    return pairs if is_a_run([cells[0] for _, cells in pairs]) else None


def _decimal_weights(rows: Rows) -> Rows | None:
    """Shares such as 0.25 or 12,5% become the least whole numbers in the same proportion."""
    if any(len(cells) < 2 for _, cells in rows) or is_a_run([cells[0] for _, cells in rows]):
        return None
    for side in (0, -1):
        found = [each[1] for _, cells in rows if (each := DECIMAL.fullmatch(cells[side]))]
        if len(found) < len(rows) or all(each.isdigit() for each in found):
            continue
        shares = [Fraction(each.replace(",", ".")) for each in found]
        unit = Fraction(gcd(*(e.numerator for e in shares)), lcm(*(e.denominator for e in shares)))
        return [
            (place, [f"{share / (unit or 1)}%", *(cells[:-1] if side else cells[1:])])
            for share, (place, cells) in zip(shares, rows, strict=True)
        ]
    return None
